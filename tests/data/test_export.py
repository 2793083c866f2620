import csv
import os

import pytest

from lecture6 import read_labelled
from lecture6.data.export import write_csv


def cells(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize(
    "text", ["=1+1", "+A1", "-so dull", "@anna", " =1", "\tx", "007", "3/5", "1e5", "March 5"]
)
def test_what_a_spreadsheet_would_change_is_marked_as_text(tmp_path, text):
    assert cells(write_csv(tmp_path / "a.csv", [text], [[text]])) == [["'" + text]] * 2


def test_everything_else_is_unchanged(tmp_path):
    row = ['é, "好"\nand;=1', "1", "-1", "5 stars", "", -0.5]
    path = write_csv(tmp_path / "new folder" / "a.csv", list("abcdef"), [row])
    assert cells(path)[1] == list(map(str, row))
    assert path.read_bytes().startswith(b'\xef\xbb\xbf"a"')


def test_overwrites_only_when_asked(tmp_path):
    path = write_csv(tmp_path / "a.csv", ["old"], [])
    with pytest.raises(FileExistsError, match="overwrite=True"):
        write_csv(path, ["new"], [])
    with pytest.raises(ZeroDivisionError):
        write_csv(path, ["new"], ([1 / n] for n in (1, 0)), overwrite=True)
    assert cells(path) == [["old"]]
    assert cells(write_csv(path, ["new"], [], overwrite=True)) == [["new"]]


@pytest.mark.parametrize("text", ["3.5", "4", "-0.25", "0", "10.01", "2 marks", "decent 10"])
def test_what_a_spreadsheet_would_show_as_written_is_left_alone(tmp_path, text):
    assert cells(write_csv(tmp_path / "a.csv", [text], [])) == [[text]]


@pytest.mark.parametrize("text", ["3.50", ".5", "+3.5", "-0", "03.5", "0.123456789012", "1" * 12])
def test_a_number_that_would_be_respelt_is_marked(tmp_path, text):
    assert cells(write_csv(tmp_path / "a.csv", [text], [])) == [["'" + text]]


def test_a_full_disk_leaves_the_old_file(tmp_path):
    resource = pytest.importorskip("resource")
    path = write_csv(tmp_path / "a.csv", ["old"], [])
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        for target in (path, tmp_path / "b.csv"):
            with pytest.raises(OSError, match=f"nothing was changed.*{target.name}"):
                write_csv(target, ["new"], [["x" * 200_000]], overwrite=True)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert cells(path) == [["old"]]
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes, and links need rights")
def test_overwriting_keeps_the_mode_and_follows_a_link(tmp_path):
    path = write_csv(tmp_path / "a.csv", ["old"], [])
    path.chmod(0o600)
    (tmp_path / "link.csv").symlink_to(path)
    write_csv(tmp_path / "link.csv", ["new"], [], overwrite=True)
    assert (cells(path), path.stat().st_mode & 0o777) == ([["new"]], 0o600)


def test_what_was_written_is_read_back_as_it_was(tmp_path):
    texts = ["=1+1", "@anna hello", "-so dull", "007", "'007", "''@x", "'tis fine", "'4"]
    labels = ["+1", "-1"] * 4
    path = write_csv(tmp_path / "a.csv", ["text", "label"], zip(texts, labels, strict=True))
    data = read_labelled(path)
    assert (data.texts, data.labels) == (texts, labels)
    path.write_text("text,label\n" + "'@anna' she said,a\nhello,b\n" * 2, "utf-8")  # not ours
    assert read_labelled(path).texts[0] == "'@anna' she said"
