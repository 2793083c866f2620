"""Explorers for lesson 09: the neural n-gram model."""
