"""Stochastic, mini-batch and batch descent."""
