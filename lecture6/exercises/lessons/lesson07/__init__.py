"""Multi-layer networks."""
