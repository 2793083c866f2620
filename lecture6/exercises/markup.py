"""A card as HTML: in parts for the live widget, and whole for a reader with no kernel.

Styles are written inline, since JupyterLab strips style sheets from a notebook that is not yet
trusted. Text keeps the page's own colours, so a card suits any theme.
"""

import re
from collections.abc import Iterable, Sequence

from markupsafe import Markup

from lecture6.exercises import record
from lecture6.exercises.card import HEADINGS, Card, TextOnly
from lecture6.exercises.kinds import Number, Prediction
from lecture6.exercises.order import Order
from lecture6.exercises.typeset import FALLBACK_STYLE, Verbatim, typeset
from lecture6.exercises.written import Written

MARKS = {"right": "✓", "wrong": "✗", "blank": "…", "skipped": "→"}
COLOURS = {"right": "#009e73", "wrong": "#d55e00", "blank": "#0072b2", "skipped": "#888888"}
_CARD = Markup(
    '<div class="l6-card tex2jax_ignore mathjax_ignore" style="border-left: 6px solid {}; '
    'padding: 4px 12px; max-width: 50em; line-height: 1.4; position: relative; z-index: 2">'
    "{}</div>"
)
_LINE = Markup('<div style="white-space: pre-wrap; margin: 4px 0">{}</div>')
_FOLDED = Markup(
    '<details class="{}" style="margin-top: 4px">'
    '<summary style="cursor: pointer; padding: 3px 0">{}</summary>{}</details>'
)
_OPTION = Markup(
    '<details class="l6-option" name="{}" style="border: 1px solid #888888; border-radius: 6px; '
    'margin: 4px 0; padding: 0 10px"{}><summary style="cursor: pointer; padding: 5px 0; '
    'white-space: pre-wrap">{}</summary>{}</details>'
)
_NOTE = Markup('<div class="l6-card-note" style="font-style: italic">{}</div>')
_BUTTON = Markup('<button type="button" data-key="{0}" data-action="{0}">{1}</button>')


def still(card: Card) -> str:
    """The whole card, with no need of a script. A prediction's options unfold when chosen."""
    exercise = card.exercise
    parts = [_heading(card), _task(card, fallback=True)]
    if isinstance(exercise, Prediction):
        parts.append(_folded_options(exercise, card))
    elif isinstance(exercise, Order):
        parts.append(_text([f"({k}) {line}" for k, line in _arranged(exercise, card)], True))
    if not isinstance(exercise, Prediction) or card.verdict == "blank":
        parts.append(_text(card.lines, fallback=True))
    if card.verdict == "blank" and exercise.kind in ("number", "order"):
        parts.append(_LINE.format("To answer here, choose Run All Cells from the Run menu."))
    parts += [_NOTE.format(_note(card)), _help(card, fallback=True)]
    body = Markup().join(parts)
    return str(_CARD.format(COLOURS[card.verdict], FALLBACK_STYLE * ("l6-math" in body) + body))


def live(card: Card, dealt: bool) -> dict[str, str]:
    """The parts that card.js shows. It redraws only those that change."""
    exercise, inputs, buttons = card.exercise, Markup(), Markup()
    if isinstance(exercise, Prediction):
        inputs = _option_buttons(exercise, card)
        if card.verdict == "blank" or (card.verdict == "wrong" and not exercise.guess):
            buttons = _BUTTON.format("skip", "Skip")
        elif not dealt:
            buttons = _BUTTON.format("again", "Ask again")
    elif isinstance(exercise, Number):
        inputs = _box(exercise)
    elif isinstance(exercise, Order):
        inputs = _movable_lines(exercise, card)
    elif isinstance(exercise, Written):
        inputs = _scheme(exercise)
    # The heading says the verdict too, but only the feedback is read out when it changes.
    spoken = Markup('<span class="l6-card-spoken">{}.</span>').format(HEADINGS[card.verdict])
    feedback = spoken * (card.verdict != "blank") + _text(card.lines)
    parts = {
        "heading": _heading(card),
        "question": _task(card) + inputs,
        "feedback": feedback + _NOTE.format(_note(card)),
        "help": "" if isinstance(exercise, Written) else _help(card),
        "buttons": buttons + _BUTTON.format("next", "Next problem") * dealt,
    }
    return {name: str(part) for name, part in parts.items()}


def is_reworded(attempt: record.Attempt, page: str) -> bool:
    """Whether the option that was chosen has other words on this still card."""
    label = typeset(f"({attempt.answer}) {attempt.option}", fallback=True)
    return bool(attempt.option) and f">{label}</summary>" not in page


def earlier(attempts: Sequence[record.Attempt], page: str) -> str:
    """A note for a still card on the last attempt at it, or "" if there is none."""
    answers = [a for a in attempts if a.verdict != "solution"]
    if not answers:
        return ""
    last = answers[-1]
    time = last.time.astimezone()
    start = f"On {time.day} {time:%B} you"
    if last.verdict == "skipped":
        return f"{start} skipped this."
    if is_reworded(last, page):
        chose = f"{start} chose “{last.option.rstrip('.')}”, which was {last.verdict}."
        return f"{chose} The question has been reworded since."
    ways = {"code": "with a function", "written": "in words", "number": last.answer}
    given = ways.get(last.kind, f"({last.answer})")
    return f"{start} answered {given}, which was {last.verdict}.".replace(" ,", ",")


def with_note(page: str, note: str) -> str:
    """A still card, with another note in place of its own."""
    return re.sub(
        _NOTE.format(".*?"), lambda _: _NOTE.format(typeset(Verbatim(note))), page, count=1
    )


def _note(card: Card) -> Markup:
    return typeset(Verbatim(card.note))


def _heading(card: Card) -> Markup:
    title = typeset(card.exercise.heading)
    return Markup("<b>{} {}: {}</b>").format(MARKS[card.verdict], HEADINGS[card.verdict], title)


def _task(card: Card, fallback: bool = False) -> Markup:
    done = card.exercise.kind == "code" and card.passed
    return _text([] if done else [card.exercise.task], fallback)


def _text(lines: Iterable[str], fallback: bool = False) -> Markup:
    shown = (line for line in lines if not isinstance(line, TextOnly))
    return Markup().join(_LINE.format(typeset(line, fallback)) for line in shown)


def _help(card: Card, fallback: bool = False) -> Markup:
    """Each hint is folded inside the one before, so that they open one at a time."""
    folded = Markup()
    if card.solution:
        solution = _text([card.solution], fallback)
        if card.exercise.kind == "code":
            solution = Markup('<pre style="white-space: pre-wrap">{}</pre>').format(card.solution)
        folded = _FOLDED.format("l6-solution", "Worked solution", solution)
    for place, hint in reversed(list(enumerate(() if card.passed else card.hints, 1))):
        folded = _FOLDED.format("l6-hint", f"Hint {place}", _text([hint], fallback) + folded)
    return folded


def _folded_options(exercise: Prediction, card: Card) -> Markup:
    folded = []
    for letter, option in exercise.options.items():
        chosen = letter == card.answer
        result = card if chosen else exercise.explain(letter)
        verdict = Markup("<b>{} {}</b>").format(MARKS[result.verdict], HEADINGS[result.verdict])
        label = typeset(f"({letter}) {option.text}", True)
        body = verdict + _text(result.lines, True)
        folded.append(_OPTION.format(exercise.name, " open" if chosen else "", label, body))
    if card.verdict in ("blank", "skipped"):
        body = _text(exercise.skip().lines, True)
        opened = " open" if card.verdict == "skipped" else ""
        folded.append(_OPTION.format(exercise.name, opened, "Skip", body))
    return Markup().join(folded)


def _option_buttons(exercise: Prediction, card: Card) -> Markup:
    template = Markup(
        '<button type="button" class="l6-option {0}" data-key="{1}" data-answer="{1}" '
        'aria-pressed="{2}"><span>({1})</span> <span>{3}</span> <b>{4}</b></button>'
    )
    told = card.verdict in ("right", "skipped") or (card.verdict == "wrong" and exercise.guess)
    buttons = []
    for letter, option in exercise.options.items():
        chosen = letter == card.answer
        verdict = card.verdict if chosen else "right" if told and not option.mistake else ""
        pressed, text = str(chosen).lower(), typeset(option.text)
        buttons.append(template.format(verdict, letter, pressed, text, MARKS.get(verdict, "")))
    return Markup('<div role="group" aria-label="Options">{}</div>').format(Markup().join(buttons))


def _box(exercise: Number) -> Markup:
    label = "Your answer" if exercise.size == 1 else f"Your {exercise.size} numbers"
    example = "a number, or arithmetic" if exercise.size == 1 else "with commas between them"
    return Markup(
        '<form data-seed="{}"><label>{} <input data-key="box" placeholder="{}" autocomplete="off" '
        'autocapitalize="off" spellcheck="false"></label> <button data-key="check">Check</button>'
        "</form>"
    ).format(exercise.seed, label, example)


def _scheme(exercise: Written) -> Markup:
    point = Markup(
        '<label class="l6-point"><input type="checkbox" value="{}"><span>{}</span></label>'
    )
    points = (point.format(i, typeset(text)) for i, (text, _) in enumerate(exercise.points, 1))
    form = Markup('<form>{}{}<button data-key="check">Record my marks</button></form>').format(
        _LINE.format("Tick each point that your answer makes."), Markup().join(points)
    )
    return _FOLDED.format("l6-scheme", "Answer on paper, and then open the marking scheme", form)


def _arranged(exercise: Order, card: Card) -> list[tuple[str, str]]:
    return [(letter, exercise.shuffled[letter]) for letter in card.answer or exercise.shuffled]


def _movable_lines(exercise: Order, card: Card) -> Markup:
    template = Markup(
        '<li data-line="{0}"><button type="button" data-key="up-{0}" data-move="up" '
        'aria-label="Move line {0} up">↑</button><button type="button" data-key="down-{0}" '
        'data-move="down" aria-label="Move line {0} down">↓</button><span>({0}) {1}</span></li>'
    )
    lines = (template.format(k, typeset(line)) for k, line in _arranged(exercise, card))
    form = Markup('<form><ol>{}</ol><button data-key="check">Check</button></form>')
    return form.format(Markup().join(lines))
