"""The kernel's half of the conversation with stage.js: one request in, one frame out."""

import base64
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

import traitlets
from markupsafe import escape
from matplotlib.axes import Axes

from lecture6._support.cells import CellWidget
from lecture6.explore.stage import overlay, still, turns
from lecture6.explore.stage.actions import Click, Input, Pointer, Press, Train
from lecture6.explore.stage.caption import Caption
from lecture6.explore.stage.picture import WORKING, Picture, encoded, themed

Download = tuple[str, bytes]  # a file's name and its bytes

MOST_LIVE = 24  # more than any lesson shows; past it, the oldest explorer is closed
# Running the one cell is not enough: in a new kernel, it would lack its imports and its data.
HINT = "A still picture. To use its controls, choose Run All Cells from the Run menu."
_HERE = Path(__file__).parent
_SCRIPTS = ("../../_support/page", "controls", "overlay", "fit", "view", "stage")
_live: list["Stage"] = []


class Stage(CellWidget):
    """One showing of an explorer, which gives its picture, takes inputs, and reports its state."""

    _esm = "\n".join((_HERE / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
    _css = (_HERE / "stage.css").read_text("utf-8")
    live, most_live = _live, MOST_LIVE
    poster = traitlets.Bytes().tag(sync=True)  # shown until the kernel is free to answer

    def __init__(
        self,
        spec: dict[str, Any],
        picture: Picture,
        apply_inputs: Callable[[list[Input], Callable[[str], None]], list[Any]],
        state: Callable[[], dict[str, Any]],
    ) -> None:
        self.picture, self._apply_inputs, self._state = picture, apply_inputs, state
        self._grabbed: Axes | None = None
        self._answering, self._serials = False, count(1)
        turns.share_with_cells()
        poster = encoded(picture.image())
        super().__init__(spec | {"first": self._words(None)}, poster=poster)
        self.on_msg(self._answer)
        picture.listeners.append(self._follow)

    def cell_output(self, text: str) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget, with a still picture and `text` for whoever has no kernel."""
        data, metadata = self._repr_mimebundle_() or ({}, {})
        png = encoded(still.image(self.picture, self._caption(), hint=HINT))
        alt = {"image/png": {"alt": self.spec["first"]["description"]}}
        return data | {
            "image/png": base64.b64encode(png).decode(),
            "text/plain": text,
        }, metadata | alt

    def close(self) -> None:
        """Close the widget, and free the picture if no other stage shows it."""
        if self in self.live:
            self.picture.listeners.remove(self._follow)
            if not any(other.picture is self.picture for other in self.live if other is not self):
                self.picture.release()
        super().close()

    def _follow(self, failure: BaseException | None) -> None:
        """Show a change that was made elsewhere, as by `set` in a cell."""
        if not self._answering:
            self._send_frame({}, failure)

    def _answer(self, _: object, request: dict[str, Any], buffers: list[memoryview]) -> None:
        with turns.TURN, WORKING:
            failure, download, self._answering = None, None, True
            try:
                # Where the pointer was is a place in the picture as it was, so that comes first.
                inputs = list(self._inputs(request["inputs"], buffers))
                self.picture.suit(bool(request.get("large")), bool(request.get("narrow")))
                results = self._apply_inputs(inputs, lambda said: self._say({"progress": said}))
                download = self._download(request["inputs"], results)
            except BaseException as error:  # even an interrupt: the browser is waiting for a frame
                failure = error
            self._answering = False
            self._send_frame(request, failure, download)

    def _say(self, message: dict[str, Any], buffers: list[bytes] | None = None) -> None:
        """Number each message, so that the browser can tell one that arrives twice."""
        self.send(message | {"serial": next(self._serials)}, buffers)

    def _inputs(self, messages: list[dict[str, Any]], buffers: list[memoryview]) -> Iterator[Input]:
        for message in messages:
            match message:
                case {"set": name, "value": value}:
                    yield {name: value}
                case {"click": label}:
                    yield Click(label)
                case {"pointer": phase, "across": across, "down": down}:
                    yield from self._point(phase, across, down)
                case {"press": name}:
                    yield Press(name)
                case {"upload": name, "file": file, "size": size}:
                    yield Press(name, (file, size, bytes(buffers[0]) if buffers else None))
                case {"train": "step"}:
                    yield Train(1)
                case {"train": "reset"}:
                    yield Train(0, afresh=True)

    def _point(self, phase: str, across: float, down: float) -> Iterator[Pointer]:
        """A drag stays with the axes in which it began."""
        if phase == "down":
            self._grabbed = None
        elif self._grabbed is None:
            return
        if found := self.picture.locate(across, down, self._grabbed):
            self._grabbed = found[0]
            yield Pointer(phase, *found)

    def _download(self, messages: list[dict[str, Any]], results: list[Any]) -> Download | None:
        """The picture, if the browser asked to save it, or else a file that a button returned."""
        for message in messages:
            if kind := message.get("save"):
                return f"{self.spec['name']}.{kind}", still.file(
                    self.picture, self._caption(), kind
                )
        for result in results:
            match result:
                case (str(name), content):
                    return name, content
        return None

    def _send_frame(
        self,
        request: dict[str, Any],
        failure: BaseException | None,
        download: Download | None = None,
    ) -> None:
        """The browser waits for a frame, so one goes even when drawing fails."""
        sharp = min(request.get("sharp", 0), 3200)  # the width in screen pixels, once at rest
        try:
            frame, extras = self._at_rest(sharp) if sharp else self._moving(request.get("shown", 0))
        except (Exception, KeyboardInterrupt) as error:
            frame, extras, failure = b"", {}, failure or error
        words = self._words(failure) | extras | {"answers": request.get("id"), "sharp": bool(sharp)}
        if any(message.get("save") == "png" for message in request.get("inputs", [])):
            words["note"] = still.font_advice(self.picture, self._caption()) or words["note"]
        if download:
            self._say(words | {"download": download[0]}, [frame, download[1]])
        else:
            self._say(words, [frame])

    def _moving(self, shown: int) -> tuple[bytes, dict[str, Any]]:
        """A quick frame. Stretched over a projector, one of the usual size would be a blur."""
        width = self.picture.size[0]
        image, labels = self.picture.frame(width * 3 // 2 if shown > 1.7 * width else width)
        return encoded(image, "jpeg"), {"labels": labels}

    def _at_rest(self, width: int) -> tuple[bytes, dict[str, Any]]:
        """An exact frame, with all that there is no time for during a drag."""
        self.picture.make_room(width)
        image, labels = self.picture.frame(width)
        with themed():
            tooltips = overlay.tooltips_in(self.picture.figure)
        handles = overlay.handles_in(self.picture.figure)
        return encoded(image), {"labels": labels, "tooltips": tooltips, "handles": handles}

    def _caption(self) -> Caption:
        state = self._state()
        return Caption(*(state[name] for name in Caption._fields))

    def _words(self, failure: BaseException | None) -> dict[str, Any]:
        state = self._state()
        error = f"{type(failure).__name__}: {failure}" if failure else ""
        return state | {
            "formula": str(escape(state["formula"])),
            "panel": str(escape(state["panel"])),
            "note": str(state["note"]),
            "error": "Interrupted." if isinstance(failure, KeyboardInterrupt) else error,
            "size": self.picture.size,
            "buttons": [
                spec
                | {"chosen": bool(to := spec["values"]) and to.items() <= state["values"].items()}
                for spec in overlay.buttons_in(self.picture.figure)
            ],
        }
