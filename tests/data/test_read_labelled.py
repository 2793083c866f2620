"""Files as people save them."""

import csv
import gzip
import io
import json
import os
import random
import re
import subprocess
import sys
import unicodedata
import warnings
import zipfile

import openpyxl
import pandas as pd
import pytest

from lecture6 import datasets, read_labelled

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

ROWS = [
    ("Tight, clever and kind.", "pos"),
    ("Slow; we went home.", "neg"),
    ("The déjà vu is “lovely”.", "pos"),
    ("Loud, long, and empty.", "neg"),
    ("We’d watch it twice.", "pos"),
    ("A cliché from start to end.", "neg"),
]


def lines(pattern, rows=ROWS):
    return "".join(
        pattern.format(t=t, y=y, i=i, odd=i // 3) + "\n" for i, (t, y) in enumerate(rows)
    )


BODY = lines('"{t}",{y}')
CLEAN = "text,label\n" + BODY


def pairs(data):
    return list(zip(data.texts, data.labels, strict=True))


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "mes données.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_labelled(path, **options)

    return read


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


SAME = {
    "BOM before a quoted header": '\ufeff"label","text"\n' + lines('"{y}","{t}"'),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "sep line": "sep=;\nAvis;Humeur\n" + lines('"{t}";{y}'),
    "titles and blank rows": "Our survey\n,\n\n TEXT , Label \n" + lines('"{t}", {y} \n,'),
    "title above unusual names": "Umfrage;\nMeinung;Urteil\n" + lines('"{t}";{y}'),
    "space before quotes": "label, text\n" + lines('{y}, "{t}"'),
    "space after quotes": "text,label\n" + lines('"{t}" ,{y}'),
    "index": ",a,b\n" + lines('{i},"{t}",{y}'),
    "index with no header": lines('{i},"{t}",{y}'),
    "R's row numbers": '"text"\t"label"\n' + lines('"{i}"\t"{t}"\t"{y}"'),
    "pandas' numbered columns": "0,1\n" + BODY,
    "SMS spam": lines("{y}\t{t}"),
    "empty columns": "v1,v2,,,\n" + lines('{y},"{t}",,,'),
    "label first": lines("{y} {t}"),
    "label and colon": lines("{y}: {t}"),
    "fastText": lines("__label__{y} {t}"),
    "fastText, label last": lines("{t} __label__{y}"),
    "survey": "Timestamp,Email,What did you think of the film?,Overall\n"
    + lines('2025/03/0{odd} 9:15:00 AM GMT+1,student.number{i}@example.org,"{t}",{y}'),
    "Qualtrics": 'Q1,Q2\nYour view,Verdict\n"{""ImportId"":1}","{""ImportId"":2}"\n' + BODY,
    "named label among others": "review_id,review,season,film_sentiment\n"
    + lines('{i},"{t}",{odd},{y}'),
    "JSON lists": json.dumps(ROWS),
    "JSON columns": json.dumps({"a": [t for t, _ in ROWS], "b": [y for _, y in ROWS]}),
    "JSON from text to label": json.dumps(dict(ROWS)),
    "JSON rows under a name": json.dumps({"version": 1, "reviews": ROWS}),
    "trees": "".join(
        f"({y} (2 {t.split()[0]}) (3 {' '.join(f'(2 {word})' for word in t.split()[1:])}))\n"
        for t, y in ROWS
    ),
    "nested JSON": json.dumps({"n": 6, "rows": [{"a": {"b": t}, "c": [y]} for t, y in ROWS]}),
    "workbook with a cover": workbook(About=[["Read me"]], Data=[["Survey"], ["a", "b"], *ROWS]),
}


@pytest.mark.parametrize("name", SAME)
def test_gives_the_same_as_a_clean_file(read, name):
    assert pairs(read(SAME[name])) == ROWS


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table", "values"])
@pytest.mark.parametrize("names", [["text", "label"], ["a", "b"]])
def test_pandas_json(read, orient, names):
    assert pairs(read(pd.DataFrame(ROWS, columns=names).to_json(orient=orient))) == ROWS


@pytest.mark.parametrize(
    "shape",
    [
        list,
        dict,
        lambda rows: [{"text": t, "label": y} for t, y in rows],
        lambda rows: {"text": [t for t, _ in rows], "label": [y for _, y in rows]},
        lambda rows: {y: [t] for t, y in rows},
    ],
)
def test_json_by_split_is_joined_aloud(read, shape):
    splits = {"train": shape(ROWS[:2]), "val": shape(ROWS[2:4]), "oos_test": shape(ROWS[4:])}
    with pytest.warns(UserWarning, match="Joined 'train', 'val'.*'oos_test'"):
        assert pairs(read(json.dumps({"version": 1, **splits}))) == ROWS


def test_json_rows_are_told_from_texts_cut_into_words(read):
    with pytest.warns(UserWarning, match="Joined 'May'.*'June'"):
        assert pairs(read(json.dumps({"May": ROWS[:4], "June": ROWS[4:]}))) == ROWS
    by_class = {"train": [["by", "rail"], ["by", "metro"]], "bus": [["by", "bus"], ["a", "coach"]]}
    assert read(json.dumps(by_class)).labels == ["train", "train", "bus", "bus"]


def test_splits_never_become_classes(read):
    texts = [t for t, _ in ROWS]
    with pytest.raises(ValueError, match="label"):
        read(json.dumps({"train": texts[:4], "test": texts[4:]}))
    with pytest.raises(ValueError, match="several tables"):
        read(json.dumps({"train": ROWS[:4], "test": ROWS[4:], "names": ["pos", "neg"]}))


def test_trees(read):
    trees = "(4 (3 (2 Fun) (2 ,)) (2 (1 -LRB-) (2 8\u00a01/2) (2 -RRB-)))\n\n(0 Dull)\n" * 2
    assert pairs(read(trees)) == [("Fun , ( 8\u00a01/2 )", "4"), ("Dull", "0")] * 2
    with pytest.raises(ValueError, match="Line 7 is not a whole tree"):
        read(trees + "(1 (2 Cut) (2 short)")
    asides = [(f"({y} one) {t} (yes (really))", y) for t, y in ROWS]
    assert pairs(read(lines("{t}\t{y}", asides))) == asides


def test_json_list_for_each_class(read):
    classes = {label: [t for t, y in ROWS if y == label] for label in ("pos", "neg")}
    assert sorted(pairs(read(json.dumps(classes)))) == sorted(ROWS)


@pytest.mark.parametrize(
    "rows",
    [
        [('"Bold, they said', "neg"), *ROWS],
        [('"Bold, they said', "neg"), *ROWS[:2], ('It is 12"', "pos"), *ROWS[2:]],
        [('"Wow" is the word', "neg"), *ROWS],
        [("One\u0085record\u2029only", "neg"), *ROWS],
        [(word, word) for word in ("NA", "null", "None", "007")] * 2,
        [("The only one of its kind.", "mixed"), *ROWS],
        [("很好看", "正"), ("太长了", "负"), ("我喜欢", "正"), ("没意思", "负")],
        [("अच्छी किताब", "हाँ"), ("बुरी कहानी", "ना"), ("सुंदर गीत", "हाँ"), ("लंबी फ़िल्म", "ना")],
        [("ok", "positive"), ("no", "negative"), ("yes", "positive"), ("meh", "negative")],
        [("Why?", "question"), ("review", "comment"), ("Who?", "question"), ("Hm", "comment")],
        [(text, str(1 + i % 5)) for i, (text, _) in enumerate(ROWS * 2)],
    ],
)
@pytest.mark.parametrize("header", ["text\tlabel\n", ""])
def test_unquoted_tsv(read, rows, header):
    options = {"text": 0, "header": bool(header)} if rows[0][0] == "NA" else {}
    assert pairs(read(header + lines("{t}\t{y}", rows), **options)) == rows


def test_trec_lines(read):
    rows = [(f"Who , of {i} , won ?", ["HUM:ind", "NUM:date"][i % 2]) for i in range(3)]
    rows += [(f"When was {i} ?", ["HUM:ind", "NUM:date"][i % 2]) for i in range(5)]
    assert pairs(read(lines("{y} {t}", rows))) == rows


@pytest.mark.parametrize(
    "content",
    [
        "text,label\n" + lines("{t},{y}"),
        "id,text,label\n" + lines("{i},{t},{y}"),
        lines("{y},{t}"),
        lines("{t},{y}"),
    ],
)
def test_unquoted_commas(read, content):
    with pytest.warns(UserWarning, match="extra ',' as part of the text on lines"):
        assert pairs(read(content)) == ROWS


def test_rows_left_out_are_counted_with_their_lines(read):
    with pytest.warns(UserWarning, match="mes données") as caught:
        data = read(CLEAN + '"Two\nlines",pos\n\n,pos\nFine,\nOdd\nGood,pos,oops\ntext,label\n')
    assert pairs(data) == [*ROWS, ("Two\nlines", "pos")]
    assert caught[0].filename == __file__
    for note in (
        "Left out 1 line with no text: line 11.",
        "Left out 2 lines with no label: lines 12, 13.",
        "Left out 1 line with more than 2 cells: line 14.",
        "Left out 1 line like the header: line 15.",
    ):
        assert note in data.notes
        assert note in str(caught[0].message)


def test_broken_json_line_and_half_an_emoji(read):
    content = lines('{{"text": "{t}", "label": "{y}"}}') + '{"text": "\\ud83d", "label": "pos"}\n{"'
    with pytest.warns(UserWarning, match="broken JSON: line 8"):
        assert pairs(read(content)) == [*ROWS, ("\ufffd", "pos")]


@pytest.mark.parametrize("line", ['"{t}\0\0",{y}\0', '["{t}\\u0000", "{y}\\u0000"]'])
def test_the_padding_of_a_fixed_width_export_is_dropped(read, line):
    plain = line.replace("\0", "").replace("\\u0000", "")
    assert pairs(read(lines(plain) * 20 + lines(line, ROWS[:1]))) == ROWS * 20 + ROWS[:1]


def test_failed_formulas_are_missing_values(read):
    with pytest.warns(UserWarning, match="no text: row 7.*no label: row 8"):
        assert pairs(read(workbook(A=[*ROWS, ["#NAME?", "neg"], ["Fine", "#N/A"]]))) == ROWS


def test_a_row_of_totals_is_no_class(read):
    with pytest.warns(UserWarning, match="totals: row 7"):
        assert pairs(read(workbook(A=[*ROWS, ["Total", 6]]))) == ROWS
    assert pairs(read(CLEAN + "Average,neg"))[-1] == ("Average", "neg")


def test_title_with_a_comma(read):
    with pytest.warns(UserWarning, match="Skipped line 1"):
        assert pairs(read("Survey, spring term\nAvis,Humeur\n" + BODY)) == ROWS


def test_json_lines_in_a_code_fence(read):
    with pytest.warns(UserWarning, match="lines 1, 8"):
        assert pairs(read("```json\n" + lines('{{"a": "{t}", "b": "{y}"}}') + "```")) == ROWS


def test_spellings_of_a_label_are_merged(read):
    data = read(CLEAN + "a,POS\nb,1\nc,1\nd,1.0\n")
    assert data.labels[6:] == ["pos", "1", "1", "1"]
    assert {"Merged 'POS' into 'pos'.", "Merged '1.0' into '1'."} <= set(data.notes)
    assert "Texts are from column 'text', labels from column 'label'." in data.notes


@pytest.mark.parametrize(
    ("content", "message", "answer"),
    [
        ("a,mood,genre\n" + lines('"{t}",{y},{odd}'), "'mood', label='genre'", {"label": "MOOD"}),
        (lines('"{t}",{y},{odd}'), "label=1, label=2", {"label": -2}),
        ("q,a,label\n" + lines('"{t}","{t}!",{y}'), "text='q', text='a'", {"text": "q"}),
        ("Tell us what you thought,Your verdict\n" + BODY, "header=True", {"header": True}),
        ("so so,mixed\n" + BODY, "header=False", {"header": True}),
        (workbook(A=ROWS[:4], B=ROWS), "'A', 'B'.*sheet=", {"sheet": "b"}),
    ],
    ids=["label", "position", "text", "header", "lone class", "sheet"],
)
def test_ambiguity_names_the_argument_that_settles_it(read, content, message, answer):
    with pytest.raises(ValueError, match=message):
        read(content)
    assert pairs(read(content, **answer)) == ROWS


@pytest.mark.parametrize(
    ("encoding", "good", "bad"),
    [
        ("cp1252", "Le film était très réussi", "La fin m’a déçu"),
        ("mac_roman", "Le film était très réussi", "La fin m’a déçu"),
        ("mac_roman", "Ein schöner Film für große Kinder", "Die Gespräche waren öde"),
        ("cp1250", "Książka była świetna i pouczająca", "Szkoda pieniędzy, straszna nuda"),
        ("cp1250", "Příběh byl krásný a veselý", "Už to nechci nikdy vidět"),
        ("cp1254", "Bu filmi izlerken çok ağladım", "Şarkılar hiç güzel değildi"),
        ("cp1251", "Очень хороший фильм, всем советую", "Скучно и слишком долго"),
        ("gb18030", "这部电影非常好看，我很喜欢", "故事太长了，没有什么意思"),
    ],
)
def test_other_encodings_are_guessed_aloud(read, encoding, good, bad):
    rows = [(f"{t} {i}", y) for i in range(5) for t, y in [(good, "pos"), (bad, "neg")]]
    content = lines("{t}\t{y}", rows).encode(encoding)
    with pytest.warns(UserWarning, match="Guessed the encoding"):
        assert pairs(read(content)) == rows
    assert pairs(read(content, encoding=encoding)) == rows


def test_the_warning_names_the_guess_a_word_and_the_remedy(read):
    with pytest.warns(UserWarning, match="encoding Windows-1252, which gives 'déjà'.*encoding="):
        assert pairs(read(CLEAN.encode("cp1252"))) == ROWS


@pytest.mark.parametrize("word", ["déjà vu", "très bien", "señor", "über", "£5 – “cheap”"])
def test_western_text_is_not_taken_for_its_neighbours(read, word):
    texts = [text for text in datasets.movie_reviews("dev").texts if text.isascii()][:200]
    rows = [(text, ROWS[i % 2][1]) for i, text in enumerate(texts) if '"' not in text]
    rows[::10] = [(f"{text} {word}", label) for text, label in rows[::10]]
    with pytest.warns(UserWarning, match="Guessed the encoding"):
        assert pairs(read(lines("{t}\t{y}", rows).encode("cp1252"))) == rows


def test_a_guess_with_little_to_go_on_is_called_ambiguous(read):
    content = "text,label\nQøx,1\n" + "".join(f"{n} {n * 7},{n % 2}\n" for n in range(100))
    with pytest.warns(UserWarning, match="encoding is ambiguous.*'cp1250'"):
        read(content.encode("cp1252"), text="text")


def test_one_accent_late_in_a_long_file(read):
    rows = [(f"Review {i} of a film that went on and on.", ROWS[i % 2][1]) for i in range(9000)]
    rows.append(("A café.", "pos"))
    with pytest.warns(UserWarning, match="Windows-1252, which gives 'café"):
        assert pairs(read(lines("{t}\t{y}", rows).encode("cp1252"))) == rows


def test_mixed_encodings_give_a_warning(read):
    with pytest.warns(UserWarning, match="Guessed the encoding.*encoding="):
        assert read(CLEAN.encode() + b"caf\xe9,pos").labels == [y for _, y in ROWS] + ["pos"]


def test_a_folder_names_the_files_whose_encoding_was_guessed(tmp_path):
    rows = [("A cliché from start to end.", "neg"), ("We’d watch it twice.", "pos")]
    for text, label in rows:
        (tmp_path / label).mkdir()
        (tmp_path / label / "1.txt").write_text(text, "cp1252")
    with pytest.warns(UserWarning, match=r"neg/1.txt: .*'cliché'.*encoding=.*Also .* pos/1.txt"):
        assert pairs(read_labelled(tmp_path)) == rows


@pytest.mark.parametrize("first", ["<html>Good</html>", "BMW makes a café", "ID3 tags", "MZ bikes"])
def test_a_first_text_that_starts_as_another_kind_of_file_does(read, first):
    rows = [(first, "neg"), *ROWS]
    assert pairs(read(lines("{t}\t{y}", rows))) == rows


def test_long_field_leaves_csv_as_it_was(read):
    before, text = csv.field_size_limit(), "long, " * 50_000 + "end"
    assert read(f'{CLEAN}"{text}",pos').texts[-1] == text
    assert csv.field_size_limit() == before < len(text)


def test_folders(tmp_path, monkeypatch):
    for i, (text, label) in enumerate(ROWS):
        (tmp_path / "my data" / label).mkdir(parents=True, exist_ok=True)
        (tmp_path / "my data" / label / f"{i}.txt").write_bytes(text.encode("utf-16"))
    for clutter in (".DS_Store", "pos/._0.txt", "pos/Thumbs.db"):
        (tmp_path / "my data" / clutter).write_bytes(b"\0\1")
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(tmp_path))
    assert sorted(pairs(read_labelled('"~/my data"'))) == sorted(ROWS)
    (tmp_path / "my data/neg/scan.pdf").write_bytes(b"%PDF-1.4")
    with pytest.warns(UserWarning, match="neg/scan.pdf"):
        assert len(read_labelled("~/my data")) == 6


def test_ascii_locale(tmp_path):
    for name in ("été", "hiver"):
        (tmp_path / "é é" / name).mkdir(parents=True)
        (tmp_path / "é é" / name / "1.txt").write_bytes("Déjà".encode())
    code = (
        f"import lecture6; p = {str(tmp_path / 'é é')!a}; "
        "print(ascii([lecture6.read_labelled(p).labels, lecture6.read_corpus(p)]))"
    )
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    output = subprocess.check_output([sys.executable, "-c", code], env=env, encoding="ascii")
    assert output.strip() == ascii([["hiver", "été"], [["déjà"], ["déjà"]]])


@pytest.mark.parametrize("form", [",", ";", "\t", "|", "xlsx", "json", "jsonl", "fasttext", "line"])
def test_random_tables_come_back_equal(read, form):
    pieces = ["film", "café", "NA", "007", "好看", "पानी", "да", "👍", " ", " ", "\u2029", "\u0085"]
    pieces += [*",;|\t\"'\\", *([] if form in ("fasttext", "line") else ["\n"])]
    for seed in range(15 if form == "xlsx" else 60):
        rng = random.Random(seed)
        classes = rng.sample(["pos", "neg", "1", "0", "NA", "007", "très", "好"], rng.randint(2, 4))
        rows = [
            (f"a{i} {''.join(rng.choices(pieces, k=rng.randint(0, 12)))} z{i}", label)
            for i, label in enumerate(classes * rng.randint(2, 6))
        ]
        order = rng.sample(range(3), 3) if rng.random() < 0.5 else rng.sample(range(2), 2)
        names = rng.choice([("text", "label", "id"), ("Avis", "Humeur", "n")])
        names = [names[k] for k in order]
        table = [[(*row, i + 100)[k] for k in order] for i, row in enumerate(rows)]
        records = [dict(zip(names, row, strict=True)) for row in table]
        table = [names, *table] if rng.random() < 0.5 else table
        if form == "xlsx":
            content = workbook(Data=table)
        else:
            file = io.StringIO()
            if form == "json":
                json.dump(records, file, indent=rng.choice([None, 1]))
            elif form == "jsonl":
                file.writelines(json.dumps(r, ensure_ascii=False) + "\n" for r in records)
            elif len(form) > 1:
                file.write(lines("{y} {t}" if form == "line" else "__label__{y} {t}", rows))
            else:
                quoting = rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL, csv.QUOTE_NONNUMERIC])
                csv.writer(file, delimiter=form, quoting=quoting, lineterminator="\n").writerows(
                    table
                )
            text = file.getvalue().replace("\n", rng.choice(["\n", "\r\n", "\r"]))
            content = text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "utf-32"]))
        with warnings.catch_warnings():  # a lone quoted text whose lines look like rows is doubted
            warnings.filterwarnings("ignore", r"[^:]*: A quote joins [^.]*\. If [^.]*\.$")
            assert pairs(read(gzip.compress(content) if seed % 4 == 0 else content)) == rows, seed


@pytest.mark.parametrize("delimiter", ["\t", ",", ";"])
@pytest.mark.parametrize("order", ["y t", "t y", "i y t", "i t y"])
@pytest.mark.parametrize("labels", ["neg pos neg pos", "neg pos pos neg", "pos neg pos neg"])
@pytest.mark.parametrize("last", [1, 2, 3])
def test_a_quote_that_inches_seem_to_close(read, delimiter, order, labels, last):
    texts = ['"A dull first hour', "Fine cake", "Thin soup", "Good bread"]
    texts[last] = 'The tray is 9"'
    rows = list(zip(texts, labels.split(), strict=True))
    pattern = delimiter.join(f"{{{column}}}" for column in order.split()) + "\n"
    content = pattern.format(t="text", y="label", i="id") + lines(pattern[:-1], rows)
    try:
        outcome = pairs(read(content))
    except (UserWarning, ValueError) as doubt:  # too few rows are left to tell by
        outcome = str(doubt)
    assert outcome == rows or "pass quote=''" in outcome
    assert pairs(read(content, quote="")) == rows


def test_a_paired_quote_is_undone_when_its_label_is_found_nowhere_else(read):
    rows = [('"A dull hour', "neg"), ("Fine cake", "pos"), ('It is 9"', "neg"), ("Good", "pos")]
    assert pairs(read("label\ttext\n" + lines("{y}\t{t}", rows))) == rows


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
def test_single_quotes_are_suggested_and_read(read, delimiter, quoting):
    rows, file = [*ROWS, (f"It's so{delimiter} so", "pos")], io.StringIO()
    csv.writer(file, delimiter=delimiter, quotechar="'", quoting=quoting).writerows(rows)
    with pytest.raises((UserWarning, ValueError), match='quote="\'"'):
        read(file.getvalue())
    assert pairs(read(file.getvalue(), quote="'")) == rows


@pytest.mark.parametrize("delimiter", "@#~^§\x01")
@pytest.mark.parametrize("header", ["", "sentence{}label\n"])
def test_a_rare_delimiter_is_suggested_and_read(read, delimiter, header):
    content = header.format(delimiter) + lines("{t}" + delimiter + "{y}")
    with pytest.raises(ValueError, match=re.escape(f"delimiter={delimiter!r}")):
        read(content, encoding="utf-8")
    assert pairs(read(content, delimiter=delimiter, encoding="utf-8")) == ROWS


@pytest.mark.parametrize("name", ["unsup", "Unlabeled"])
def test_a_folder_of_unlabelled_texts_is_no_class(tmp_path, name):
    for i, (text, label) in enumerate([*ROWS, ("Nobody has rated this.", name)]):
        (tmp_path / label).mkdir(exist_ok=True)
        (tmp_path / label / f"{i}.txt").write_text(text, "utf-8")
    with pytest.warns(UserWarning, match=f"no label: folder {name}"):
        assert sorted(pairs(read_labelled(tmp_path))) == sorted(ROWS)


def test_a_strict_open_xml_workbook_is_named(read):
    usual, file = zipfile.ZipFile(io.BytesIO(workbook(Data=ROWS))), io.BytesIO()
    with zipfile.ZipFile(file, "w") as strict:
        for name in usual.namelist():
            old = rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006"
            strict.writestr(name, re.sub(old, rb"purl.oclc.org/ooxml/\1", usual.read(name)))
    with pytest.raises(ValueError, match=r"Strict Open XML.*Save As"):
        read(file.getvalue())
