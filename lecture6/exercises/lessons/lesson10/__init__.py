"""Testing a model fairly."""
