"""Recognising a guard, such as the ε in log(p + ε), that is large enough to spoil a result.

No list of wrong functions could hold every ε in every place. So the answer is run again with its
small numbers set to 0: if it is then right, they were the mistake.
"""

from types import CodeType, FunctionType
from typing import Any

from lecture6.exercises.common_mistakes import is_extreme
from lecture6.exercises.mistakes import Mistake
from lecture6.exercises.outcomes import Trial, same


def spoilt_by_a_guard(trial: Trial) -> Mistake | None:
    """The mistake, if the answer is right on ordinary inputs once its small numbers are gone."""
    answer, small = trial.answer, []
    if not isinstance(answer, FunctionType):
        return None

    def zeroed(value: Any) -> Any:
        if isinstance(value, CodeType):
            return value.replace(co_consts=tuple(map(zeroed, value.co_consts)))
        if isinstance(value, float) and 0 < value <= 0.01:
            small.append(value)
            return 0.0
        return value

    used = {k: zeroed(v) for k, v in answer.__globals__.items() if k in answer.__code__.co_names}
    code, defaults = zeroed(answer.__code__), tuple(map(zeroed, answer.__defaults__ or ()))
    if not small or not any(name.startswith("log") for name in code.co_names):
        return None
    bare = FunctionType(code, answer.__globals__ | used, None, defaults, answer.__closure__)
    again = Trial(bare, trial.solution, trial.cases)
    changed = any(not same(trial.outcomes[i].value, again.outcomes[i].value) for i in trial.failed)
    if not changed or not all(is_extreme(trial.cases[i]) for i in again.failed):
        return None
    advice = "Arrange the formula so that it needs none." if again.failed else "Take it out."
    harm = f"You guard the logarithm with {max(small):.2g}, which changes the result."
    return Mistake("large_epsilon", f"{harm} {advice}")
