"""Models that choose a label for a row of features."""
