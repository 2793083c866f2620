"""A student's copy of a course: making it, correcting it, and never losing their work."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from lecture6.cli import main as cli
from lecture6.course import documents
from lecture6.course import source as reading
from lecture6.course.contents import handout
from lecture6.course.copy import Copied, copy_course, deliver
from lecture6.course.manifest import MANIFEST, checksum, read_manifest, typed_checksum
from lecture6.course.source import built_in_files

SAMPLES = Path(__file__).parents[1] / "samples"


def notebook(*cells, ran=False):
    output = [{"output_type": "stream", "name": "stdout", "text": "1"}] if ran else []
    rest = {"cell_type": "code", "metadata": {}, "outputs": output, "execution_count": int(ran)}
    cells = [rest | {"source": cell} for cell in cells]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}).encode()


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_an_update_replaces_only_what_the_student_left_alone(tmp_path):
    copy_course(tmp_path, {"a": b"1", "b": b"1", "c": b"1"})
    (tmp_path / "b").write_bytes(b"mine")
    (tmp_path / "c").unlink()
    (tmp_path / "d").write_bytes(b"mine too")
    for release in (b"2", b"3"):
        copied = copy_course(tmp_path, dict.fromkeys("abcd", release))
        assert (copied.written, copied.beside) == (["a", "c"], {"b": "b_updated", "d": "d_updated"})
    ours = dict.fromkeys(["a", "c", "b_updated", "d_updated"], b"3")
    assert files_in(tmp_path) == ours | {"b": b"mine", "d": b"mine too"}


def test_a_lesson_that_was_only_run_and_saved_gets_its_correction(tmp_path):
    copy_course(tmp_path, {"a.ipynb": notebook("x = 1")})
    saved = notebook(["x = ", "1"], "", ran=True)
    (tmp_path / "a.ipynb").write_bytes(saved)
    assert not copy_course(tmp_path, {"a.ipynb": notebook("x = 1")}).written
    assert files_in(tmp_path) == {"a.ipynb": saved}
    copy_course(tmp_path, {"a.ipynb": notebook("x = 2")})
    assert files_in(tmp_path) == {"a.ipynb": notebook("x = 2")}


def test_a_correction_goes_beside_a_students_work_and_is_announced_once(tmp_path):
    def update(code):
        return copy_course(tmp_path, {"a.ipynb": notebook(code)}).beside

    update("v1")
    (tmp_path / "a.ipynb").write_bytes(notebook("mine"))
    assert update("v1") == {}
    assert [update("v2"), update("v2")] == [{"a.ipynb": "a_updated.ipynb"}, {}]
    (tmp_path / "a_updated.ipynb").write_bytes(notebook("mine again"))
    assert update("v3") == {"a.ipynb": "a_updated_2.ipynb"}
    (tmp_path / "a_updated_2.ipynb").unlink()
    assert update("v3") == {}
    kept = {"a.ipynb": notebook("mine"), "a_updated.ipynb": notebook("mine again")}
    assert files_in(tmp_path) == kept


def test_a_dropped_lesson_goes_only_if_nothing_was_typed_in_it(tmp_path):
    copy_course(tmp_path, dict.fromkeys("abc", b"1"))
    (tmp_path / "b").write_bytes(b"mine")
    assert copy_course(tmp_path, {"c": b"1"}).removed == ["a"]
    assert files_in(tmp_path) == {"b": b"mine", "c": b"1"}


@pytest.mark.parametrize("version", [1, 2])
def test_stored_records_are_read(tmp_path, version):
    shutil.copy(SAMPLES / f"course-record-{version}.json", tmp_path / MANIFEST)
    (tmp_path / "a.ipynb").write_bytes(b"abc")
    assert copy_course(tmp_path, {"a.ipynb": b"new"}).written == ["a.ipynb"]


def test_a_released_lesson_that_was_run_and_saved_is_corrected(tmp_path):
    released = (SAMPLES / "lesson-0-as-released.json").read_bytes()
    record = {"version": 1, "files": {"00_start_here.ipynb": checksum(released)}}
    (tmp_path / MANIFEST).write_text(json.dumps(record), encoding="utf-8")
    saved = json.loads(released)
    saved["cells"][2]["execution_count"] = 99
    (tmp_path / "00_start_here.ipynb").write_text(json.dumps(saved), encoding="utf-8")
    assert read_manifest(tmp_path).typed == {"00_start_here.ipynb": typed_checksum(released)}
    assert copy_course(tmp_path, {"00_start_here.ipynb": b"new"}).written == ["00_start_here.ipynb"]


@pytest.mark.parametrize("record", ["", "[]", '{"version": 1, "files": 3}'])
def test_with_a_damaged_record_nothing_is_overwritten(tmp_path, record):
    copy_course(tmp_path, {"a": b"1"})
    (tmp_path / MANIFEST).write_text(record, encoding="utf-8")
    copy_course(tmp_path, {"a": b"2"})
    assert files_in(tmp_path) == {"a": b"1", "a_updated": b"2"}


def test_a_locked_file_stops_nothing_else_and_an_unchanged_one_is_not_written(
    tmp_path, monkeypatch
):
    copy_course(tmp_path, {"a": b"1", "b": b"1"})
    replace = Path.replace

    def locked(partial, path):
        if path.name in (MANIFEST, "a"):
            raise PermissionError(13, "in use")
        replace(partial, path)

    monkeypatch.setattr(Path, "replace", locked)
    assert not copy_course(tmp_path, {"a": b"1", "b": b"1"}).failed
    copied = copy_course(tmp_path, {"a": b"2", "b": b"2"})
    assert (copied.written, list(copied.failed)) == (["b"], ["a", MANIFEST])
    monkeypatch.undo()
    assert not copy_course(tmp_path, {"a": b"2", "b": b"2"}).beside
    assert files_in(tmp_path) == {"a": b"2", "b": b"2"}


def test_a_killed_copys_partial_files_are_cleared(tmp_path):
    for name in (".a.123.part", f".{MANIFEST}.4.part", "film.part"):
        (tmp_path / name).write_bytes(b"half")
    copy_course(tmp_path, {"a": b"1"})
    assert sorted(files_in(tmp_path)) == ["a", "film.part"]


def test_init_copies_the_lessons_and_no_solution(tmp_path, capsys):
    folder = tmp_path / "mon cours é"
    cli.main(["init", str(folder)])
    assert files_in(folder).keys() == built_in_files().keys()
    homework = [path.read_text("utf-8") for path in folder.glob("homework/*.ipynb")]
    assert len(homework) >= 3
    assert not any("BEGIN SOLUTION" in text or "BEGIN HIDDEN" in text for text in homework)
    (folder / "01_sigmoid.ipynb").write_text("mine", encoding="utf-8")
    cli.main(["init", str(folder)])
    assert capsys.readouterr().out.endswith("(0 files written).\n")
    with pytest.raises(SystemExit, match="is a file; expected a folder"):
        cli.main(["init", str(folder / "01_sigmoid.ipynb")])


def test_an_instructors_folder_is_left_as_they_cut_it(tmp_path):
    cli.main(["new", str(tmp_path)])
    (tmp_path / "01_sigmoid.ipynb").unlink()
    before = files_in(tmp_path)
    deliver(tmp_path)
    for arguments in (["new"], ["init", "--from", "elsewhere"]):
        with pytest.raises(SystemExit, match="Name a"):
            cli.main([*arguments, str(tmp_path)])
    assert files_in(tmp_path) == before


def test_a_grading_folder_can_be_the_course_and_keeps_its_own_folders_back(tmp_path):
    names = "a.ipynb nbgrader_config.py source/hw1/a.ipynb feedback/ann/a.ipynb Private/a.ipynb"
    for name in [*names.split(), ".ipynb_checkpoints/a.ipynb", "v/pyvenv.cfg", "v/lib/a.ipynb"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(notebook("1"))
    assert list(handout(str(tmp_path)).files) == ["a.ipynb"]
    assert list(handout(zipped(tmp_path / "c.zip", files_in(tmp_path))).files) == ["a.ipynb"]


def test_new_finishes_when_it_is_run_again_after_a_full_disk(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        fill_disk_after(15, patch)
        with pytest.raises(SystemExit, match="No space left"):
            cli.main(["new", str(tmp_path)])
    assert len(files_in(tmp_path)) == 15 and files_in(tmp_path).items() < built_in_files().items()
    cli.main(["new", str(tmp_path)])
    assert files_in(tmp_path) == built_in_files() and read_manifest(tmp_path).source == "."


def fill_disk_after(files, patch):
    room = iter(range(files))

    def fsync(_):
        if next(room, None) is None:
            raise OSError(28, "No space left on device")

    patch.setattr("os.fsync", fsync)


def test_work_follows_a_course_that_an_earlier_release_took_out_of_its_folder(tmp_path):
    """That release stripped week1/ from a zip that held nothing else."""
    first = {"a.ipynb": notebook("v1"), "data.csv": b"1", "b.ipynb": notebook("b")}
    copy_course(tmp_path, first)
    (tmp_path / "a.ipynb").write_bytes(notebook("mine"))
    copy_course(tmp_path, first := first | {"a.ipynb": notebook("v2")})
    (tmp_path / "a_updated.ipynb").write_bytes(notebook("mine too"))
    course = {f"week1/{n}": c for n, c in first.items()} | {"week0/a.ipynb": notebook("other")}
    copied = copy_course(tmp_path, course)
    assert (copied.written, copied.beside, copied.removed) == (["week0/a.ipynb"], {}, [])
    mine = {"week1/a.ipynb": notebook("mine"), "week1/a_updated.ipynb": notebook("mine too")}
    assert files_in(tmp_path) == course | mine
    assert copy_course(tmp_path, course) == Copied()


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return str(path)


def test_a_zip_made_by_a_file_manager_gives_the_same_course(tmp_path):
    files = {"course/a.ipynb": notebook("1"), "__MACOSX/course/._a": b"", "course/.DS_Store": b""}
    assert handout(zipped(tmp_path / "c.zip", files)).files == {"a.ipynb": notebook("1")}


@pytest.mark.parametrize("name", ["../a.ipynb", "/a.ipynb", "b\\..\\..\\a.ipynb", "C:a.ipynb"])
def test_a_zip_cannot_write_outside_the_folder(tmp_path, name):
    with pytest.raises(ValueError, match="leads out of the folder"):
        deliver(tmp_path / "copy", zipped(tmp_path / "c.zip", {name: notebook("1")}))
    assert list(files_in(tmp_path)) == ["c.zip"]


def test_a_source_that_is_no_course_is_named(tmp_path, monkeypatch):
    (tmp_path / "cut.zip").write_bytes(b"PK\3\4")
    damaged = zipped(tmp_path / "damaged.zip", {"a.ipynb": b"{"})
    for source, message in [
        (tmp_path / "missing", "no course at"),
        (tmp_path / "cut.zip", "cannot be read as a zip"),
        (tmp_path, "holds no notebook"),
        (damaged, "a.ipynb cannot be handed out"),
    ]:
        with pytest.raises(ValueError, match=message):
            handout(str(source))
    monkeypatch.setattr(reading, "MOST_BYTES", 10)
    with pytest.raises(ValueError, match="the most for a course"):
        handout(damaged)


def test_a_small_zip_that_unpacks_to_too_much_is_not_called_damaged(tmp_path, monkeypatch):
    course = zipped(tmp_path / "c.zip", {"a.ipynb": notebook("1"), "zeros": bytes(2**21)})
    monkeypatch.setattr(documents, "MOST_BYTES", 2**20)
    with pytest.raises(ValueError, match=r"more than 1 MB, .* Zip it again without its large"):
        handout(course)
