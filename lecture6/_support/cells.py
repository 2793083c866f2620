"""What an explorer's widget and a card's share: each lasts as long as its cell's output."""

from typing import Any
from uuid import uuid4

import anywidget
import traitlets
from IPython import get_ipython


def running_cell() -> tuple[object, object]:
    """Which cell is running, and which run of it this is. In a button's callback, no cell is."""
    message = getattr(get_ipython(), "parent_header", None) or {}
    cell = message.get("metadata", {}).get("cellId") or message.get("content", {}).get("code")
    return cell, message.get("header", {}).get("msg_id")


class CellWidget(anywidget.AnyWidget):
    """A widget that closes those of its kind which the same cell showed on an earlier run.

    Each kind has its own list, `live`. When that grows past `most_live`, the oldest is closed.
    """

    live: list[Any]
    most_live: int
    spec = traitlets.Dict().tag(sync=True)

    def __init__(self, spec: dict[str, Any], **traits: Any) -> None:
        self.cell, self.run = running_cell()
        identity = uuid4().hex
        super().__init__(model_id=identity, spec=spec | {"id": identity}, **traits)
        self.live.append(self)
        for old in self.live[:-1]:
            # Running a cell again clears its output, so what it showed before is gone.
            cleared = self.cell and old.cell == self.cell and old.run != self.run
            if cleared or len(self.live) > self.most_live:
                old.close()

    def close(self) -> None:
        """Close the widget, and its layout, which ipywidgets would leave alive."""
        if self in self.live:
            self.live.remove(self)
            self.layout.close()
        super().close()
