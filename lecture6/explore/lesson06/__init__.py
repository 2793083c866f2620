"""Explorers for the softmax."""
