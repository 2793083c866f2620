"""Explorers for lesson 3: the cross-entropy loss."""
