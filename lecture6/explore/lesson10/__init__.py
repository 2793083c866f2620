"""Lesson 10: the reader's own text."""
