"""Explorers for lesson 4: the cost as a landscape."""
