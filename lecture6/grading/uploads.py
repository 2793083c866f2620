"""The names that Canvas and Moodle give to what students upload."""

import re
from typing import NamedTuple

# As in Canvas's content_zipper.rb: a name, LATE if it is, the user's id, the file's id, its name.
_CANVAS = re.compile(r"(?P<name>.*?)_(?P<late>LATE_)?(?P<user>[1-9]\d*)_(?P<file>[1-9]\d*)_.")
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<user>anon_(?!\d+_)[^\W_]{5})_(?P<file>\d+)_.")
_MOODLE = re.compile(r"(?P<name>.+?)_\d+_assignsubmission_file_?")
_DATE = re.compile(
    r"((19|20)\d\d_\d\d?|\d\d?_\d\d?_(19|20)?\d\d|20\d\d[01]\d[0-3]\d_[0-2]\d{3}(\d\d)?)(?!\d)"
)


class Upload(NamedTuple):
    """Who uploaded a file. Canvas's `file` ids grow with time; Moodle gives none."""

    user: str
    name: str = ""
    file: int = 0
    late: bool = False

    @property
    def anonymous(self) -> bool:
        """Whether Canvas is hiding the user from those who grade."""
        return self.user.startswith("anon_")

    @property
    def canvas_id(self) -> str:
        """The user's ID in Canvas's gradebook, if the name gave it."""
        return self.user if self.user.isdigit() else ""


def upload(path: str) -> Upload | None:
    """What a file's name says, or that of a folder that it lies in. Slashes part the folders."""
    for depth, part in enumerate(path.split("/")):
        if found := _MOODLE.match(part):
            return Upload(found[0], found["name"])
        found = _ANONYMOUS.match(part) or _CANVAS.match(part)
        if not found or _DATE.match(part, found.start("user")):
            continue
        if depth == 0 or len(found["file"]) > 2:  # ana/hw_1_2_final.ipynb is Ana's own name for it
            name = found.groupdict().get("name", "")
            return Upload(found["user"], name, int(found["file"]), bool(found["late"]))
    return None
