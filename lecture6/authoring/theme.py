"""The course's colours."""

from lecture6.explore.stage.theme import *  # noqa: F403 - its `__all__` lists them
