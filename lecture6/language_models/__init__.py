"""Models that give a probability to the next word."""
