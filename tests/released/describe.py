"""What a release offers, as plain data. To pin a new release, run this in its checkout:

python -m tests.released.describe tests/samples/released/COMMIT
"""

import hashlib
import inspect
import json
import pkgutil
import re
import sys
from importlib import import_module
from pathlib import Path

import lecture6
from lecture6 import authoring, datasets, explore
from tests.homework.questions import QUESTIONS, as_graded

# The modules that lessons and homework may import from. Of their names, a release promises
# those that its README, docs and notebooks show.
PATHS = """classifiers.letter_table
activations losses metrics sgd updates classifiers.mlp text.vocabulary data.datasets
data.export data.split data.trained data.word_counts explore.stage.caption explore.stage.controls
explore.stage.drawing explore.stage.explorer explore.stage.theme explore.stage.trainer
homework.kinds homework.marking homework.student""".split()  # noqa: SIM905
# The paths that nbgrader_config.py, a hub's configuration and Jupyter's settings name.
IN_SETTINGS = ["homework.grading:configure", "hub", "saving:pre_save_hook", "connection:Immediate"]
# Shown at a path other than that of the file which defines them.
IMPORTED = ["exercises.kinds:Mistake", "explore.stage.explorer:Pointer"]
# The docs use these words for something other than the function or method of that name.
OTHER_MEANINGS = {"check", "judge", "kind", "size", "weight_decay"}
STUDENTS = [f"student{number}" for number in range(200)]


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def arguments(thing):
    """[name, kind, default] for each argument; the default is None where there is none."""
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return []
    plain = (type(None), bool, int, float, str, tuple)
    return [
        [p.name, p.kind.name, None if p.default is p.empty else _shown(p.default, plain)]
        for p in parameters
    ]


def _shown(default, plain):
    return repr(default) if isinstance(default, plain) else "..."


def shown_code():
    """All the code in the README, the docs and the notebooks: cells, blocks and `spans`."""
    pages = [*Path().glob("*.md"), *Path("docs").glob("*.md")]
    prose, code = [page.read_text("utf-8") for page in pages], []
    for path in Path("notebooks").rglob("*.ipynb"):
        for cell in json.loads(path.read_bytes())["cells"]:
            (code if cell["cell_type"] == "code" else prose).append("".join(cell["source"]))
    marked = r"(?s:```.*?```)|`[^`\n]+`"
    return "\n".join(code + [found for text in prose for found in re.findall(marked, text)])


def public_names():
    code = shown_code()

    def is_shown(name, lead):
        """Whether it follows `lead`, or opens a span, as in `name` and `name(…)`."""
        found = re.search(rf"(?:{lead}){name}\b(?!\?\?)|`{name}[`(]", code)  # ?? only reads it
        return found and name not in OTHER_MEANINGS

    names = [f"lecture6:{name}" for name in lecture6.__all__]
    names += [f"lecture6.authoring:{name}" for name in authoring.__all__]
    names += [f"lecture6.{path}" for path in PATHS + IN_SETTINGS + IMPORTED]
    for path in PATHS:
        source = inspect.getsource(import_module(f"lecture6.{path}"))
        own = re.findall(r"^(?:def |class )([a-zA-Z]\w*)|^([A-Z_]{2,})(?::.*)? = ", source, re.M)
        lead = rf"\b{path.split('.')[-1]}\.|from lecture6\.{path} import .*\b"
        names += [f"lecture6.{path}:{a or b}" for a, b in own if is_shown(a or b, lead)]
    seen = set()  # a class may have two paths
    for name in list(names):
        if inspect.isclass(kind := pkgutil.resolve_name(name)) and kind not in seen:
            seen.add(kind)
            ours = [base for base in kind.__mro__ if base.__module__.startswith("lecture6")]
            members = {member for base in ours for member in vars(base) if member[0] != "_"}
            shown = [m for m in sorted(members) if is_shown(m, r"\.|def ")]
            names += [f"{name}.{m}" for m in shown if _is_method(kind, m)]
    return {name: arguments(pkgutil.resolve_name(name)) for name in names}


def _is_method(kind, member):
    value = inspect.getattr_static(kind, member)
    return inspect.isroutine(value) or isinstance(value, property)


def explorer_arguments(name):
    """The keywords that an explorer takes, with each control's choices or range."""
    kind, found = getattr(explore, name), {}
    for base in reversed(kind.__mro__[:-1]):
        found |= {a: {} for a, how, _ in arguments(base.__init__)[1:] if "VAR" not in how}
        for key, setting in vars(base).items():
            if hasattr(setting, "default") and hasattr(setting, "check"):
                limits = {k: v for k, v in vars(setting).items() if k in ("low", "high", "options")}
                found[key] = json.loads(json.dumps(limits))
    return found


def corpora():
    found = {}
    for split in ("train", "dev", "test"):
        found[f"addresses {split}"] = digest(datasets.addresses(split))
        for load in (datasets.movie_reviews, datasets.address_eras):
            data = load(split)
            tokens = [lecture6.tokenize(text) for text in data.texts]
            found[f"{load.__name__} {split}"] = digest([data.texts, tokens, list(data.labels)])
    return found


def homework_numbers(name):
    """A checksum of the numbers in each student's question, and of its answer."""
    questions = [as_graded(name, student) for student in STUDENTS]
    return digest([[re.findall(r"-?\d*\.?\d+", q.task), f"{q.value:.9f}"] for q in questions])


def notebooks():
    return {
        path.stem: json.loads(path.read_bytes())["cells"]
        for path in sorted(Path("notebooks").glob("[0-9]*.ipynb"))
    }


def exercise_keys():
    """Each shown exercise's right letter and its letters, its value, or None for a function."""
    from lecture6.exercises import exercises

    found, code = {}, shown_code()
    for name, exercise in exercises().items():
        if not re.search(rf"[\"'`]{name}[\"'`]", code):
            continue
        if hasattr(exercise, "options"):
            found[name] = {key: option.mistake for key, option in exercise.options.items()}
        else:
            value = getattr(exercise, "value", None)
            found[name] = json.loads(json.dumps(value, default=lambda array: array.tolist()))
    return found


def pin(folder):
    folder.mkdir(parents=True)
    offered = {
        "names": public_names(),
        "explorers": {name: explorer_arguments(name) for name in explore.__all__},
        "exercises": exercise_keys(),
        "problems": dict.fromkeys(lecture6.problems()),
        "corpora": corpora(),
        "homework": {name: homework_numbers(name) for name in QUESTIONS},
    }
    for part, content in offered.items():
        rows = (f"{json.dumps(k)}: {json.dumps(v, ensure_ascii=False)}" for k, v in content.items())
        (folder / f"{part}.json").write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")
    code = {
        name: ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        for name, cells in notebooks().items()
    }
    (folder / "notebooks.json").write_text(json.dumps(code, indent=0, ensure_ascii=False), "utf-8")
    samples = [p for p in Path("tests/samples").rglob("*.*") if "released" not in p.parts]
    sums = {p.as_posix(): hashlib.sha256(p.read_bytes()).hexdigest()[:16] for p in sorted(samples)}
    (folder / "samples.json").write_text(json.dumps(sums, indent=0), "utf-8")


if __name__ == "__main__":
    pin(Path(sys.argv[1]))
