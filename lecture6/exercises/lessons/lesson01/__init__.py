"""Scores, probabilities and boundaries."""
