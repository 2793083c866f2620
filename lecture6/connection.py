"""The path by which Jupyter's settings name the kernel's websocket class."""

from lecture6.server.websocket import Immediate

__all__ = ["Immediate"]
