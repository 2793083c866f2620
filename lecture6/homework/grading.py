"""The path by which a grading folder's nbgrader_config.py names our settings."""

from lecture6.grading.nbgrader_steps import configure

__all__ = ["configure"]
