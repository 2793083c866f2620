"""Cards and explorers stay open for as long as their cell's output, and no longer."""

from types import SimpleNamespace

import pytest

from lecture6 import check
from lecture6._support import cells
from lecture6.authoring import Caption, Explorer
from lecture6.exercises.live_card import CardWidget
from lecture6.explore.stage.widget import Stage


class Empty(Explorer):
    def setup(self, figure):
        figure.subplots()

    def draw(self):
        return Caption("", "Nothing.")


@pytest.fixture(params=[CardWidget, Stage])
def kind(request, monkeypatch):
    monkeypatch.setattr(request.param, "live", [])
    yield request.param
    for widget in request.param.live[:]:
        widget.close()


@pytest.fixture
def show(kind, monkeypatch):
    """Shows a widget while the kernel handles a message, and gives the widget."""

    def shown(message_id, **message):
        kernel = SimpleNamespace(parent_header=message | {"header": {"msg_id": message_id}})
        monkeypatch.setattr(cells, "get_ipython", lambda: kernel)
        (Empty() if kind is Stage else check("first_guess"))._repr_mimebundle_()
        return kind.live[-1]

    return shown


def are_open(*widgets):
    return [widget.comm is not None for widget in widgets]


@pytest.mark.parametrize(("part", "key"), [("metadata", "cellId"), ("content", "code")])
def test_running_a_cell_again_closes_only_what_it_showed_before(show, part, key):
    one, other = {part: {key: "one"}}, {part: {key: "other"}}
    first, beside, elsewhere = show(1, **one), show(1, **one), show(2, **other)
    assert are_open(first, beside, elsewhere) == [True, True, True]
    layout, again = first.layout, show(3, **one)
    assert are_open(first, layout, beside, elsewhere, again) == [False, False, False, True, True]


def test_a_widget_shown_by_a_button_closes_no_other(show):
    click = {"content": {"comm_id": "button", "data": {"event": "click"}}}
    widgets = show(1, metadata={"cellId": "one"}), show(2, **click), show(3, **click)
    assert are_open(*widgets) == [True, True, True]


def test_past_the_limit_the_oldest_is_closed(show, kind, monkeypatch):
    monkeypatch.setattr(kind, "most_live", 2)
    assert are_open(*[show(run) for run in range(3)]) == [False, True, True]
