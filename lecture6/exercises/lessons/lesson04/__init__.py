"""Gradients, convexity and penalties."""
