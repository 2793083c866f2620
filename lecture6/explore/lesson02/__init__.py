"""Explorers for features, and for Naive Bayes."""
