"""What an explorer's formula and panel are written with."""

from lecture6.explore.stage.caption import *  # noqa: F403 - its `__all__` lists them
