"""Putting what students handed in where nbgrader looks for it: submitted/ID/HOMEWORK/."""

import json
from collections import defaultdict
from itertools import count, takewhile
from pathlib import Path

from lecture6._support.writing import write_whole
from lecture6.data.export import write_csv
from lecture6.grading import owners
from lecture6.grading.canvas import Gradebook, plain
from lecture6.grading.owners import Owner
from lecture6.grading.scores import database
from lecture6.grading.submissions import Handed, answered, read_files, recognised, work
from lecture6.grading.summary import grouped, report
from lecture6.grading.uploads import upload

_NOBODYS = {"homework", "lecture6-course", "submissions"}  # folders that name no student


def collect(folder: Path, homework: str, handed: Path, roster: Gradebook | None) -> list[str]:
    """Place every notebook that can be placed, and say what was done."""
    refused, lines, placed = list[str](), list[str](), set[str]()
    notebooks = recognised(folder, homework, read_files(handed, refused), refused)
    claims = _by_owner(folder, homework, notebooks, roster, refused)
    uploads = owners.uploads_in(*folder.glob(f"submitted/*/{homework}/"))
    uploads += [sent for notebook in notebooks if (sent := upload(notebook.name))]
    for (name, _), theirs in sorted(claims.items()):
        if not (chosen := _choose(name, list(theirs), lines, refused)):
            continue
        who = theirs[chosen]
        if why := _why_not_replace(folder, who, chosen):
            lines.append(f"{name}: {why}")
            continue
        numbers = owners.numbers_for(who, upload(chosen.name), chosen.signed, roster, uploads)
        lines += place(folder, name, chosen, numbers)
        placed.add(name)
    lines += _about_the_class(folder, homework, roster)
    exceptions = [*(roster.warnings if roster else []), *grouped(lines), *refused]
    return report([f"{len(placed)} collected. Next: nbgrader autograde {homework}"], exceptions)


def place(folder: Path, student: str, notebook: Handed, numbers: str = "") -> list[str]:
    """Write one submission, to be marked on the `numbers` for that id, or for `student`."""
    numbers, lines = numbers or student, []
    target = _target(folder, student, notebook)
    submission = target.parent
    signed_as = "" if numbers.casefold() == student.casefold() else numbers
    same = target.exists() and work(target.read_bytes()) == work(notebook.content)
    if target.exists() and (not same or signed_as != owners.signed_as(submission)):
        _set_aside(folder, target, with_marks=not same)
        what = "has other numbers now" if same else "replaces an earlier submission"
        kept = "Marks given by hand stay" if same else "That is in replaced/, with its marks"
        lines.append(f"{student}: {what}, so grade it again. {kept}.")
    if signed_as:
        write_whole(submission / owners.SIGNED_AS, signed_as.encode())
    else:
        (submission / owners.SIGNED_AS).unlink(missing_ok=True)
    if not same:
        write_whole(target, notebook.content)
    names = owners.collected_as(submission) | {target.name: notebook.name}
    write_whole(submission / owners.COLLECTED, json.dumps({"version": 1, "names": names}).encode())

    if (sent := upload(notebook.name)) and sent.late:
        lines.append(f"{student}: Canvas says that it was late.")
    if not notebook.signed and b"marker.sign(" in notebook.source.read_bytes():
        lines.append(f"{student}: did not sign it, so may not have seen their own numbers.")
    if notebook.signed and plain(notebook.signed) != plain(numbers):
        lines.append(f"{student}: signed it {notebook.signed!r}, but is marked as {numbers!r}.")
    return lines


def _target(folder: Path, student: str, notebook: Handed) -> Path:
    return folder / "submitted" / student / notebook.source.parent.name / notebook.source.name


def _by_owner(
    folder: Path,
    homework: str,
    notebooks: list[Handed],
    roster: Gradebook | None,
    refused: list[str],
) -> dict[tuple[str, Path], dict[Handed, Owner]]:
    """The notebooks that claim each student's folder, for each notebook of the homework."""
    # A Canvas user keeps their folder, though a roster or a lifted anonymity now names them anew.
    earlier = {
        sent.canvas_id or sent.file or sent.user: path.parent.name
        for path in folder.glob(f"submitted/*/{homework}/")
        for sent in owners.uploads_in(path)
    }
    nobodys = {homework, *_NOBODYS}
    paths = [[f for f in n.name.split("/")[:-1] if f not in nobodys] for n in notebooks]
    round_all = takewhile(lambda names: len({*names}) == 1 < len(names), zip(*paths, strict=False))
    shared = len(list(round_all))  # the folders that hold the whole class
    found: dict[tuple[str, Path], dict[Handed, Owner]] = defaultdict(dict)
    for notebook, path in zip(notebooks, paths, strict=True):
        inner = path[-1] if path[shared:] else ""
        try:
            who = owners.owner(notebook.name, inner, notebook.signed, roster)
            if who.folder == notebook.source.stem.casefold():
                raise ValueError("Nothing says whose it is. Put it in a folder named for them.")
        except ValueError as error:
            refused.append(f"Not placed: {notebook.name}. {error}")
            continue
        if sent := upload(notebook.name):
            known = earlier.get(sent.user) or earlier.get(sent.file)
            known = known or ("" if roster else _unrecorded(folder, notebook))
            who = who._replace(folder=known or who.folder)
        found[who.folder, notebook.source][notebook] = who
    return found


def _unrecorded(folder: Path, notebook: Handed) -> str:
    """Its signature, if this very work lies in that folder with no word of who uploaded it."""
    name = notebook.signed.casefold()
    if name not in {path.name for path in folder.glob("submitted/*")}:
        return ""
    target = _target(folder, name, notebook)
    there = target.exists() and target.read_bytes() == notebook.content
    return name if there and not owners.uploads_in(target.parent) else ""


def _choose(
    student: str, theirs: list[Handed], lines: list[str], refused: list[str]
) -> Handed | None:
    """Of several notebooks, the one with most answers and then the last, if one user sent all."""
    sent = {notebook: upload(notebook.name) for notebook in theirs}
    order = {n: (answered(n.content, n.source), s.file if s else 0) for n, s in sent.items()}
    best = max(theirs, key=order.__getitem__)
    if len({notebook.content for notebook in theirs}) == 1:
        return best
    names = " and ".join(notebook.name for notebook in theirs)
    users = {s and (s.user, s.name) for s in sent.values()}
    rival = max(order[notebook] for notebook in theirs if notebook.content != best.content)
    one_user, only_answered = len(users) == 1 and None not in users, rival[0] == 0 < order[best][0]
    if only_answered or (one_user and rival < order[best]):
        lines.append(f"{student}: handed in {names}, of which {best.name} was taken.")
        return best
    refused.append(f"Not placed: {names}. All claim to be {student}'s; remove all but one.")
    return None


def _why_not_replace(folder: Path, who: Owner, notebook: Handed) -> str:
    """Why the submission that is already in place should stay, or "" if it should not."""
    target, offered = _target(folder, who.folder, notebook), work(notebook.content)
    if not target.exists() or work(present := target.read_bytes()) == offered:
        return ""
    name = owners.collected_as(target.parent).get(target.name, "")
    old, new = upload(name), upload(notebook.name)
    if old and new and old.canvas_id and new.canvas_id not in ("", old.canvas_id):
        return f"this folder holds another user's {name}. Rename it, and collect again."
    # A starter that has been corrected since can pass for an answer, so blank is not quite 0.
    if 3 * answered(notebook.content, notebook.source) < answered(present, notebook.source):
        return "this notebook is blank or nearly so, and the one collected before stays."
    if old and new and old.file and new.file and old.file != new.file:
        is_older = new.file < old.file
    else:
        kept = folder.glob(f"replaced/{who.folder}/{target.parent.name}-*/*.ipynb")
        is_older = any(work(path.read_bytes()) == offered for path in kept)
    if is_older:
        return "a later submission was collected before, and stays."
    if who.only_signed and name and Path(name).name != Path(notebook.name).name:
        advice = "If it is theirs, put it in a folder named for them."
        return (
            f"{name} stays, since only its signature says that {notebook.name} is theirs. {advice}"
        )
    return ""


def _set_aside(folder: Path, target: Path, with_marks: bool) -> None:
    """Copy a submission to replaced/, and move its grading there, so that it is graded again."""
    student, homework = target.parts[-3:-1]
    names = (folder / "replaced" / student / f"{homework}-{n}" for n in count(1))
    kept = next(name for name in names if not any(name.glob("*")))
    write_whole(kept / target.name, target.read_bytes())
    if with_marks and (folder / "gradebook.db").exists():
        _move_marks(folder, target, kept / "marks.csv")
    for stage in ("autograded", "feedback"):
        if (done := folder / stage / student / homework).exists():
            done.rename(kept / stage)


def _move_marks(folder: Path, target: Path, path: Path) -> None:
    """nbgrader would keep the marks and comments given by hand, and apply them to the new work."""
    student, homework = target.parts[-3:-1]
    with database(folder) as gradebook:
        for notebook in gradebook.notebook_submissions(target.stem, homework):
            if notebook.student.id != student:
                continue
            said = {comment.name: comment.manual_comment for comment in notebook.comments}
            rows = [
                [g.name, g.auto_score, g.manual_score, g.extra_credit, said.pop(g.name, None)]
                for g in notebook.grades
            ]
            rows += [[name, None, None, None, text] for name, text in said.items() if text]
            write_csv(path, ["cell", "auto_score", "manual_score", "extra_credit", "comment"], rows)
            for grade in notebook.grades:
                grade.auto_score = grade.manual_score = grade.extra_credit = None
                grade.needs_manual_grade = True
            for comment in notebook.comments:
                comment.manual_comment = None
            gradebook.db.commit()


def _about_the_class(folder: Path, homework: str, roster: Gradebook | None) -> list[str]:
    """Who has handed in nothing or, with no roster to settle it, who shares a signature."""
    submissions = sorted(folder.glob(f"submitted/*/{homework}/"))
    if roster:
        if any(sent.anonymous for sent in owners.uploads_in(*submissions)):
            return []
        absent, groups = owners.absent(submissions, roster)
        unless = ", unless by their group" if groups else ""
        return [f"{student.login}: nothing was handed in{unless}." for student in absent]
    ids = {
        path.parent.name: plain(owners.signed_as(path) or path.parent.name) for path in submissions
    }
    return [
        f"{name}: all signed as {own!r}. With --roster, each gets their own numbers."
        for name, own in ids.items()
        if list(ids.values()).count(own) > 1
    ]
