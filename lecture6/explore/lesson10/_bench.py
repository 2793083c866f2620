"""What both workbenches share: taking a file, and keeping the old data if the new will not do."""

import inspect
import os
import tempfile
import warnings
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from markupsafe import Markup

from lecture6._support.model import Model
from lecture6.authoring import Caption, Explorer, Text, button, upload
from lecture6.authoring.caption import html, short
from lecture6.data.reading.notes import option_names, suggested_option
from lecture6.explore.lesson10._source import (
    InMemory,
    OnDisk,
    Source,
    Uploaded,
    parse_options,
    plain_name,
)

# An upload is one websocket message, and Tornado, which serves Jupyter, drops the connection at
# one of over 10 × 1024² bytes. This leaves room for the rest of the message.
UPLOAD_LIMIT = 10_000_000
_BENCHES = {"read_labelled": "explore.workbench()", "read_corpus": "explore.language_workbench()"}


class Bench(Explorer):
    """A subclass names its `_reader` and `_sample`, and writes `_prepare`."""

    path = Text("or type the path of a file or folder, then Enter", "", live=False, restarts=False)
    options = Text(
        "options for reading it, then Enter", "", live=False, restarts=False, folded=True
    )
    _reader: Callable[..., Any]
    _sample: Callable[[], InMemory]

    def __init__(self, data: Any = None, **controls: Any) -> None:
        self._given, self._problem = data, ""
        self._options_used = False  # whether a file has been read with what the options box holds
        super().__init__(**controls)

    def _prepare(self, data: Any) -> None:
        """Train on what the reader returned. Change nothing until all of it has worked."""
        raise NotImplementedError

    @upload("Upload your file", UPLOAD_LIMIT)
    def upload(self, name: str, size: int, content: bytes | None) -> None:
        """Take a file from the browser."""
        name = plain_name(name)
        self._forget_options()
        if content is None:
            self._problem = (
                f"{name} has {size:,} bytes, and an upload can have {UPLOAD_LIMIT:,} at most. "
                "Drag the file into JupyterLab's file list, beside this notebook, and type its "
                "name in the path box."
            )
        elif self._try(Uploaded(name, content)):
            self._values["path"] = ""

    @button("Read again", folded=True)
    def read_again(self) -> None:
        """Try the latest file once more, after it has been changed on the disk."""
        self._try(self._wanted)

    def _open(self) -> None:
        if not (self.path.strip() and self._try(OnDisk(self.path))):
            if isinstance(self._given, str | os.PathLike):
                self._take(OnDisk(os.fspath(self._given)))
            elif self._given is None:
                self._take(self._sample())
            else:
                self._take(InMemory("your data", self._given, "# data is what you gave as data=."))
            self._wanted: Source = OnDisk(self.path) if self.path.strip() else self._source
        super()._open()

    def _changed(self, names: Collection[str]) -> None:
        if names:
            self._problem = ""
        if "path" in names:  # an emptied box takes nothing away
            self._wanted = OnDisk(self.path) if self.path.strip() else self._source
            if self.path.strip() and "options" not in names:
                self._forget_options()
        if "options" in names or ("path" in names and self.path.strip()):
            self._try(self._wanted)
        super()._changed(names)

    def _try(self, source: Source) -> bool:
        """Take `source`, or say why not. It is remembered, since other options may mend it."""
        self._wanted, self._problem = source, ""
        try:
            self._reader_options()
            if not isinstance(source, InMemory):  # which has been taken already
                self._take(source)
        except (ValueError, OSError) as error:
            self._problem = self._advised(str(error))
            self._options_used &= not isinstance(error, FileNotFoundError)
        return not self._problem

    def _forget_options(self) -> None:
        """Options belong to one file. Those typed before any was read wait for the first."""
        if self._options_used:
            self._values["options"], self._options_used = "", False

    def _reader_options(self) -> dict[str, Any]:
        """What to give the reader besides the path."""
        return parse_options(self.options, self._reader)

    def _advised(self, message: str) -> str:
        """A reader's message, with its remedy put in terms of a workbench."""
        for reader, bench in _BENCHES.items():
            message = message.replace(f"is for {reader}", f"is for {bench}")
        if option := suggested_option(message, option_names(self._reader)):
            message = message.removesuffix(f" Pass {option}.")
            message += f" Type {option} in the options box, under More settings, and press Enter."
        return message

    def _take(self, source: Source) -> None:
        options = {} if isinstance(source, InMemory) else self._reader_options()
        self._options_used = not isinstance(source, InMemory)
        self.progress(f"Reading {short(source.name)}…")
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            data = source.read(self._reader, options)
        self._train_on(data)
        self._alerts = [self._advised(str(w.message)) for w in caught if w.category is UserWarning]
        self._source, self._reading = source, source.code(self._reader, options)
        self._boxes = self.path, self.options
        self._picture.invalidate()

    def _train_on(self, data: Any) -> None:
        # A model's warnings name settings that a workbench lacks, so `_warnings` has its own.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            self._prepare(data)

    def _unshared(self) -> list[str]:
        name = short(self._source.name, 40)
        if isinstance(self._source, Uploaded):
            return [f"your upload: put {name} beside the notebook, and give its name as path=…"]
        if isinstance(self._source, InMemory):
            return super()._unshared()
        is_current = self._boxes == (self.path, self.options)
        return [] if is_current else [f"how {name} was read: type its path and options again"]

    def _is_sample(self) -> bool:
        return self._given is None and isinstance(self._source, InMemory)

    def _warnings(self) -> list[str]:
        """What the reader of these results should know."""
        return self._alerts

    def _caption(self, formula: str, description: str, note: str, panel: str) -> Caption:
        """A caption whose panel starts with what failed, or else with any warnings."""
        if self._problem:
            note = f"Still showing {short(self._source.name, 26)}."
        if said := self._problem or " ".join(self._warnings()):
            box = '<div class="l6-lit" role="alert" style="padding:4px 10px">{}</div>'
            panel = html(box, said) + panel
        return Caption(formula, description, note, panel)

    def _script(self, *steps: str, imports: str = "") -> Markup:
        """The code that reads the data, and then takes these steps."""
        code = ["import lecture6 as l6", imports, self._reading, *steps]
        return html('<pre style="word-break:normal">{}</pre>', "\n".join(code))


def written(model: Model) -> str:
    """The code that makes this model, with the settings that are not the defaults."""
    defaults = inspect.signature(type(model)).parameters
    settings = [f"{k}={v!r}" for k, v in model.get_params().items() if v != defaults[k].default]
    return f"l6.{type(model).__name__}({', '.join(settings)})"


def download(name: str, write: Callable[[Path], object]) -> tuple[str, bytes]:
    """What a button returns to have the browser save the file that `write` makes."""
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder, name))
        return name, Path(folder, name).read_bytes()
