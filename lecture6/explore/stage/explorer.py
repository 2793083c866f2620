"""An explorer is its controls, a `setup` and a `draw`. This class does the rest."""

import copy
import inspect
import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Self

from matplotlib.figure import Figure

from lecture6._support.inputs import check_option
from lecture6._support.writing import write_whole
from lecture6.explore.stage import overlay, share, still
from lecture6.explore.stage.actions import Click, Input, Pointer, Press
from lecture6.explore.stage.caption import Caption
from lecture6.explore.stage.controls import Control, Setting, Slider, actions, declared
from lecture6.explore.stage.picture import WORKING, Picture, encoded

STATE_VERSION = 1


class Explorer:
    """A picture with controls. Show it as the last line of a cell, or drive it with `set`."""

    size: ClassVar[tuple[int, int]] = (800, 300)  # a narrower picture leaves room for a panel
    rebuild_on: ClassVar[tuple[str, ...]] = ()  # settings that `setup` depends on
    caption: Caption
    _on_progress: Callable[[str], None] | None = None
    _arguments: dict[str, Any]  # those that are not settings, such as `data`

    def __new__(cls, *arguments: Any, version: int = STATE_VERSION, **values: Any) -> Self:
        explorer = super().__new__(cls)
        names = list(inspect.signature(cls.__init__).parameters)[1:]
        given = dict(zip(names, arguments, strict=False)) | values
        settings = declared(cls, Setting)
        explorer._arguments = {
            name: value
            for name, value in given.items()
            if name not in settings and value is not None
        }
        return explorer

    def __init__(self, *, version: int = STATE_VERSION, **values: Any) -> None:
        if version != STATE_VERSION:
            raise ValueError(
                f"version was {version!r}, but this lecture6 reads explorer settings of version "
                f"{STATE_VERSION}. Upgrade lecture6."
            )
        settings = declared(type(self), Setting)
        self._values = {name: copy.deepcopy(s.default) for name, s in settings.items()}
        self._values |= self._checked(values)
        self._picture = Picture(self.setup, self.draw, self.size)
        self._open()
        self.caption = self._picture.redraw()

    # What an explorer writes.

    def setup(self, figure: Figure) -> None:
        """Make the axes, and draw what never moves."""
        raise NotImplementedError

    def draw(self) -> Caption:
        """Add this frame's artists to the axes; the last frame's are already gone."""
        raise NotImplementedError

    def pointer(self, event: Pointer) -> None:
        """Follow the mouse or a finger, by calling `move`."""

    def move(self, **values: Any) -> None:
        """Change settings from `pointer` or a button. Sliders go to their nearest stop."""
        for name, slider in declared(type(self), Slider).items():
            if name in values:
                values[name] = slider.nearest(values[name])
        self._assign(values)

    def progress(self, message: str) -> None:
        """Say at once what is taking long, if someone is waiting for a frame."""
        if self._on_progress:
            self._on_progress(message)

    # What its users call.

    def set(self, **values: Any) -> None:
        """Change controls by name, and redraw."""
        self.apply_inputs([values])

    def press(self, name: str, *arguments: Any) -> Any:
        """Press the button of that name, and redraw."""
        return self.apply_inputs([Press(name, arguments)])[0]

    def apply_inputs(
        self, inputs: Iterable[Input], progress: Callable[[str], None] | None = None
    ) -> list[Any]:
        """Apply the inputs in order, redraw once, and return what each one gave.

        An error shows inside the explorer, and is raised too. `progress` hears of slow work.
        """
        with WORKING:
            failure, outer = None, self._on_progress  # a button may itself call `set`
            self._on_progress = progress or outer
            try:
                results = [self._apply_input(item) for item in inputs]
                self.caption = self._picture.redraw()
                return results
            except BaseException as error:
                failure = error
                if isinstance(error, KeyboardInterrupt):
                    with suppress(Exception):  # show how far it got, if that can be drawn
                        self.caption = self._picture.redraw()
                raise
            finally:
                self._on_progress = outer
                for listener in list(self._picture.listeners):
                    listener(failure)

    @property
    def state(self) -> dict[str, Any]:
        """Plain JSON that reopens this moment: `explore.<name>(**state)`."""
        return copy.deepcopy(self._values) | {"version": STATE_VERSION}

    @property
    def code(self) -> str:
        """The code that reopens this moment. It names every value, in case a default changes."""
        written = {k: v for k, v in self._arguments.items() if share.is_writable(k, v)}
        return share.reopening(type(self), self._name(), written | self.state, self._unshared())

    @property
    def figure(self) -> Figure:
        """The matplotlib figure, as it now stands."""
        return self._picture.figure

    def snapshot(self) -> bytes:
        """The picture alone, as a PNG file."""
        return encoded(self._picture.image())

    def save(self, path: str | Path) -> None:
        """Write the picture, formula and panel to a new file whose name ends in .png or .svg."""
        path = Path(path).expanduser()
        check_option("The ending of path", path.suffix.lower(), (".png", ".svg"))
        content = still.file(self._picture, self.caption, path.suffix.lower()[1:])
        if path.exists():
            raise FileExistsError(f"{path} already exists. Choose another name, or delete it.")
        write_whole(path, content)

    @cached_property
    def controls(self) -> dict[str, Any]:
        """An ipywidgets widget for each control, linked both ways, for layouts of your own."""
        controls = declared(type(self), Control)
        widgets = {name: c.widget(self._values[name]) for name, c in controls.items()}

        def follow_widget(name: str, value: Any) -> None:
            if value != self._values[name]:
                self.set(**{name: value})

        def follow_explorer(_: object) -> None:
            for name, widget in widgets.items():
                widget.value = self._values[name]

        for name, widget in widgets.items():
            widget.observe(lambda change, name=name: follow_widget(name, change.new), "value")
        self._picture.listeners.append(follow_explorer)
        return widgets

    def __repr__(self) -> str:
        return f"{self._name()}: {self.caption.description}"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from lecture6.explore.stage.widget import Stage  # only a notebook needs the widget

        stage = Stage(self._page_spec(), self._picture, self.apply_inputs, self._page_state)
        return stage.cell_output(repr(self))

    # The machinery.

    @classmethod
    def _name(cls) -> str:
        return re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()

    def _checked(self, values: dict[str, Any]) -> dict[str, Any]:
        settings = declared(type(self), Setting)
        for name in values:
            if name not in settings:
                known = ", ".join(settings)
                raise ValueError(f"{self._name()} has no control {name!r}; it has {known}.")
        return {name: settings[name].check(value) for name, value in values.items()}

    def _apply_input(self, item: Input) -> Any:
        match item:
            case dict():
                self._assign(item)
            case Pointer():
                self.pointer(item)
            case Click(label):
                self._picture.redraw()  # an earlier click may have changed what this one does
                buttons = {b["label"]: b["values"] for b in overlay.buttons_in(self.figure)}
                self._assign(buttons.get(label, {}))
            case Press(name, arguments):
                check_option("name", name, actions(type(self)))
                return getattr(self, name)(*arguments)
        return None

    def _assign(self, values: dict[str, Any]) -> None:
        changed = {k: v for k, v in self._checked(values).items() if v != self._values[k]}
        self._values |= changed
        self._changed(changed)

    def _unshared(self) -> list[str]:
        """What `code` cannot hold, each in words that follow "This code cannot hold"."""
        return [
            f"your {'function' if callable(value) else name}: add {name}=… to the call"
            for name, value in self._arguments.items()
            if not share.is_writable(name, value)
        ]

    def _open(self) -> None:
        """Called once, when the settings are in place and nothing is drawn yet."""

    def _changed(self, names: Collection[str]) -> None:
        if any(name in names for name in self.rebuild_on):
            self._picture.invalidate()

    def _page_spec(self) -> dict[str, Any]:
        """What the browser needs to build the explorer."""
        return {
            "name": self._name(),
            "size": self.size,
            "controls": [control.spec() for control in declared(type(self), Control).values()],
            "actions": list(actions(type(self)).values()),
            "draggable": type(self).pointer is not Explorer.pointer,
        }

    def _page_state(self) -> dict[str, Any]:
        """What the browser shows beside each frame."""
        return {"values": self.state, "code": self.code} | self.caption._asdict()
