"""The kinds of control. An explorer declares each as a class attribute, and reads it as a value."""

import base64
import math
from collections.abc import Callable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any, Generic, TypeVar

import ipywidgets

from lecture6._support.inputs import check_option, encodable
from lecture6.explore.stage.theme import INK, SYMBOLS

T = TypeVar("T")
Method = TypeVar("Method", bound=Callable[..., Any])


def whole_number(value: Any) -> Any:
    """The check for a setting such as a seed."""
    if not isinstance(value, Integral) or int(value) < 0:
        raise ValueError("expected a whole number of 0 or more.")
    return int(value)


class Setting(Generic[T]):
    """A value in `.state` that has no control of its own, such as placed points.

    `checked` turns whatever is given into plain JSON, or raises ValueError. Without it,
    the value is a whole number.
    """

    name: str
    restarts = True  # whether a change starts training afresh

    def __init__(self, default: T, checked: Callable[[Any], T] = whole_number) -> None:
        self.default, self._checked = default, checked

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, explorer: Any, owner: type) -> T:
        return self if explorer is None else explorer._values[self.name]  # type: ignore[return-value]

    def __set__(self, explorer: Any, value: T) -> None:
        explorer.set(**{self.name: value})

    def check(self, value: Any) -> T:
        """The value as plain JSON, or an error that says what was expected."""
        try:
            return self._checked(value)
        except (TypeError, ValueError) as error:
            raise ValueError(f"{self.name} was {repr(value)[:60]}; {error}") from None


class Control(Setting[T]):
    """A setting with a label.

    `symbol` picks its colour from the theme. `restarts=False` marks one that only changes the
    view. `when` maps other controls to the values at which this one matters; else it is greyed.
    A `folded` control goes under "More settings", and a `training` one beside Play. A `hidden`
    one has no input, because it is worked on the picture.
    """

    def __init__(
        self,
        label: str,
        default: T,
        *,
        symbol: str | None = None,
        restarts: bool = True,
        when: Mapping[str, Sequence[Any]] | None = None,
        folded: bool = False,
        hidden: bool = False,
        training: bool = False,
    ) -> None:
        self.folded, self.hidden, self.training = folded, hidden, training
        self.label, self.default, self.restarts = label, default, restarts
        self.colour, self.when = SYMBOLS[symbol] if symbol else INK, dict(when or {})

    def spec(self) -> dict[str, Any]:
        """What the browser needs to build the control."""
        return {"kind": type(self).__name__.lower()} | vars(self)

    def widget(self, value: T) -> Any:
        """The same control from ipywidgets."""
        raise NotImplementedError


class Slider(Control[Any]):
    """A number from `low` to `high`; a whole number if `step` is an int."""

    def __init__(
        self, label: str, default: float, low: float, high: float, step: float, **options: Any
    ) -> None:
        super().__init__(label, default, **options)
        self.low, self.high, self.step, self.whole = low, high, step, isinstance(step, int)

    def check(self, value: Any) -> float:
        number: Any = value if isinstance(value, Real) else math.nan
        if not self.low <= number <= self.high or (self.whole and number % 1):
            kind = "a whole number" if self.whole else "a number"
            raise ValueError(
                f"{self.name} was {value!r}; expected {kind} from {self.low} to {self.high}."
            )
        return int(number) if self.whole else float(number)

    def nearest(self, value: float) -> float:
        """The closest place at which the slider stops."""
        stop = self.low + round((value - self.low) / self.step) * self.step
        return min(max(round(stop, 10), self.low), self.high) + 0

    def widget(self, value: float) -> Any:
        kind = ipywidgets.IntSlider if self.whole else ipywidgets.FloatSlider
        return kind(value, min=self.low, max=self.high, step=self.step, description=self.label)


class Choice(Control[Any]):
    """One of a few `options`, in a drop-down list.

    `labels` maps an option to the words shown for it. With `pictures`, a function from an option
    to a small PNG file, the options are shown as thumbnails.
    """

    _widget_kind = ipywidgets.Dropdown

    def __init__(
        self,
        label: str,
        default: Any,
        options: Sequence[Any],
        *,
        labels: Mapping[Any, str] | None = None,
        pictures: Callable[[Any], bytes] | None = None,
        **more: Any,
    ) -> None:
        super().__init__(label, default, **more)
        self.options, self.labels, self.pictures = list(options), dict(labels or {}), pictures

    def spec(self) -> dict[str, Any]:
        files = map(self.pictures, self.options) if self.pictures else ()
        return super().spec() | {
            "labels": [self.labels.get(option) for option in self.options],
            "pictures": [base64.b64encode(file).decode() for file in files],
        }

    def check(self, value: Any) -> Any:
        check_option(self.name, value, self.options)
        return self.options[self.options.index(value)]

    def widget(self, value: Any) -> Any:
        worded = [(self.labels.get(option, str(option)), option) for option in self.options]
        options = worded if self.labels else self.options
        return self._widget_kind(options=options, value=value, description=self.label)


class Ladder(Choice):
    """A slider that stops only at its `options`, for values such as 0.001, 0.01, 0.1."""

    _widget_kind = ipywidgets.SelectionSlider


class Toggle(Control[bool]):
    """On or off."""

    def check(self, value: Any) -> bool:
        check_option(self.name, value, (True, False))
        return bool(value)

    def widget(self, value: bool) -> Any:
        return ipywidgets.Checkbox(value, description=self.label)


class Text(Control[str]):
    """A line of typed text. A `live` one acts on every key; otherwise, on Enter.

    With `anywhere`, it also takes the letters that are typed after a click on the picture.
    """

    def __init__(
        self, label: str, default: str, *, live: bool = True, anywhere: bool = False, **options: Any
    ) -> None:
        super().__init__(label, default, **options)
        self.live, self.anywhere = live, anywhere

    def check(self, value: Any) -> str:
        if not isinstance(value, str):
            raise ValueError(f"{self.name} was {repr(value)[:60]}; expected a string.")
        return encodable(value)

    def widget(self, value: str) -> Any:
        return ipywidgets.Text(value, description=self.label, continuous_update=self.live)


def button(label: str, *, folded: bool = False) -> Callable[[Method], Method]:
    """Give a method a button. If it returns (file name, bytes), the browser saves that file."""
    return _marked({"kind": "button", "label": label, "folded": folded})


def upload(label: str, limit: int) -> Callable[[Method], Method]:
    """Give a method a file picker. It is called with the file's name, size and content.

    The browser holds back a file of more than `limit` bytes, and the content is then None.
    """
    return _marked({"kind": "upload", "label": label, "limit": limit})


def declared(owner: type, kind: type[T]) -> dict[str, T]:
    """The members of an explorer's class that are of this kind, by name, its bases' first."""
    members = {name: v for base in reversed(owner.__mro__) for name, v in vars(base).items()}
    return {name: member for name, member in members.items() if isinstance(member, kind)}


def actions(owner: type) -> dict[str, dict[str, Any]]:
    """What the browser needs to build each button and file picker of an explorer's class."""
    return {name: v.action for name, v in declared(owner, object).items() if hasattr(v, "action")}


def _marked(spec: dict[str, Any]) -> Callable[[Method], Method]:
    def mark(method: Method) -> Method:
        vars(method)["action"] = spec | {"name": method.__name__}
        return method

    return mark
