"""Guess a hidden letter from its neighbours, against the course's models."""

import re
from string import ascii_lowercase as LETTERS
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture6._support.inputs import Array
from lecture6.authoring import Caption, Explorer, Pointer, Setting, Text, button, drawing
from lecture6.authoring.caption import html, lines, table
from lecture6.authoring.theme import CLASS_COLOURS, FAINT, GREY, INK, SYMBOLS
from lecture6.explore.lesson07 import _spellers

LONGEST, ROUNDS, TOP = 14, 20, 5  # letters in a word, rounds in a game, bars for a model
_RIGHT = CLASS_COLOURS[2]


class MissingLetter(Explorer):
    """Guess a letter from the two on each side of it, or give the models a word of your own.

    `models` says which compete: any of "Naive Bayes", "softmax regression", "hidden layer" and
    "table of counts".
    """

    size = (560, 290)
    rebuild_on = ("models",)

    guesses = Text("your guesses", "", anywhere=True)
    word = Text("or a word of your own", "")
    hide = Setting(2)  # which letter of that word, counted from 0
    game = Setting(0)
    models = Setting(list(_spellers.MODELS), _spellers.model_names)

    def setup(self, figure: Figure) -> None:
        grid = figure.add_gridspec(3, len(self.models), height_ratios=(1, 0.35, 2.4))
        self._tiles, self._between = figure.add_subplot(grid[0, :]), figure.add_subplot(grid[1, :])
        for axes in (self._tiles, self._between):
            axes.set(xlim=(-LONGEST / 2, LONGEST / 2), ylim=(-1, 1))
            axes.set_axis_off()
        self._charts = [figure.add_subplot(grid[2, i]) for i in range(len(self.models))]
        for axes, name in zip(self._charts, self.models, strict=True):
            axes.set(xlim=(-0.6, TOP - 0.4), ylim=(0, 1.2), xticks=[], yticks=[])
            axes.set_xlabel("\n".join(name.rsplit(" ", 1)), weight="bold")
            axes.spines["left"].set_visible(False)

    def draw(self) -> Caption:
        return self._draw_word(word) if (word := self._own_word()) else self._draw_game()

    def pointer(self, event: Pointer) -> None:
        if event.axes is self._tiles and (word := self._own_word()):
            self.move(hide=int(np.clip(event.x + len(word) / 2, 0, len(word) - 1)))

    @button("Hide the next letter")
    def hide_next(self) -> None:
        """Move the gap one place along your word."""
        if word := self._own_word():
            self.move(hide=(min(self.hide, len(word) - 1) + 1) % len(word))

    @button("New game")
    def new_game(self) -> None:
        """Deal new words, and start the score again."""
        self.move(game=self.game + 1, guesses="", word="")

    def _own_word(self) -> str:
        word = "".join(self.word.lower().split()[:1])
        return word if re.fullmatch(f"[a-z]{{1,{LONGEST}}}", word) else ""

    def _draw_game(self) -> Caption:
        """The next puzzle above, and below it how the last one turned out."""
        deck = _spellers.deck()
        guesses = re.findall("[a-z]", self.guesses.lower())[:ROUNDS]
        played = len(guesses)
        dealt = [deck[(self.game * ROUNDS + i) % len(deck)] for i in range(ROUNDS)]
        puzzles, answers = zip(*dealt, strict=True)
        P = {name: _spellers.probabilities(name, puzzles) for name in self.models}
        said = {"you": guesses} | {name: _best(P[name][:played]) for name in self.models}
        right = {who: sum(map(str.__eq__, letters, answers)) for who, letters in said.items()}

        if played < ROUNDS:
            self._draw_tiles(_window(puzzles[played]), 2)
            ask = f"Round {played + 1} of {ROUNDS}: which letter is hidden? Type it in"
            formula = html("{} <b>your guesses</b>. # is beyond the word’s edge.", ask)
        else:
            best = max(right.values())
            winners = " and ".join(who for who in right if right[who] == best)
            self._tiles.text(0, 0, f"Best score: {best} of {ROUNDS}", size=16, **_CENTRED)
            formula = html("Won by: <b>{}</b>. Press New game to play again.", winners)
        if played:
            answer = answers[played - 1]
            before, after = puzzles[played - 1].split("_")
            verdict = "You were right." if guesses[-1] == answer else f"You said {guesses[-1]}."
            self._say(f"Last word: {before}[{answer}]{after}. {verdict}")
            self._draw_bars({name: P[name][played - 1] for name in P}, answer)
        else:
            self._say("The models see the same four symbols. They answer after you.")

        rows = [(who, f"{count} of {played}") for who, count in right.items()]
        panel = table(["", "right"], rows)
        if played == ROUNDS:  # twenty rounds are too few to rank the models
            long_run = [(name, f"{_spellers.accuracy(name):.0%}") for name in self.models]
            panel += table(["over 5,000 rounds", ""], long_run)
        scores = ", ".join(f"{who} {count}" for who, count in right.items())
        description = f"A game of guessing hidden letters. Right after {played} rounds: {scores}."
        if played < ROUNDS:
            description += f" The next puzzle is {' '.join(_window(puzzles[played]))}."
        return Caption(formula, description, self._note(), panel)

    def _draw_word(self, word: str) -> Caption:
        """One letter of the reader's word in the picture, and each letter in turn in the panel."""
        place = min(self.hide, len(word) - 1)
        puzzles = [f"{word[:i]}_{word[i + 1 :]}" for i in range(len(word))]
        P = {name: _spellers.probabilities(name, puzzles) for name in self.models}
        self._draw_tiles(puzzles[place], place)
        self._say("Click a letter to hide it. The models see only the framed ones.")
        self._draw_bars({name: P[name][place] for name in P}, word[place])

        k = LETTERS.index(word[place])
        formula = html("P({} | {:x}): ", word[place], _window(puzzles[place]))
        formula += html(", ").join(html("{} {:p}", name, P[name][place, k]) for name in P)
        right = {name: sum(map(str.__eq__, _best(P[name]), word)) for name in P}
        panel: list[str] = [html("<b>Each letter hidden in turn</b>")]
        for name in P:
            marked = [
                html("<b>{}</b>" if guess == letter else "<s>{}</s>", guess)
                for guess, letter in zip(_best(P[name]), word, strict=True)
            ]
            panel += [f"{name}: {right[name]} of {len(word)}"]
            panel += [html('<span style="font: 1.2em monospace">{}</span>', html("").join(marked))]
        scores = ", ".join(f"{name} {count}" for name, count in right.items())
        description = f"The letters of “{word}” are hidden in turn. Guessed correctly: {scores}."
        return Caption(formula, description, self._note(), lines(*panel))

    def _draw_tiles(self, puzzle: str, gap: int) -> None:
        for i, letter in enumerate(puzzle):
            seen = abs(i - gap) <= 2
            box = {"boxstyle": "round,pad=0.25", "fc": FAINT if i == gap else "none", "lw": 1.5}
            box["ec"] = "none" if not seen else INK if i == gap else SYMBOLS["x"]
            look: dict[str, Any] = {"color": INK if seen else GREY, "bbox": box, "size": 17}
            x = i - (len(puzzle) - 1) / 2
            self._tiles.text(x, 0, letter.replace("_", "?"), family="monospace", **look, **_CENTRED)

    def _say(self, words: str) -> None:
        self._between.text(0, 0, words, size=9.5, **_CENTRED)

    def _draw_bars(self, P: dict[str, Array], answer: str) -> None:
        """Each model's likeliest letters. The hidden one has a tick."""
        for axes, (name, p) in zip(self._charts, P.items(), strict=True):
            top = np.argsort(-p, kind="stable")[:TOP]
            top = top[p[top] > 0]  # the table gives most letters no probability at all
            places = range(len(top))
            colours = [_RIGHT if LETTERS[k] == answer else GREY for k in top]
            drawing.bars(axes, places, p[top], colours, upright=True)
            texts = [f"{name}: P({LETTERS[k]}) = {p[k]:.2f}" for k in top]
            drawing.tooltips(axes, places, p[top] / 2, texts)
            for x, k in enumerate(top):
                label = f"{answer}✓" if LETTERS[k] == answer else LETTERS[k]
                axes.text(x, p[k] + 0.03, label, ha="center", va="bottom", size=12, gid=name)

    def _note(self) -> str:
        if self.word.strip() and not self._own_word():
            return f"The models know the letters a to z. Type one word of up to {LONGEST} of them."
        if len(self.word.split()) > 1:
            return "The models take one word at a time, so this is your first."
        if self._own_word():
            return "Clear your word to go on with the game." if self.guesses else ""
        if re.search(r"[^a-z\s,]", self.guesses.lower()):
            return "Only the letters a to z count as guesses."
        return ""


_CENTRED: dict[str, Any] = {"ha": "center", "va": "center"}


def _best(P: Array) -> list[str]:
    """The likeliest letter in each row of P, (m, 26)."""
    return [LETTERS[k] for k in P.argmax(axis=1)]


def _window(puzzle: str) -> str:
    """All that a model sees: "gov_rnment" gives "ov_rn", and "t_e" gives "#t_e#"."""
    before, after = f"##{puzzle}##".split("_")
    return f"{before[-2:]}_{after[:2]}"
