"""The published pages in Chromium: the whole course, and a notebook with awkward contents."""

import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from lecture6.course.site import mathjax
from lecture6.course.source import built_in_files
from tests.course.test_nothing_private import leave
from tests.course.test_publish import broken_links, served
from tests.course.test_site import article, notebook, publish, shown

pytestmark = pytest.mark.slow

FORMULAS = [
    r"$\newcommand{\vv}[1]{\mathbf{#1}}$",
    r"$$\begin{aligned} a &= b \\ c &= d \end{aligned}$$",
    "\\begin{align}\na &= b \\\\\nc &= d\n\\end{align}",
    r"$a \xrightarrow{f} b$",
    r"$P(w | \text{<s>})$",
    r"$\vv{q}$",
    "$$" + " + ".join("abcdefghijklmnopqrstuvwxyz") + "$$",
    "$" + " + ".join("abcdefghijklmnopqrstuvwxyz") + "$",
    shown({"text/latex": r"So $\frac{1}{2} < 1$.", "text/plain": "raw"}),
]
WIDE = "\n".join("|".join([cell] * 20) for cell in ("column", "---", "number"))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = tmp_path_factory.mktemp("course")
    leave(course, built_in_files() | {"awkward.ipynb": notebook("# Awkward", *FORMULAS, WIDE)})
    assert "could not show" not in publish(course)
    return course / "site"


@pytest.fixture(scope="module")
def visit(browser, site):
    """Opens a page from a subfolder of a server. Nothing may fail, or come from elsewhere."""
    page, wrong = browser.new_page(), []
    with served(site.parent) as url:
        page.route(lambda to: not to.startswith(url), lambda route: route.abort())
        page.on("requestfailed", lambda r: r.url.startswith(url) or wrong.append(r.url))
        page.on("response", lambda r: r.status < 400 or "favicon" in r.url or wrong.append(r.url))
        page.on("pageerror", lambda error: wrong.append(str(error)))

        def visit(name, width=1280, theme="light"):
            page.set_viewport_size({"width": width, "height": 900})
            page.emulate_media(color_scheme=theme)
            page.goto(f"{url}site/{name}")
            page.evaluate("MathJax.startup.promise.then(() => null)")
            assert not wrong
            return page

        yield visit
        page.close()


def test_no_command_that_mathjax_has_is_called_unknown(visit):
    names = visit("index.html").evaluate("""["macro", "environment", "delimiter"]
        .flatMap((kind) => MathJax.startup.input[0].parseOptions.handlers.get(kind)
            ._configuration.items)
        .flatMap(({ item }) => [...(item.map?.keys() ?? [])])""")
    words = re.findall(r"[A-Za-z]+", " ".join(name for name in names if len(name) > 1))
    assert len(words) > 1000
    assert not list(mathjax.faults([f"$\\{word}$" for word in words]))


def test_every_picture_printed_line_and_link_is_there(site):
    assert not list(broken_links(site))
    for lesson in site.glob("*.ipynb"):
        cells = json.loads(lesson.read_bytes())["cells"]
        outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
        pictures = sum("image/png" in data for data in outputs)
        pictures += sum(len(cell.get("attachments", {})) for cell in cells)
        page = article(site, f"{lesson.stem}.html")
        assert len(page("img")) == pictures, lesson.name
        for output in (output for cell in cells for output in cell.get("outputs", [])):
            assert "".join(output.get("text", "")).strip() in page.text, lesson.name
    for lesson in site.glob("0*.html"):
        assert article(site, "index.html").select(f'a[href="{lesson.name}"] img')


def test_an_instructors_formulas_are_typeset(visit):
    page = visit("awkward.html")
    assert page.locator("article mjx-container").count() == len(FORMULAS)
    parts = {"mtable": 2, "mover": 1, "mfrac": 1, "mi[mathvariant=bold]": 1, "merror": 0}
    assert {part: page.locator(f"math {part}").count() for part in parts} == parts
    assert page.locator("math mtext").all_text_contents() == ["<s>"]


def test_on_a_phone_no_page_scrolls_sideways_or_shows_raw_tex(visit, site):
    for path in sorted([*site.glob("*.html"), *site.glob("homework/*.html")]):
        page = visit(path.relative_to(site).as_posix(), 390)
        page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, path.name
        assert not page.locator("merror, math [mathcolor=red]").count(), path.name
        page.evaluate("document.querySelectorAll('pre, code').forEach(e => e.remove())")
        assert "\\" not in page.locator("article").inner_text(), path.name


def test_on_a_phone_a_lessons_formulas_are_seen_whole(visit):
    boxes = visit("04_loss_surface.html", 390).locator("mjx-container[display]")
    hidden = boxes.evaluate_all("boxes => boxes.map(box => box.scrollWidth - box.clientWidth)")
    assert set(hidden) == {0}


def test_a_reader_answers_a_prediction_goes_on_and_searches(visit):
    page = visit("00_start_here.html")
    assert "✓ Right" not in page.locator(".l6-card").inner_text()
    page.get_by_text("Half the time.").click()
    assert "✓ Right" in page.locator(".l6-card").inner_text()
    page.locator(".next-page").click()
    page.wait_for_url("**/01_sigmoid.html")
    page.get_by_placeholder("Search").fill("perplexity")
    page.keyboard.press("Enter")
    page.locator('.search a[href^="08_language_models.html"]').first.wait_for()


@pytest.mark.parametrize(("width", "theme"), [(1280, "light"), (390, "dark")])
def test_axe_finds_nothing_serious(visit, width, theme):
    serious = []
    for name in ("index.html", "07_mlp.html", "awkward.html"):
        found = Axe().run(visit(name, width, theme)).response["violations"]
        serious += [
            (name, fault["id"], fault["nodes"][0]["html"], fault["nodes"][0]["failureSummary"])
            for fault in found
            if fault["impact"] in ("serious", "critical")
        ]
    assert not serious
