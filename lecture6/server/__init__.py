"""Running Jupyter with the course's settings, on a laptop or a hub."""
