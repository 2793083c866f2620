"""Zips, made and read in memory: nothing in one is ever unpacked onto the disk."""

import io
import zipfile
import zlib
from collections.abc import Collection, Mapping
from pathlib import PureWindowsPath

_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)


def zipped(files: Mapping[str, bytes], programs: Collection[str] = ()) -> bytes:
    """A zip with no dates, so the same files always give the same bytes. `programs` can be run."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (0o100755 if name in programs else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def unzipped(content: bytes, most_bytes: int) -> tuple[dict[str, bytes], dict[str, str]]:
    """Each file by name, and why each of the others could not be read.

    Raises ValueError if this is no zip, and OverflowError if it unpacks to over `most_bytes`.
    """
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except _DAMAGED as error:
        raise ValueError(str(error)) from None
    members = [member for member in archive.infolist() if not member.is_dir()]
    if sum(member.file_size for member in members) > most_bytes:
        raise OverflowError(f"it holds more than {most_bytes >> 20} MB")
    files, faults = {}, {}
    for member in members:
        path = PureWindowsPath(member.filename)  # which knows both kinds of slash, and drives
        try:
            if path.anchor or ".." in path.parts:
                raise RuntimeError("its path leads out of the folder")
            files[path.as_posix()] = archive.read(member)
        except _DAMAGED as error:
            faults[member.filename] = str(error)
    return files, faults
