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


def numbers_for(who: Owner, name: str, signed: str, roster: Gradebook | None) -> str:
    """The signature if it may be their own, and otherwise the id that they should have used."""
    sent = upload(name)
    if who.student and roster:
        of_group = is_group(sent, who.student) and roster.find(signed)
        return signed if who.student.has_id(signed) or of_group else who.student.login
    # With no roster, only a folder that is named as a login is can contradict a signature.
    trusted = sent or not _LOGIN.fullmatch(who.folder)
    return signed if trusted and plain(signed) not in ("", _EXAMPLE) else who.folder


def is_group(sent: Upload | None, student: Student) -> bool:
    """Canvas names a group's upload for the group, with the user id of one of its members."""
    if not (sent and sent.canvas_id and sent.name):
        return False
    own = [word for word in words(student.name) if len(word) > 1]
    return bool(own) and not any(word in "".join(words(sent.name)) for word in own)


def collected_as(submission: Path) -> dict[str, str]:
    """For each notebook in submitted/ID/HOMEWORK, the name that it was handed in under."""
    path = submission / COLLECTED
    return dict(json.loads(path.read_bytes())["names"]) if path.exists() else {}


def uploads_in(submission: Path) -> list[Upload]:
    """What Canvas or Moodle said of the notebooks in submitted/ID/HOMEWORK."""
    return [sent for name in collected_as(submission).values() if (sent := upload(name))]


def signed_as(submission: Path) -> str:
    """The id that a submission's numbers are drawn from, if that is not its folder's name."""
    path = submission / SIGNED_AS
    return path.read_text("utf-8") if path.exists() else ""


def _as_folder(said: str) -> str:
    if not re.fullmatch(r"\w[\w@.,+'’() -]{0,119}", folder := unicodedata.normalize("NFC", said)):
        raise ValueError(f"{said!r} cannot be its student's id. Put it in a folder named for them.")
    return folder
