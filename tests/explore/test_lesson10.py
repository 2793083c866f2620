"""The two workbenches, and what lesson 10 says of them. The small files are model-written."""

import csv
import html
import io
import re
import tempfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support
from tornado.websocket import _default_max_message_size

import lecture6 as l6
from lecture6 import datasets, explore
from lecture6.data.labelled import LabelledTexts
from lecture6.data.split import split
from lecture6.explore.lesson10._bench import UPLOAD_LIMIT
from lecture6.explore.lesson10._charts import BASELINE, FULL
from lecture6.explore.lesson10._comparison import MODELS, SCORES
from lecture6.explore.lesson10._source import parse_options, plain_name
from tests.explore.audit import artist, enlarge, text_faults

WORDS = {"sweet": "café", "sour": "lemon", "salty": "crisps"}
ROWS = [f"{word} on day {i},{taste}" for i in range(20) for taste, word in WORDS.items()]
TASTES = "\n".join(["text,label", *ROWS]).encode()
PROSE = " ".join(
    f"The {who} {did} the {whom}."
    for who in ("cat", "dog", "owl", "fox")
    for did in ("saw", "heard", "met")
    for whom in ("hen", "bee", "elk", "ant", "eel")
).encode()


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Work in a folder with an awkward name, and keep temporary files where they can be seen."""
    for name in ("mes données", "temporary"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "mes données")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    return tmp_path / "temporary"


def upload(bench, name, content):
    bench.press("upload", name, len(content), content)
    return bench


def tiny():
    return explore.workbench(LabelledTexts(["good", "bad", "good!", "bad!"], ["a", "b"] * 2))


def plain(markup):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", markup)).split())


def run_code(bench, **names):
    """Run the code that the explorer shows, and return the numbers that it prints."""
    bench.set(show="code")
    code, printed = html.unescape(re.search("(?s)<pre[^>]*>(.*)</pre>", bench.caption.panel)[1]), []
    exec(code, names | {"print": printed.append})
    return [getattr(value, "accuracy", value) for value in printed]


def predictions(bench):
    name, content = bench.press("save_predictions")
    assert name == "predictions.csv"
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def shown(bench, model):
    """A model's four scores, from the lengths of its bars."""
    lines = bench.figure.axes[0].lines
    bars = [[line for line in lines if line.get_gid() == f"{model} {s}"][-1] for s in SCORES]
    return [(bar.get_xdata()[1] - bar.get_xdata()[0]) / FULL for bar in bars]


def saved_model(bench):
    name, content = bench.press("save_model")
    Path(name).write_bytes(content)
    return l6.load(name)


@pytest.mark.slow
@pytest.mark.parametrize("model", ["Naive Bayes", "regression", "MLP"])
def test_the_picture_the_code_and_both_downloads_tell_one_story(model):
    bench = explore.workbench(model=model, seed=2)
    rows = predictions(bench)
    counts = confusion_matrix([r["label"] for r in rows], [r["predicted"] for r in rows])
    accuracy = counts.trace() / counts.sum()
    bars, matrix = bench.figure.axes
    assert [int(label.get_text()) for label in matrix.texts] == counts.ravel().tolist()
    truth, said = ([row[column] for row in rows] for column in ("label", "predicted"))
    theirs = precision_recall_fscore_support(truth, said, pos_label="positive", average="binary")
    assert shown(bench, model) == pytest.approx([accuracy, *theirs[:3]])
    assert shown(bench, BASELINE) == pytest.approx([0.5, 0, 0, 0])
    numbers = " ".join(f"{score:.0%}" for score in (accuracy, *theirs[:3]))
    assert f"{model} {numbers}" in " ".join(label.get_text() for label in bars.texts)
    assert run_code(bench) == [accuracy]
    loaded = saved_model(bench)
    sureness = loaded.predict_proba([row["text"] for row in rows]).max(axis=1)
    assert sureness == pytest.approx([float(row["probability"]) for row in rows], abs=1e-4)
    positive = loaded.predict_proba([bench.text])[0, 1]
    assert f"P( positive ) = {positive:.2f}" in plain(bench.caption.formula)
    bench.set(show="worst mistakes")
    wrong = [row for row in rows if row["label"] != row["predicted"]]
    assert f"{len(wrong)} mistakes" in bench.caption.panel
    assert max(float(row["probability"]) for row in wrong) == pytest.approx(
        int(re.search(r"(\d+)% sure", bench.caption.panel)[1]) / 100, abs=0.005
    )


def test_an_upload_trains_and_leaves_no_trace_of_its_folder(scratch):
    bench = upload(explore.workbench(path="missing.csv"), "../../goûts d'été.csv", TASTES)
    assert "majority 33%, Naive Bayes 100%, regression 100%, MLP 100%" in repr(bench)
    assert "Softmax regression" in bench.caption.formula
    assert "salty (0) 33% 16 4" in plain(bench.caption.panel)
    assert (bench.path, bench.text.split()[0] in WORDS.values()) == ("", True)
    bench.set(show="top features")
    assert re.search(r"sour \(1\) “ lemon", plain(bench.caption.panel))
    Path("goûts d'été.csv").write_bytes(TASTES)
    assert run_code(bench) == [1.0]
    assert scratch.name not in f"{bench.state} {bench.caption} {bench.code}"
    assert not list(scratch.iterdir())
    assert {path.name for path in scratch.parent.iterdir()} == {"mes données", "temporary"}


@given(st.text("./\\:\0\n~ aé好"))
@example("C:\\Users\\me\\" + "é" * 300 + ".csv")
def test_an_uploads_name_stays_in_its_folder(name):
    name = plain_name(name)
    assert not re.search(r"[/\\:\0]", name)
    assert name.strip(". ") == name != ""
    assert len(name.encode()) <= 200


@pytest.mark.slow
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n\x1a\n", "image"),
        (b"", "empty"),
        (b"text,label\ngood film,pos\nfine film,pos\n", "only one class"),
        (b"text,label\n" + b"".join(b"a film %d,%d\n" % (i, i) for i in range(30)), "an id"),
        (b"text,label\ngood film,pos\nbad film,neg\n", "no class with two examples"),
        (None, "path box"),
    ],
)
def test_a_failed_upload_explains_itself_and_keeps_the_data(content, cause, scratch):
    bench = upload(tiny(), "tastes.csv", TASTES)
    before = repr(bench), predictions(bench)
    bench.press("upload", "new.csv", UPLOAD_LIMIT + 1 if content is None else 0, content)
    assert cause in bench.caption.panel
    assert "Still showing tastes.csv" in bench.caption.note
    assert scratch.name not in str(bench.caption)
    assert (repr(bench), predictions(bench)) == before


def test_the_upload_limit_leaves_room_under_the_servers_cap():
    assert 100_000 < _default_max_message_size - UPLOAD_LIMIT < 1_000_000


@pytest.mark.slow
def test_a_path_can_be_wrong_then_mended_and_the_state_reopens_it():
    bench = tiny()
    bench.set(path="tastes.csv")
    assert "no file or folder" in bench.caption.panel
    assert "your data" in repr(bench)
    Path("tastes.csv").write_bytes(TASTES)
    bench.press("read_again")
    assert "12 test texts from tastes.csv" in repr(bench)
    assert explore.workbench(**bench.state).caption == bench.caption
    bench.set(path="")
    assert run_code(bench) == [1.0]


def test_options_settle_an_ambiguous_upload():
    rows = [f"{row},{'xy'[i % 2]}" for i, row in enumerate(ROWS)]
    content = "\n".join(["comment,taste,shop", *rows]).encode()
    bench = upload(tiny(), "two.csv", content)
    assert "label='taste', label='shop'" in plain(bench.caption.panel)
    bench.set(options="label='taste")
    assert "expected name='value'" in plain(bench.caption.panel)
    bench.set(options="label=‘taste’")
    Path("two.csv").write_bytes(content)
    assert run_code(bench) == [1.0]


def test_options_are_read_and_never_run():
    found = parse_options("text=2, label=mood, header=False", l6.read_labelled)
    assert found == {"text": 2, "label": "mood", "header": False}
    for typed in ("label=len('a')", "mood", "path='x'", "**{}", "text=1)(text=2", "layout='x'"):
        with pytest.raises(ValueError, match="The names are text, label"):
            parse_options(typed, l6.read_labelled)


@pytest.mark.slow
def test_warnings_and_duplicates_show_as_text(recwarn):
    bench = upload(tiny(), "t.csv", TASTES + b"\nno label here,\nall alone,rare")
    assert bench.caption.panel.count("Left out 1 line with no label: line 62") == 1
    assert "rare (0) 2% 1 0" in plain(bench.caption.panel)
    assert "also in training" not in bench.caption.panel
    assert not recwarn.list
    upload(bench, "t.csv", b"text,label\n" + b"Good film,pos\nbad film,neg\n" * 10)
    assert "also in training: 4 of 4" in bench.caption.panel
    assert "Left out" not in bench.caption.panel


def test_a_files_words_stay_text_everywhere():
    rows = [f"=1+{i} <img src=x> $x^$,{'<img>$' if i % 2 else '@好'}" for i in range(20)]
    bench = upload(tiny(), "<img>.csv", "\n".join(["text,label", *rows]).encode())
    for show in ("data", "top features", "worst mistakes", "code"):
        bench.set(show=show)
        assert "<img" not in bench.caption.panel + bench.caption.formula
    assert all(row["text"].startswith("'=1+") for row in predictions(bench))
    assert {row["label"] for row in predictions(bench)} == {"<img>$", "'@好"}
    assert not text_faults(bench)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("K", "name"), [(2, "a long name {}"), (4, "cls{}"), (6, "{}"), (33, "{}")]
)
def test_any_classes_fit_the_picture(K, name):
    labels = [name.format(k) for k in range(K)] * 3
    bench = explore.workbench(LabelledTexts(labels, labels))
    assert not text_faults(bench)
    enlarge(bench)
    assert not text_faults(bench)


@pytest.mark.slow
def test_data_is_texts_or_a_path_and_share_says_what_it_holds():
    Path("tastes.csv").write_bytes(TASTES)
    data = l6.read_labelled("tastes.csv")
    assert run_code(explore.workbench(data=data), data=data) == [1.0]
    bench = explore.workbench(data=Path("tastes.csv"), text="lemon")
    assert "text: P( sour )" in plain(bench.caption.formula)
    assert run_code(bench) == [1.0]
    assert "data='tastes.csv'" in bench.code and "cannot hold" not in bench.code
    upload(bench, "mine.csv", TASTES)
    assert "cannot hold your upload: put mine.csv" in bench.code
    bench.set(path="tastes.csv", options="label=1")
    assert "path='tastes.csv', options='label=1'" in bench.code and "cannot" not in bench.code
    assert "how tastes.csv was read" in upload(bench, "empty.csv", b"").code
    for kind in (explore.workbench, explore.language_workbench):
        with pytest.raises(ValueError, match="expected a path"):
            kind(data=["just", "strings"])
        with pytest.raises(FileNotFoundError):
            kind(data="missing.txt")


@pytest.mark.slow
def test_what_the_lesson_says_of_the_reviews():
    data, bench = datasets.movie_reviews("dev"), explore.workbench()
    assert (len(data), round(len(datasets.movie_reviews("train")) / len(data))) == (854, 8)
    assert Counter(split(data)[1].labels) == {0: 85, 1: 85}
    assert "text: P( negative )" in plain(bench.caption.formula)
    bench.set(text="Warm, touching, compelling and fun.")
    assert "text: P( positive )" in plain(bench.caption.formula)
    winners = set()
    for seed in (0, 4, 5):
        bench.set(seed=seed)
        winners.add(max(MODELS, key=lambda model: shown(bench, model)[0]))
    assert len(winners) > 1


@pytest.mark.slow
def test_an_unfit_review_of_the_sample_is_counted_but_not_quoted():
    sample = explore.workbench(show="worst mistakes")
    own = explore.workbench(datasets.movie_reviews("dev"), show="worst mistakes")
    assert "chatty black man" in own.caption.panel
    assert "chatty black man" not in sample.caption.panel
    wrong = sum(row["label"] != row["predicted"] for row in predictions(sample))
    assert f"{wrong} mistakes" in sample.caption.panel
    assert sample.caption.panel.count("taken for") == 5


def curves(bench):
    return [artist(bench, name).get_ydata()[-1] for name in ("counts", "neural", "mixture")]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_what_the_lesson_says_of_the_addresses(seed):
    bench = explore.language_workbench(steps=1, seed=seed)
    counts, neural, mixture = curves(bench)
    assert counts < mixture < neural  # so the opening does not give the prediction away
    assert len(bench._train) == 630
    assert run_code(bench) == pytest.approx(curves(bench))
    bench.step(100)
    counts, neural, mixture = curves(bench)
    assert bench.finished
    assert mixture < neural < counts
    assert (round(counts), neural) == (58, pytest.approx(50, abs=4))
    rivals = (l6.CountNGram(discount=d).fit(bench._train) for d in (0.8, 0.85, 0.9, 0.95))
    assert neural < min(rival.perplexity(bench._test) for rival in rivals)
    bench.set(show="samples", text="We must")
    assert bench.caption.panel.count("<bdi>we must") == 6
    bench.set(tokens="letters", steps=100)
    counts, neural, _ = curves(bench)
    assert bench.finished and counts < neural


@pytest.mark.slow
def test_plain_text_is_uploaded_trained_on_and_saved(scratch):
    bench = upload(explore.language_workbench(steps=1), "animals.txt", PROSE)
    assert (bench.steps, bench.caption.note) == (0, "Press Play to train the neural model.")
    # 54 sentences of 6 tokens; 12 words, "the", "." and the three symbols.
    assert "324 tokens to train on, |V| = 17" in bench.caption.formula
    bench.step(3)
    upload(bench, "one.txt", b"Only one sentence.")
    assert "all one sentence" in bench.caption.panel
    assert bench.steps == 3
    Path("animals.txt").write_bytes(PROSE)
    assert run_code(bench) == pytest.approx(curves(bench))
    assert scratch.name not in str(bench.caption)
    test = l6.read_corpus("animals.txt")[54:]
    assert saved_model(bench).perplexity(test) == pytest.approx(curves(bench)[2])
    bench.set(path="animals.txt", steps=2)
    assert explore.language_workbench(**bench.state).caption == bench.caption


@pytest.mark.slow
@pytest.mark.parametrize("text", ["One. Two.", "好 <img src=x>。水 $x^$。" * 9])
def test_the_least_plain_text_trains_to_the_end(text):
    bench = upload(explore.language_workbench([["a"], ["b"]]), "t.txt", text.encode())
    assert "t.txt after 0 steps" in repr(bench)
    bench.step(100)
    assert not re.search(r"\bnan\b|∞|<img", " ".join(bench.caption))
    assert not text_faults(bench)
    assert ("overfitting" in bench.caption.note) == (text == "One. Two.")


def skewed():
    reviews = datasets.movie_reviews("train")
    texts = [
        [t for t, y in zip(reviews.texts, reviews.labels, strict=True) if y == k] for k in (0, 1)
    ]
    labels = [0] * len(texts[0]) + [1] * 300
    return LabelledTexts(texts[0] + texts[1][:300], labels, label_names=reviews.label_names)


@pytest.mark.slow
def test_a_task_with_few_positives_is_not_reported_as_fine():
    data = skewed()
    bench = explore.workbench(data)
    accuracy, _, recall, f1 = shown(bench, "regression")
    assert accuracy > 0.9 and recall < 0.1
    assert re.search(r"baseline gets 92%.*of the 60 “positive”.*class weights", bench.caption.panel)
    bench.set(balanced=True, show="scores by class")
    assert shown(bench, "regression")[3] > f1 + 0.1
    scores = " ".join(f"{score:.0%}" for score in shown(bench, "regression")[1:])
    assert f"positive (1) {scores}" in plain(bench.caption.panel)
    for model in MODELS:
        bench.set(model=model)
        assert run_code(bench, data=data) == pytest.approx(shown(bench, model)[:1])


def test_more_classes_get_macro_averages_and_a_useless_model_is_called_so(recwarn):
    texts = [f"day {i % 7} of {i % 4}" for i in range(90)]
    bench = explore.workbench(LabelledTexts(texts, list("aabc" * 22 + "aa")[::-1]), model="MLP")
    rows = predictions(bench)
    truth, said = ([row[column] for row in rows] for column in ("label", "predicted"))
    theirs = precision_recall_fscore_support(truth, said, average="macro", zero_division=0)
    assert shown(bench, "MLP")[1:] == pytest.approx(theirs[:3])
    bench = explore.workbench(LabelledTexts(["the same"] * 20, ["a", "b"] * 10))
    bench.set(seed=1)
    assert "no better than the baseline" in bench.caption.panel
    assert not recwarn.list


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", range(3))
def test_what_the_lesson_says_of_a_term_project(seed):
    train, dev, test = l6.train_dev_test_split(skewed(), 0.2, 0.2, seed)
    assert (sum(train.labels), round(sum(dev.labels) / len(dev), 2)) == (180, 0.08)

    def report(part, features, classifier):
        model = l6.TextClassifier(features, classifier).fit(train.texts, train.labels)
        return l6.metrics.report(part.labels, model.predict(part.texts))

    usual = report(dev, l6.TextFeatures(), l6.LogisticRegression())
    assert f"{usual.accuracy:.0%} {usual.baseline:.0%}" == "92% 92%"
    assert usual.recall[1] <= (0.02 if seed else 0)
    features = l6.TextFeatures((1, 1), tfidf=True)
    weighted = report(test, features, l6.LogisticRegression(0.01, class_weight="balanced"))
    assert weighted.accuracy < weighted.baseline
    assert usual.f1[1] + 0.1 < weighted.f1[1] < 0.5


def test_what_the_lesson_says_of_duplicates():
    data, scores = datasets.movie_reviews("dev"), []
    for times in (1, 2):
        train, test = split(LabelledTexts(times * data.texts, times * data.labels))
        model = l6.TextClassifier(l6.TextFeatures(), l6.NaiveBayes()).fit(train.texts, train.labels)
        scores.append(f"{model.score(test.texts, test.labels):.0%}")
    assert scores == ["69%", "93%"]
    assert (sum(text in train.texts for text in test.texts), len(test)) == (298, 342)


def follow_advice(bench):
    bench.set(options=re.search(r"Type (\S+) in the options box", plain(bench.caption.panel))[1])


@pytest.mark.slow
@pytest.mark.parametrize("by_path", [False, True])
def test_advice_works_in_the_options_box_and_ends_with_its_file(by_path):
    bench = tiny()
    for name, content in [("at.txt", TASTES.replace(b",", b"@")), ("tastes.csv", TASTES)]:
        Path(name).write_bytes(content)
        bench.set(path=name) if by_path else upload(bench, name, content)
        assert bench.options == ""
        if name == "at.txt":
            follow_advice(bench)
        assert f"12 test texts from {name}" in repr(bench)


def test_options_typed_first_wait_for_a_file():
    bench = tiny()
    bench.set(options="quote=“'”")
    bench.set(path="misspelt.csv")
    Path("tastes.csv").write_bytes(TASTES)
    bench.set(path="tastes.csv")
    assert run_code(bench) == [1.0]
    assert 'quote="\'"' in html.unescape(bench.caption.panel)


def test_a_file_for_the_other_workbench_is_sent_there():
    assert "explore.language_workbench()" in upload(tiny(), "a.txt", PROSE).caption.panel
    bench = upload(explore.language_workbench([["a"], ["b"]]), "a.csv", TASTES)
    assert "explore.workbench()" in bench.caption.panel


NAMES = "\n".join(a + b + c for a in ("Ma", "Li", "Jo") for b in "rnls" for c in ("a", "ia", "o"))


@pytest.mark.parametrize("typed", [False, True])
def test_a_list_of_names_is_offered_letters(typed):
    bench = upload(explore.language_workbench([["a"], ["b"]]), "names.txt", NAMES.encode())
    assert "set tokens to “letters”" in bench.caption.panel
    assert "min_count" not in bench.caption.panel
    bench.set(options="tokens='letters'") if typed else bench.set(tokens="letters")
    bench.step(2)
    bench.set(text="Jo")
    assert (bench.tokens, bench.steps) == ("letters", 2)
    assert len(re.findall("<bdi>jo[a-z]*</bdi>", bench.caption.panel)) == 6
    Path("names.txt").write_text(NAMES, "utf-8")
    assert run_code(bench) == pytest.approx(curves(bench))
    assert upload(bench, "a.txt", PROSE).tokens == ("words" if typed else "letters")


def test_words_in_memory_are_spelt_out_for_letters():
    data = [[name.lower(), "."] for name in NAMES.split()] * 2
    bench = explore.language_workbench(data)
    bench.set(tokens="letters")
    assert len(bench._train) + len(bench._test) == 36
    assert run_code(bench, data=data) == pytest.approx(curves(bench))
    assert explore.language_workbench(data, **bench.state).caption == bench.caption
