"""What holds for every explorer. What each one plots is tested with its lesson."""

import json
import re
from pathlib import Path

import pytest

from lecture6 import explore
from lecture6.explore.stage.controls import Control, declared
from lecture6.explore.stage.trainer import Trainer
from tests.explore.audit import enlarge, extremes, reopened, text_faults

pytestmark = pytest.mark.parametrize("name", explore.__all__)


def advance(explorer):
    if isinstance(explorer, Trainer):
        explorer.set(steps=3)


def seen(explorer):
    return explorer._picture.image().tobytes(), explorer.caption.formula, explorer.caption.panel


def faults(explorer):
    words = " ".join(explorer.caption)
    found = re.findall(r"\b(?:nan|NaN)\b|<b>bold|<img", f"{explorer.caption.formula}")
    found += re.findall(r"<b>bold|<img", explorer.caption.panel)
    found += re.findall(r"\bnan\b", words)
    return found + text_faults(explorer)


@pytest.mark.slow
def test_every_control_does_something_and_survives_its_extremes(name):
    explorer = getattr(explore, name)()
    opening, problems = explorer.state, []
    for key, control in declared(type(explorer), Control).items():
        needs = {other: at[0] for other, at in control.when.items() if opening[other] not in at}
        looks = set()
        for value in extremes(control):
            values = {k: v for k, v in opening.items() if k != "version"}
            more = {"steps": 3} if isinstance(explorer, Trainer) else {}
            explorer.set(**values | needs | {key: value} | more)
            looks.add(seen(explorer))
            problems += [f"{key}={str(value)[:20]}: {fault}" for fault in faults(explorer)]
        if len(looks) == 1:
            problems.append(f"{key} changes nothing")
    assert not problems, "\n".join(problems)


@pytest.mark.slow
def test_it_opens_tidily_in_both_type_sizes_and_when_narrow_and_its_code_reopens_it(name):
    explorer = getattr(explore, name)()
    assert type(explorer).__doc__
    assert len(explorer.caption.description) > 30
    assert not faults(explorer)
    advance(explorer)
    assert json.loads(json.dumps(explorer.state, allow_nan=False)) == explorer.state
    again = reopened(explorer)
    assert (again.state, again.caption) == (explorer.state, explorer.caption)
    assert again.snapshot().startswith(b"\x89PNG")
    enlarge(explorer)
    assert not faults(explorer)
    explorer._picture.suit(large=False, is_narrow=True)
    explorer.apply_inputs([])
    explorer._picture.make_room()
    assert not faults(explorer)


def stored_states(name):
    files = (Path(__file__).parents[1] / "samples").glob("explorer-states-1*.json")
    samples = [json.loads(file.read_bytes()) for file in sorted(files)]
    return [sample[name] for sample in samples if name in sample]


def test_it_is_found_by_its_files_name_and_has_a_stored_state(name):
    (file,) = Path(explore.__file__).parent.glob(f"lesson*/{name}.py")  # two would hide one
    kind = getattr(explore, name)
    assert (kind._name(), kind.__module__.split(".")[-2]) == (name, file.parent.name)
    assert name in dir(explore)
    assert stored_states(name), f"Add its state, in tests/samples/explorer-states-1-{name}.json."


@pytest.mark.slow
def test_its_settings_of_version_1_open_whole(name):
    for state in stored_states(name):
        assert getattr(explore, name)(**state).state.items() >= state.items()
