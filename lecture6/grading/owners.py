"""Whose a notebook is, and which id their numbers are drawn from."""

import json
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from lecture6.grading.canvas import Gradebook, Student, plain, words
from lecture6.grading.uploads import Upload, upload

# Beside a submission: the name that each notebook came under, and the id for the marker to use.
COLLECTED, SIGNED_AS = "collected.json", "signed_as.txt"
_EXAMPLE = "example"  # the source notebooks' signature, whose answers the docs give away
_LOGIN = re.compile(r"[\w@.+'-]+")


class Owner(NamedTuple):
    """A student's `folder` in submitted/, and their row of the roster.

    `only_signed` says that nothing but the signature shows the notebook to be theirs.
    """

    folder: str
    student: Student | None = None
    only_signed: bool = False


def owner(name: str, folder: str, signed: str, roster: Gradebook | None) -> Owner:
    """Whose the file `name` is, by Canvas's or Moodle's word, its `folder`, signature or name."""
    sent, stem = upload(name), Path(name).stem
    only_signed = False
    if sent:
        said = sent.user
    elif folder:
        said = folder
    elif signed and not (roster and roster.find(stem)):
        said, only_signed = signed.casefold(), not words(signed) <= words(stem)
    else:
        said = stem.casefold()
    if roster and not (sent and sent.anonymous):
        by_id = sent and sent.canvas_id
        student = roster.with_user_id(said) if by_id else roster.find(sent.name if sent else said)
        if student is None:
            raise ValueError(f"{said} is not on the roster. Export the gradebook again.")
        return Owner(_as_folder(student.login), student, only_signed)
    return Owner(_as_folder(said), None, only_signed)


def numbers_for(
    who: Owner, sent: Upload | None, signed: str, roster: Gradebook | None, uploads: list[Upload]
) -> str:
    """The signature if it may be their own, and otherwise the id that they should have used."""
    if who.student and roster:
        of_group = is_partner(roster.find(signed), who.student, sent, uploads)
        return signed if who.student.has_id(signed) or of_group else who.student.login
    # With no roster, only a folder that is named as a login is can contradict a signature.
    trusted = sent or not _LOGIN.fullmatch(who.folder)
    return signed if trusted and plain(signed) not in ("", _EXAMPLE) else who.folder


def is_group(sent: Upload | None, student: Student) -> bool:
    """Canvas names a group's upload for the group, with the user id of one of its members."""
    if not (sent and sent.canvas_id and sent.name):
        return False
    own = "|".join(words(student.name))  # of these Canvas makes a student's, as in doejane
    return not re.fullmatch(f"({own})+", "".join(words(sent.name)))


def is_partner(
    signer: Student | None, student: Student, sent: Upload | None, uploads: list[Upload]
) -> bool:
    """Whether the two may be in one group, given the whole class's `uploads`.

    If a group's members are graded one by one, each has a copy, under the same file id.
    """
    if not (signer and sent):
        return False
    has_a_copy = any((u.user, u.file) == (signer.user_id, sent.file) for u in uploads)
    return has_a_copy or is_group(sent, student)


def student_of(submission: Path, roster: Gradebook) -> Student | None:
    """The row of the roster that submitted/ID/HOMEWORK belongs to."""
    sent = next(iter(uploads_in(submission)), Upload(""))
    if sent.canvas_id:
        return roster.with_user_id(sent.canvas_id)
    return roster.find(submission.parent.name) or roster.find(sent.name)


def absent(submissions: list[Path], roster: Gradebook) -> tuple[list[Student], bool]:
    """Who has no submission, and whether they may yet have handed in with a group."""
    present = {s.user_id: (s, path) for path in submissions if (s := student_of(path, roster))}
    groups = any(is_group(sent, s) for s, path in present.values() for sent in uploads_in(path))
    return [student for student in roster.students if student.user_id not in present], groups


def collected_as(submission: Path) -> dict[str, str]:
    """For each notebook in submitted/ID/HOMEWORK, the name that it was handed in under."""
    path = submission / COLLECTED
    return dict(json.loads(path.read_bytes())["names"]) if path.exists() else {}


def uploads_in(*submissions: Path) -> list[Upload]:
    """What Canvas or Moodle said of the notebooks in each submitted/ID/HOMEWORK."""
    names = [name for path in submissions for name in collected_as(path).values()]
    return [sent for name in names if (sent := upload(name))]


def signed_as(submission: Path) -> str:
    """The id that a submission's numbers are drawn from, if that is not its folder's name."""
    path = submission / SIGNED_AS
    return path.read_text("utf-8") if path.exists() else ""


def _as_folder(said: str) -> str:
    if not re.fullmatch(r"\w[\w@.,+'’() -]{0,119}", folder := unicodedata.normalize("NFC", said)):
        raise ValueError(f"{said!r} cannot be its student's id. Put it in a folder named for them.")
    return folder
