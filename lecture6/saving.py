"""The path by which Jupyter's settings name the save hook."""

from lecture6.server.save_hook import pre_save_hook

__all__ = ["pre_save_hook"]
