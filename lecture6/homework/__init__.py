"""Homework: its exercises, how they are marked, and a course folder for nbgrader."""
