"""Keeping a report short enough that the few lines that matter are seen."""

from collections import defaultdict
from collections.abc import Iterable

from lecture6._support.wording import some


def grouped(lines: Iterable[str]) -> list[str]:
    """Lines of the form "who: what", with those that say the same thing made one, rarest last."""
    whom: dict[str, list[str]] = defaultdict(list)
    for line in dict.fromkeys(lines):
        who, _, what = line.partition(": ")
        whom[what].append(who)
    return [
        f"{some(who, 40)}: {what}"
        for what, who in sorted(whom.items(), key=lambda pair: -len(pair[1]))
    ]


def report(routine: list[str], exceptions: list[str]) -> list[str]:
    """The routine, and then the exceptions, which stay on the screen because they come last."""
    return [*routine, "", "To look at:", *exceptions] if exceptions else routine
