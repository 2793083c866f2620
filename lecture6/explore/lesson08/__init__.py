"""Explorers for lesson 08: language models that count."""
