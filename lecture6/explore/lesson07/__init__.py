"""Explorers for the lesson on multi-layer networks."""
