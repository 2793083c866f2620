"""The kernel's half of the conversation with stage.js: one request in, one frame out."""

import base64
from pathlib import Path
from typing import Any
from uuid import uuid4

import anywidget
import traitlets
from IPython import get_ipython
from markupsafe import escape
from matplotlib import font_manager
from matplotlib.axes import Axes
from PIL import Image, ImageDraw, ImageFont, ImageOps

from lecture6.explore.stage.explorer import Explorer, Pointer
from lecture6.explore.stage.picture import encoded
from lecture6.explore.stage.theme import GREY
from lecture6.explore.stage.trainer import Trainer

MOST_LIVE = 24  # more than any lesson shows; past it, the oldest explorer is closed
HINT = "A still picture. Run this cell to use its controls."
_HERE = Path(__file__).parent
_live: list["Stage"] = []


class Stage(anywidget.AnyWidget):
    """One showing of an explorer."""

    _esm = "\n".join((_HERE / name).read_text("utf-8") for name in ("controls.js", "stage.js"))
    _css = (_HERE / "stage.css").read_text("utf-8")
    spec = traitlets.Dict().tag(sync=True)
    poster = traitlets.Bytes().tag(sync=True)  # shown until the kernel is free to answer

    def __init__(self, explorer: Explorer, poster: bytes) -> None:
        self.explorer, self.origin = explorer, _running_cell()
        self._grabbed: Axes | None = None
        self._request: dict[str, Any] = {}
        self._download: tuple[str, bytes] | None = None
        spec = {
            "id": uuid4().hex,
            "title": explorer._name().replace("_", " "),
            "size": explorer.size,
            "controls": [control.spec() for control in explorer._controls().values()],
            "actions": list(explorer._actions().values()),
            "pace": explorer.pace if isinstance(explorer, Trainer) else 0,
            "draggable": type(explorer).pointer is not Explorer.pointer,
            "first": self._words(None),
        }
        super().__init__(model_id=spec["id"], spec=spec, poster=poster)
        self.on_msg(self._answer)
        explorer._listeners.append(self._show)

    def close(self) -> None:
        """Close the widget, and its layout, which ipywidgets would leave alive."""
        if self in _live:
            _live.remove(self)
            self.explorer._listeners.remove(self._show)
            if not any(stage.explorer is self.explorer for stage in _live):
                self.explorer._release()
            self.layout.close()
        super().close()

    def _answer(self, _: object, request: dict[str, Any], buffers: list[memoryview]) -> None:
        self._request = request
        vars(self.explorer)["progress"] = lambda message: self.send({"progress": message})
        try:
            self.explorer._act(lambda: self._apply(request, buffers))
        except (Exception, KeyboardInterrupt):
            pass  # `_show` has put it inside the explorer
        finally:
            del vars(self.explorer)["progress"]

    def _apply(self, request: dict[str, Any], buffers: list[memoryview]) -> None:
        explorer = self.explorer
        for item in request["inputs"]:
            match item:
                case {"set": name, "value": value}:
                    explorer._assign({name: value})
                case {"pointer": phase, "across": across, "down": down}:
                    self._point(phase, across, down)
                case {"press": name} if name in explorer._actions():
                    self._download = getattr(explorer, name)()
                case {"upload": name, "file": file, "size": size} if name in explorer._actions():
                    getattr(explorer, name)(file, size, bytes(buffers[0]) if buffers else None)
                case {"save": kind}:
                    self._download = f"{explorer._name()}.{kind}", explorer._file(kind)
                case {"train": "step"} if isinstance(explorer, Trainer):
                    explorer._advance(1)
                case {"train": "reset"} if isinstance(explorer, Trainer):
                    explorer._restart(0)
        explorer._enlarge(bool(request.get("large")))

    def _point(self, phase: str, across: float, down: float) -> None:
        """A drag stays with the axes in which it began."""
        if phase == "down":
            self._grabbed = None
        elif self._grabbed is None:
            return
        if found := self.explorer._drawn().locate(across, down, self._grabbed):
            self._grabbed = found[0]
            self.explorer.pointer(Pointer(phase, *found))

    def _show(self, failure: BaseException | None) -> None:
        """Send a frame. The browser waits for one, so it goes even when drawing fails."""
        request, self._request = self._request, {}
        download, self._download = self._download, None
        sharp = min(request.get("sharp", 0), 3200)  # the width in screen pixels, once at rest
        try:
            frame = encoded(self.explorer._drawn().image(sharp), "png" if sharp else "jpeg")
        except (Exception, KeyboardInterrupt) as error:
            frame, failure = b"", failure or error
        words = self._words(failure) | {"answers": request.get("id"), "sharp": bool(sharp)}
        if download:
            self.send(words | {"download": download[0]}, [frame, download[1]])
        else:
            self.send(words, [frame])

    def _words(self, failure: BaseException | None) -> dict[str, Any]:
        explorer, caption = self.explorer, self.explorer.caption
        return {
            "values": explorer.state,
            "code": explorer.code,
            "formula": str(escape(caption.formula)),
            "panel": str(escape(caption.panel)),
            "note": str(caption.note),
            "description": caption.description,
            "error": f"{type(failure).__name__}: {failure}" if failure else "",
            "finished": isinstance(explorer, Trainer) and explorer.finished,
        }


def bundle(explorer: Explorer) -> tuple[dict[str, Any], dict[str, Any]]:
    """What a cell shows: the widget, and a still picture for whoever has no kernel."""
    image = explorer._drawn().image()
    stage = Stage(explorer, encoded(image))
    cell, run = stage.origin
    _live.append(stage)
    for old in _live[:-1]:
        # Running a cell again clears its output, so what it showed before is gone.
        if len(_live) > MOST_LIVE or (old.origin[0] == cell and old.origin[1] != run):
            old.close()
    data, metadata = stage._repr_mimebundle_() or ({}, {})
    still = base64.b64encode(encoded(_with_hint(image))).decode()
    alt = {"image/png": {"alt": explorer.caption.description}}
    return data | {"image/png": still, "text/plain": repr(explorer)}, metadata | alt


def _with_hint(image: Image.Image) -> Image.Image:
    image = ImageOps.expand(image, (0, 0, 0, 24), "white")
    font = ImageFont.truetype(font_manager.findfont("DejaVu Sans"), 13)
    ImageDraw.Draw(image).text((8, image.height - 20), HINT, GREY, font)
    return image


def _running_cell() -> tuple[object, object]:
    """Which cell is running, and which run of it this is."""
    message = getattr(get_ipython(), "parent_header", None) or {}
    cell = message.get("metadata", {}).get("cellId") or message.get("content", {}).get("code")
    return cell, message.get("header", {}).get("msg_id")
