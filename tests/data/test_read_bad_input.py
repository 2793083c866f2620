"""What the readers refuse, and what they say."""

import gzip
import io
import random
import tracemalloc
import zipfile

import pytest

from lecture6 import read_corpus, read_labelled
from lecture6.data.reading.limits import MOST

CSV = b"text,label\nfine,a\npoor,b\ngood,a\nweak,b\n"


def zipped(name, content=b"x"):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def table(labels):
    return ("text,label\n" + "".join(f"text {i},{y}\n" for i, y in enumerate(labels))).encode()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "upload"


NOT_TEXT = {
    "PDF": b"%PDF-1.7\n",
    "image": b"\x89PNG\r\n\x1a\n",
    r"\.xls or": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504),
    "web page": b"<!DOCTYPE html>\n<html><p>Warm, funny</p></html>\n",
    "rich text": rb"{\rtf1\ansi Warm, funny}",
    "Parquet": b"PAR1\x15\x04",
    "office document": zipped("ppt/presentation.xml"),
    "Word": zipped("word/document.xml"),
    "unpacked first": zipped("data.csv"),
    "empty": b"\xef\xbb\xbf \n",
    "damaged gzip": gzip.compress(CSV)[:-12],
    "binary": random.Random(0).randbytes(2000),
}
NOT_LABELLED = {
    "one class, 'a'": table("aAaa"),
    "one class, 'pos'": b"review,sentiment,year\naa,pos,1\nbb,pos,1\ncc,pos,2\ndd,pos,2\n",
    "like an id": table(range(50)),
    "1,001 classes": table([*range(1001)] * 2),
    "table is empty": b"text,label\n",
    "read_corpus": b"The sun rose.\nThe birds sang.\nA dog barked.\nA cat slept.\n",
    "Line 2 has 2 labels": b"__label__a x\n__label__a __label__b y\n",
    "JSON is broken.*line 1": b'[{"text": "a", "label": ',
    "nested too deeply": b"[" * 100_000,
    "damaged workbook": zipped("xl/workbook.xml"),
    "no column of labels": b"id,text,n\n1,aa,5\n2,bb,6\n3,cc,7\n4,dd,8\n",
}


@pytest.mark.parametrize("reader", [read_labelled, read_corpus])
@pytest.mark.parametrize("cause", NOT_TEXT)
def test_not_text(path, reader, cause):
    path.write_bytes(NOT_TEXT[cause])
    with pytest.raises(ValueError, match=f"Cannot read upload.*{cause}"):
        reader(path)


@pytest.mark.parametrize("cause", NOT_LABELLED)
def test_not_labelled_text(path, cause):
    path.write_bytes(NOT_LABELLED[cause])
    with pytest.raises(ValueError, match=cause):
        read_labelled(path)


@pytest.mark.parametrize("reader", [read_labelled, read_corpus])
def test_bad_paths(path, reader):
    with pytest.raises(FileNotFoundError, match=r"no file or folder at .*upload"):
        reader(path)
    with pytest.raises(ValueError, match="path was None"):
        reader(None)
    with pytest.raises(ValueError, match="folder is empty"):
        reader(path.parent)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"label": "mood"}, "label was 'mood'; expected one of 'text', 'label'"),
        ({"text": 2}, "position from 0 to 1"),
        ({"text": 1, "label": "label"}, "both column 'label'"),
        ({"header": 0}, "header was 0"),
        ({"encoding": "klingon"}, "encoding was 'klingon'"),
        ({"sheet": "A"}, "only a workbook"),
        ({"delimiter": "::"}, "delimiter was .::.; expected one character"),
        ({"delimiter": "@"}, "not in it"),
        ({"quote": True}, "quote was True"),
        ({"quote": ",", "delimiter": ","}, "both"),
    ],
)
def test_bad_arguments(path, options, message):
    path.write_bytes(CSV)
    with pytest.raises(ValueError, match=message):
        read_labelled(path, **options)


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda x: zipped("xl/workbook.xml", x)])
def test_too_large_is_refused_before_it_is_unpacked(path, monkeypatch, pack):
    import openpyxl  # noqa: F401, so that its import is not counted

    monkeypatch.setitem(MOST, "bytes", 1_000_000)
    path.write_bytes(pack(b"a" * 20_000_000))
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="limit of 1 MB"):
            read_labelled(path)
        assert tracemalloc.get_traced_memory()[1] < 6_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("what", ["rows", "cells", "columns"])
def test_other_limits(path, monkeypatch, what):
    monkeypatch.setitem(MOST, what, 1)
    path.write_bytes(CSV)
    with pytest.raises(ValueError, match=f"limit of 1 {what}"):
        read_labelled(path)


@pytest.mark.parametrize(("what", "most"), [("bytes", 50), ("files", 1)])
def test_a_folder_counts_as_a_whole(tmp_path, monkeypatch, what, most):
    monkeypatch.setitem(MOST, what, most)
    for name in "ab":
        (tmp_path / name).write_bytes(CSV)
    with pytest.raises(ValueError, match="limit of"):
        read_corpus(tmp_path)


@pytest.mark.parametrize("first", ["```json", "// my data"])
def test_a_line_above_json_is_named(tmp_path, first):
    (tmp_path / "a.json").write_text(first + '\n[\n["fine", "a"], ["poor", "b"]\n]', "utf-8")
    with pytest.raises(ValueError, match=rf"JSON is broken on line 1, near '{first}"):
        read_labelled(tmp_path / "a.json")


def test_a_comma_after_the_last_row_is_shown(tmp_path):
    (tmp_path / "a.json").write_text('[\n["fine", "a"],\n["poor", "b"],\n]', "utf-8")
    with pytest.raises(ValueError, match=r"""broken on line [34], near '.*"b"\], \]'"""):
        read_labelled(tmp_path / "a.json")
