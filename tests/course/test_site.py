"""An instructor's notebook on the site. What needs MathJax or a screen is in tests/browser/."""

import base64
import io
import json
import re
from contextlib import redirect_stdout
from pathlib import Path
from urllib.parse import unquote

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output, new_raw_cell
from PIL import Image

from lecture6 import check
from lecture6.cli import main as cli
from lecture6.course import live
from lecture6.course.site import build
from lecture6.course.site.markdown import to_html
from lecture6.course.site.page import Page, parsed
from lecture6.course.source import built_in_files
from lecture6.explore.stage import still
from lecture6.explore.stage.caption import Caption
from lecture6.explore.stage.widget import HINT
from tests.course.test_nothing_private import leave
from tests.course.test_publish import broken_links

TITLE = 'NLP <b> & "*you*" [1]'


def png(colour):
    Image.new("RGB", (40, 30), colour).save(file := io.BytesIO(), "png")
    return {"image/png": base64.b64encode(file.getvalue()).decode()}


def shown(data, **more):
    return new_code_cell("show()", outputs=[new_output("display_data", data, **more)])


def notebook(*cells, **metadata):
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    return json.dumps(new_notebook(cells=cells, metadata=metadata))


def publish(course, *flags):
    with redirect_stdout(io.StringIO()) as said:
        cli.main(["publish", str(course / "site"), "--from", str(course), *flags])
    return said.getvalue()


def article(site, name):
    return parsed((site / name).read_text("utf-8")).article


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """The site of a course that has been cut and added to, and what `publish` said."""
    course = tmp_path_factory.mktemp("course")
    secret = course / "private" / "key.txt"
    pictures = new_markdown_cell(
        '<img src="attachment:a.png" alt="tag"> ![spaced](attachment:b c.png) '
        "![quoted](attachment:b%20c.png) ![lost](attachment:gone.png) ![file](Fig.png)",
        attachments={"a.png": png("red"), "b c.png": png("blue")},
    )
    links = '[Go](#Set-up) <a href="week 2/b.ipynb#Why?">b</a> [no](#Nowhere) [deck](class/a.ipynb)'
    reads = f"```{{include}} {secret}\n```\n\n```{{eval-rst}}\n.. include:: {secret}\n```\n\n"
    reads += f"![](../../../../../..{secret}) ![](private/key.txt) {{download}}`{secret}`\n\n"
    reads += f"## `![](/{secret})` {{download}}`/{secret}` <i>![](/{secret})</i>"
    lesson = notebook(
        "# 1. First\n\nThe core takes about 7 minutes.",
        links,
        "## Set-up\n\n<div>left open",
        pictures,
        shown(png("green") | {"text/plain": "toy: Hm."}, metadata={"image/png": {"alt": "Hm."}}),
        shown(check("negative_probability")._repr_mimebundle_()[0] | {"text/plain": ""}),
        new_code_cell("the_answer", metadata={"jupyter": {"source_hidden": True}}),
        shown({"application/vnd.plotly.v1+json": {}}),
        shown({"text/html": '<script src="https://example.com/plot.js"></script>'}),
        new_markdown_cell("## Recap", metadata={"tags": ["end-of-core"]}),
        "## Going further\n\nThis part is optional, and takes about 20 minutes.",
    )
    ran = new_code_cell(f"open({str(course / 'ran')!r}, 'w')")
    ran.outputs = [new_output("stream", text="printed <i>")]
    raw = new_raw_cell(f".. include:: {secret}", metadata={"format": "text/restructuredtext"})
    files = {
        "00_start_here.ipynb": built_in_files()["00_start_here.ipynb"],
        "01_sigmoid.ipynb": lesson,
        "03_added.ipynb": notebook(ran, raw, reads, mystnb={"execution_mode": "force"}),
        "09_neural_ngram.ipynb": notebook("# 9. Last"),
        "index.ipynb": notebook("# An index"),
        "week 2/b.ipynb": notebook("## B\n\n# Why?\n\n[back](../index.ipynb)", pictures),
        "class/a.ipynb": notebook(new_markdown_cell("# Slides", metadata={"notes": "ASIDE"})),
        "fig.png": base64.b64decode(png("black")["image/png"]),
        "private/key.txt": "SECRET",
    }
    leave(course, files)
    return course / "site", publish(course, "--title", TITLE)


def test_links_reach_headings_by_jupyterlabs_names_and_notebooks_as_pages(published):
    site, _ = published
    page = article(site, "01_sigmoid.html")
    links = {link.text: link["href"] for link in page("a")}
    assert links["Go"] == "#Set-up" and page.find(id="Set-up")
    assert links["b"] == "week%202/b.html#Why?" and article(site, "week 2/b.html").find(id="Why?")
    assert links["deck"] == live.link("class/a.ipynb")
    assert links["Run this lesson"] == live.link("01_sigmoid.ipynb")
    below = {link.text: link["href"] for link in article(site, "week 2/b.html")("a")}
    assert below["Run this lesson"] == "../" + live.link("week 2/b.ipynb")
    assert article(site, f"week 2/{below['back']}").h1.text.startswith("An index")
    assert not [link for _, link in broken_links(site) if not link.startswith("/")]


def test_attachments_show_however_they_are_named(published):
    site, _ = published
    for page in ("01_sigmoid.html", "week 2/b.html"):
        folder, images = (site / page).parent, article(site, page)("img")
        seen = {i["alt"]: Image.open(folder / unquote(i["src"])).getpixel((0, 0)) for i in images}
        assert (seen["tag"], seen["spaced"], seen["quoted"]) == ((255, 0, 0), *[(0, 0, 255)] * 2)
        assert "[lost]" in article(site, page).text


def test_a_folded_cell_stays_folded_and_no_other_is(published):
    page = article(published[0], "01_sigmoid.html")
    assert [code.text.strip() for code in page.select("details:not([open]) pre")] == ["the_answer"]
    assert page.text.count("the_answer") == 1 and "show()" in page.text


def test_publish_names_what_it_could_not_show(published):
    said = published[1].partition("could not show:")[2]
    assert re.findall(r"01_sigmoid.ipynb: ([^,\n]*)", said) == [
        "an output of application/vnd.plotly.v1+json",
        "a script",
        "#Nowhere",
        "attachment:gone.png",
    ]
    assert "00_start_here.ipynb: 02_features.ipynb, which is missing" in said


def test_tex_that_cannot_be_set_is_named_and_good_tex_is_not():
    good = [
        r"$\newcommand{\vv}[1]{\mathbf{#1}} \def\RR{R} \DeclareMathOperator*{\argmin}{argmin}$",
        r"$$\begin{align*} \vv{x} \in \RR \\argh \{ \argmin \% \end{align*}$$",
        "Not TeX: `$\\typed$`, C:\\Users, \\$5 {\n\n    $\\indented$\n\n$$a % \\remark {\n$$",
    ]
    bad = [r"$\bm{x}$", r"\begin{tabular}a\end{tabular}", r"$\frac{1}{2$"]
    content = notebook(*good, *bad, shown({"text/latex": r"$\mathbbm{1}$"})).encode()
    assert [problem.partition(",")[0] for problem in Page("a.ipynb", content, "a").problems] == [
        r"\bm",
        r"\begin{tabular}",
        r"$\frac{1}{2$",
        r"\mathbbm",
    ]


def test_nothing_is_run_or_read_or_fetched_from_elsewhere(published):
    site, _ = published
    assert not (site.parent / "ran").exists()
    assert "printed <i>" in article(site, "03_added.html").text
    assert not [
        path for path in site.rglob("*.*") if path.is_file() and b"SECRET" in path.read_bytes()
    ]
    assert not [p for p in site.rglob("*") if re.search("doctree|_sources|pickle", p.name)]
    for page in site.rglob("*.html"):
        assert not parsed(page.read_text("utf-8")).select('[src*="://"], link[href*="://"]')


def test_no_picture_or_card_sends_the_reader_to_a_run_menu(published):
    page = article(published[0], "01_sigmoid.html")
    assert "Run menu" not in page.text and "To answer, open the live lesson." in page.text
    assert [image["alt"] for image in page.select(".still img")] == ["Hm."]
    # The style sheet cuts off the line that is drawn in the picture, and at most the margin too.
    blank = Caption(*[""] * len(Caption._fields))
    with_line, without = (still._words((800, 300), blank, 1, h).below for h in (HINT, ""))
    style = (published[0] / "_static/site.css").read_text("utf-8")
    cut = float(re.search(r"margin-bottom: -([\d.]+)%", style)[1]) / 100 * still.WIDTH
    assert with_line - without <= cut <= with_line - without + still.MARGIN


def test_start_here_and_the_front_page_follow_the_course(published):
    site, _ = published
    pages = ["01_sigmoid", "03_added", "09_neural_ngram", "index-notebook", "week%202/b"]
    start, front = article(site, "00_start_here.html"), article(site, "index.html")
    assert [a["href"] for a in start.select("td a")] == [f"{page}.html" for page in pages]
    assert not re.search("2. Features|10. Your own text|What should a classifier", start.text)
    listed = [a["href"] for a in front.select(".lessons li > a")]
    assert listed == [f"{page}.html" for page in ["00_start_here", *pages]]
    cover = front.select_one('.lessons a[href="01_sigmoid.html"] img')
    assert Image.open(site / cover["src"]).getpixel((0, 0)) == (0, 128, 0)
    paths = [path.text.strip() for path in front.select(".paths b")]
    assert paths == ["The cores: about 7 minutes", "Going further: about 20 minutes more"]


def test_a_lesson_with_no_picture_is_introduced_by_its_first_sentence():
    for text, opening in [("Set *w* to 0.5 first. Then", "Set w to 0.5 first."), ("$a. b$.", "")]:
        assert Page("a.ipynb", notebook(f"# A\n{text}").encode(), "a").opening == opening


def test_a_deck_is_offered_live_and_has_no_page(published):
    site, _ = published
    link = article(site, "index.html").find("a", href=live.link("class/a.ipynb"))
    assert link.text == "Slides" and link.parent.text == "Slides (a)"
    assert not list(site.glob("class/*.html"))


def test_the_title_is_text_and_is_remembered(published, tmp_path):
    page = parsed((published[0] / "index.html").read_text("utf-8"))
    assert page.title.text == page.select_one(".brand").text == page.h1.text[:-1] == TITLE
    leave(course := tmp_path / "nlp", {"a.ipynb": notebook()})
    assert "“nlp”" in publish(course)
    (course / "site/index.html").write_bytes((published[0] / "index.html").read_bytes())
    assert f"“{TITLE}”" in publish(course)


@pytest.mark.parametrize(
    "tex",
    [
        r"$\text{<s>} * a_1 * b_1$",
        r"$P(a | b) \{x\} \$$",
        "$$\n\\begin{aligned}\na &= b \\\\\n- c\n=\n\\end{aligned}\n$$",
        "\\begin{align*}\na &< b \\\\\n\n+ c\n\\end{align*}",
    ],
)
def test_a_formula_reaches_mathjax_as_it_was_typed(tex):
    for place in ("`$` and {} or `$`", "- {}", "| a |\n|---|\n| {} |", "<div>{}</div>"):
        assert tex in parsed(to_html(place.format(tex))).text


def test_a_missing_extra_or_a_folder_called_live_is_named_and_nothing_is_written(
    tmp_path, monkeypatch
):
    leave(tmp_path, {"live/a.ipynb": notebook()})
    with pytest.raises(SystemExit, match="Rename your folder"):
        publish(tmp_path)
    monkeypatch.setattr(build, "find_spec", lambda name: name != "furo")
    with pytest.raises(SystemExit, match=r"pip install '\.\[site\]'"):
        publish(tmp_path)
    assert not Path(tmp_path, "site").exists()
