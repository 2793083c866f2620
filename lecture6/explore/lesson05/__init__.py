"""Explorers for stochastic, mini-batch and batch descent."""
