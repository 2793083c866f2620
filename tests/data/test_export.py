import csv

import pytest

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
