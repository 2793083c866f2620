"""Explorers for the sigmoid."""
