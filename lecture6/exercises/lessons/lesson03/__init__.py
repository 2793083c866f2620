"""Likelihood and loss."""
