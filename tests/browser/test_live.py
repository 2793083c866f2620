"""The published course in a browser, used as one student uses it over a term. The order matters."""

import json
import re
import shutil
from ast import literal_eval
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from lecture6._support.zips import unzipped
from lecture6.course import live
from lecture6.course.copy import deliver, new_course
from lecture6.course.manifest import read_manifest
from lecture6.course.outputs import WIDGET
from lecture6.exercises import record
from tests.browser import test_other_browsers as others
from tests.browser import verdicts
from tests.browser.lab import NOTEBOOKS, PATIENCE, answered, picture
from tests.browser.live import HOSTS, LiveNotebook, profile, publish, static_server
from tests.browser.test_upload import TASTES, upload
from tests.homework import notebooks as homework

pytestmark = [pytest.mark.slow, pytest.mark.live]

FOUND = (path.relative_to(NOTEBOOKS).as_posix() for path in sorted(NOTEBOOKS.rglob("*.ipynb")))
LESSONS = [name for name in FOUND if not re.match(r"homework/|private/|glossary|(.*/)?\.", name)]
FIRST, OWN = "01_sigmoid.ipynb", "week 2/mine é.ipynb"
OWN_CELLS = [
    "from lecture6 import check, explore, progress\nprint(open('notes.txt', 'rb').read())",
    "explore.sigmoid_curve()",
    "explore.loss_surface()",
    "check('one_more_word')",
]
NOTES = "café\r\n".encode("cp1252")
SAMPLE = Path(__file__).parents[1] / "samples" / "browser-1.json"


def write(path, sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    for cell in cells:
        cell.metadata.slideshow = {"slide_type": "slide"}
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """An instructor's course: ours, and a notebook of their own in a folder, with its data."""
    home = tmp_path_factory.mktemp("live")
    course, folder = home / "course", home / "www" / "my class" / "nlp"
    new_course(course)
    (course / OWN).parent.mkdir()
    write(course / OWN, OWN_CELLS)
    (course / OWN).with_name("notes.txt").write_bytes(NOTES)
    publish(course, folder)
    with static_server(home / "www") as (host, sent):
        url = f"{host}my%20class/nlp/"
        yield SimpleNamespace(home=home, course=course, folder=folder, url=url, sent=sent)


@pytest.fixture(scope="module")
def student(browser, site):
    """One browser profile. `visit` closes the open tab and follows a link in a new one."""
    with profile(browser.browser_type, site.home / "profile") as context:
        student = SimpleNamespace(context=context, tab=None)

        def close():
            if tab := student.tab:
                tab.page.close()
                assert not tab.errors
                web = (urlsplit(url) for url in tab.requests if url.startswith("http"))
                assert {url.hostname for url in web} <= set(HOSTS)

        def visit(address):
            close()
            student.tab = LiveNotebook(context, address if "://" in address else site.url + address)
            return student.tab

        student.visit = visit
        yield student
        close()


@pytest.fixture
def tab(student):
    return student.tab or student.visit(live.link(OWN))


def printed(cells):
    """What each code cell shows as text. A progress bar, on stderr, depends on the clock."""
    found = []
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        parts = [
            output.get("evalue") or output.get("text") or output["data"].get("text/plain", "")
            for output in cell["outputs"]
            if output.get("name") != "stderr" or "\r" not in "".join(output["text"])
        ]
        text = "".join(map("".join, parts))  # progress() was stored outside a course folder
        found.append(re.sub(r"(?s)^(You have done 0 of).*", r"\1", text))
    return found


def source_of(notebook):
    return "\n".join("".join(cell["source"]) for cell in notebook["cells"])


def test_one_click_gives_live_explorers_and_fetches_only_what_the_lesson_uses(student, site):
    tab = student.visit(FIRST.replace(".ipynb", ".html"))
    stage = tab.stage(tab.stage_cells()[0])
    before, box = picture(stage), stage.locator("input[type=range]").first.bounding_box()
    with answered(stage):
        tab.page.mouse.move(box["x"] + 0.5 * box["width"], box["y"] + box["height"] / 2)
        tab.page.mouse.down()
        tab.page.mouse.move(box["x"] + 0.1 * box["width"], box["y"] + box["height"] / 2, steps=5)
        tab.page.mouse.up()
    assert picture(stage) != before
    assert not [path for path, _ in site.sent if re.search("data/(?!reviews)", path)]
    assert not Axe().run(tab.page, context="#l6-bar").response["violations"]


def test_modules_import_as_on_a_laptop(tab):
    """The student's folder comes after Python's library, and before other packages."""
    names = ["helpers", "sched", "openpyxl", "prompt_toolkit"]
    program = f"""
import importlib, os, sys
for name in {names}:
    with open(name + ".py", "w") as file:
        file.write("MINE = True")
importlib.invalidate_caches()
mine = [name for name in {names} if hasattr(importlib.import_module(name), "MINE")]
for name in {names}:
    os.remove(name + ".py")
    del sys.modules[name]
"""
    tab.evaluate(f"exec({program!r}, globals())")
    assert tab.evaluate("mine") == "['helpers', 'openpyxl', 'prompt_toolkit']"


def test_what_the_start_leaves_out_is_loaded_when_it_is_used(tab):
    loaded = "{'prompt_toolkit.keys', 'numpy.f2py.f2py2e'} & set(__import__('sys').modules)"
    assert tab.evaluate(loaded) == "set()"
    program = "from numpy.testing import assert_equal; import IPython.terminal.embed as terminal"
    tab.evaluate(f"exec({program!r}, globals())")
    assert tab.evaluate("assert_equal(2, 2)") == "None"
    assert tab.evaluate("terminal.InteractiveShellEmbed.__name__") == "'InteractiveShellEmbed'"


@pytest.mark.parametrize("name", LESSONS)
def test_each_lesson_and_deck_prints_what_it_prints_on_a_laptop(tab, name):
    if not tab.page.url.endswith(name):
        tab.open(name)
        tab.run()
    assert printed(tab.cells()) == printed(json.loads((NOTEBOOKS / name).read_bytes())["cells"])
    for index in tab.stage_cells():
        expect(tab.stage(index).locator(".l6-error")).to_have_count(0)
    if name.startswith("10_"):
        stage = tab.stage(tab.stage_cells()[0])
        upload(stage, "mes goûts.csv", TASTES)
        with tab.page.expect_download() as download:
            stage.get_by_role("button", name="Save predictions").click()
        assert "café on day" in download.value.path().read_text("utf-8-sig")
    assert len(tab.page.evaluate("[...jupyterapp.serviceManager.sessions.running()]")) <= 3


def answered_homework(hw):
    """A student's cells, with the model's functions in them. Long trainings are left out."""
    for name, cell in homework.cells(hw).items():
        shown = homework.released(hw)[name][0]
        if cell.metadata.nbgrader.solution and shown.startswith("def "):
            yield cell.source
        elif "marker.check" in shown or not cell.metadata.nbgrader.grade:
            yield shown.replace('student_id = ""', 'student_id = "ada"')


def homeworks():
    """Each homework's cells, and then its questions again for other students."""
    found = {hw: list(answered_homework(hw)) for hw in homework.SOURCES if hw.startswith("hw")}
    for cells in found.values():
        asks = [cell for cell in cells if "marker.ask" in cell]
        cells += [f"marker.sign('student{n}')\n{cell}" for n in range(20) for cell in asks]
    return found


def test_every_verdict_and_every_students_numbers_are_the_same(tab):
    source, given = Path(verdicts.__file__).read_text("utf-8"), homeworks()
    tab.evaluate(f"exec({source!r}, globals())")
    there = tab.evaluate(f"__import__('json').dumps(verdicts({given!r}))")
    assert json.loads(literal_eval(there)) == json.loads(json.dumps(verdicts.verdicts(given)))
    naive = "__import__('lecture6').check('safe_sigmoid', lambda z: 1 / (1 + np.exp(-z))).mistake"
    tab.evaluate("exec('import numpy as np', globals())")
    assert tab.evaluate(naive) == "'overflow'"


def test_a_homework_can_be_uploaded_tested_and_downloaded(tab, site):
    sources = list(answered_homework("hw1"))[:4]  # as far as its first test
    write(mine := site.home / "my homework.ipynb", sources)
    tab.command("filebrowser:go-to-path", path="/")
    with tab.page.expect_file_chooser() as chooser:
        tab.page.get_by_title("Upload Files").first.click()
    chooser.value.set_files(mine)
    expect(tab.page.locator(".jp-DirListing-item", has_text=mine.name)).to_be_visible()
    tab.open(mine.name)
    tab.run()
    with tab.page.expect_download() as download:
        tab.command("docmanager:download")
    handed_in = nbformat.read(download.value.path(), 4)
    assert printed(handed_in.cells) == verdicts.transcript(sources)


def test_play_and_slides_in_an_instructors_own_notebook(tab):
    tab.open(OWN)
    tab.run()
    assert printed(tab.cells())[0] == f"{NOTES}\n"
    figure = "__import__('matplotlib.figure').figure.Figure().text(0, 0, 'é').figure"
    tab.evaluate(f"{figure}.savefig('a.pdf')")  # which imports a package that was not loaded
    assert tab.evaluate("open('a.pdf', 'rb').read(4)") == "b'%PDF'"
    stage = tab.stage(2)
    stage.locator(".l6-play").click()
    expect(stage.locator(".l6-steps")).to_have_text(re.compile(r"\d\d"))
    stage.locator(".l6-play").click()
    tab.command("deck:start")
    tab.page.keyboard.press("PageDown")
    expect(tab.page.locator('.jp-deck-mod-visible[data-windowed-list-index="3"]')).to_be_visible()
    expect(tab.page.locator("#l6-bar")).to_be_hidden()
    tab.command("deck:stop")


def test_an_endless_loop_can_be_stopped_and_the_work_downloaded_meanwhile(tab, site):
    tab.open(OWN)
    tab.type_cell("while True: print('again')")
    tab.page.keyboard.press("Control+Enter")
    expect(tab.page.get_by_text("prints too much")).to_be_attached(timeout=PATIENCE)
    with tab.page.expect_download() as download:
        tab.button("Download my work").click()
    assert b"while True" in unzipped(download.value.path().read_bytes(), 10**9)[0][OWN]
    tab.button("Stop").click()
    expect(tab.news).to_contain_text("Stopped")
    tab.page.locator(".jp-Notebook:visible .jp-mod-active .cm-content").fill("mine = 6 * 7")
    tab.run()
    assert tab.evaluate("mine") == "42"
    assert tab.evaluate("__import__('os').environ['JPY_SESSION_NAME']") == repr(OWN)


def test_saving_by_hand_while_the_page_saves_finds_no_conflict(tab):
    tab.open(OWN)
    script = f"""async () => {{
        const {{ model }} = {tab.PANEL}.context;
        window.saves = 0;
        for (let i = 1; i <= 30; i++) {{
            model.setMetadata("edits", i);
            jupyterapp.commands.execute("docmanager:save").then(() => window.saves++);
            jupyterapp.shell.currentWidget.context.save().then(() => window.saves++);
            await new Promise((done) => setTimeout(done, i));
        }}
    }}"""
    tab.page.evaluate(script)
    tab.page.wait_for_function("window.saves === 60 || document.querySelector('.jp-Dialog')")
    expect(tab.page.locator(".jp-Dialog")).to_have_count(0)
    assert tab.stored(OWN)["metadata"]["edits"] == 30


def test_a_second_tab_takes_over_with_the_work_and_fetches_nothing_large(student, tab, site):
    tab.open(OWN)
    card = tab.page.locator(".jp-Notebook:visible .l6-live:has(.l6-option)").first
    card.locator(".l6-option").first.click()
    expect(card).to_have_attribute("data-verdict", re.compile("right|wrong"))
    tab.type_cell("typed = 'a moment ago'")
    site.sent.clear()
    student.tab = LiveNotebook(student.context, site.url + live.link(OWN))
    expect(tab.page.get_by_text("now open in another tab")).to_be_visible()
    tab.page.close()
    assert student.tab.evaluate("typed") == "'a moment ago'"
    assert [(path, size) for path, size in site.sent if size > 100_000] == []


def test_after_a_closed_tab_and_a_correction_the_work_is_all_there(student, tab, site):
    tab.open(OWN)
    tab.type_cell("late = 'while it was being corrected'")
    write(site.course / OWN, [*OWN_CELLS, "print('corrected')"])
    lesson = site.course / FIRST
    lesson.write_bytes(lesson.read_bytes().replace(b'"# 1. ', b'"# 1. Corrected: ', 1))
    publish(site.course, site.folder)

    tab = student.visit(live.link(OWN))
    expect(tab.news).to_contain_text("the new version is week 2/mine é_updated.ipynb")
    assert tab.evaluate("late") == "'while it was being corrected'"
    assert "print('corrected')" in source_of(tab.stored("week 2/mine é_updated.ipynb"))
    assert "# 1. Corrected: " in source_of(tab.stored(FIRST))  # it was only run
    attempts = record.read(tab.stored(record.FILE).encode()).attempts
    assert ("prediction", Path(OWN).name) in {
        (attempt.kind, attempt.notebook) for attempt in attempts
    }
    tab.command("docmanager:save")
    saved = tab.stored(OWN)
    assert saved["metadata"]["kernelspec"]["name"] == "python3"
    assert "image/png" in json.dumps(saved)
    assert WIDGET not in json.dumps(saved)


def test_the_download_opens_on_a_laptop_and_comes_back_to_another_course(student, tab, site):
    with tab.page.expect_download() as download:
        tab.button("Download my work").click()
    laptop = site.home / "laptop"
    shutil.unpack_archive(download.value.path(), laptop, "zip")
    assert read_manifest(laptop).source == site.url + "course.zip"
    assert record.course_folder(laptop / "week 2") == laptop
    assert not deliver(laptop).beside
    (laptop / "from the laptop.txt").write_text("naïve", "utf-8")
    zipped = shutil.make_archive(site.home / "back", "zip", site.home, "laptop")

    # A second course on the same host shares nothing with the first, which stays open.
    shutil.copytree(site.folder, site.folder.with_name("other"))
    other = LiveNotebook(student.context, site.url.replace("/nlp/", "/other/") + live.link(OWN))
    assert "late =" not in source_of(other.stored(OWN))
    other.page.locator("#l6-file").set_input_files(site.course / OWN)
    expect(other.news).to_contain_text("cannot be read as a zip", timeout=PATIENCE)
    other.page.locator("#l6-file").set_input_files(zipped)
    expect(other.news).to_contain_text("Brought back", timeout=PATIENCE)
    assert "late =" in source_of(other.stored(OWN))
    assert other.stored("from the laptop.txt") == "naïve"
    assert set(tab.stored(record.FILE).splitlines()) <= set(other.stored(record.FILE).splitlines())
    other.page.close()
    assert tab.evaluate("open('notes.txt', 'rb').read()") == repr(NOTES)


def test_work_stored_by_version_1_opens_though_its_install_was_cut_short(student, site):
    """The sample is IndexedDB's records. Most of the course's files are not among them."""
    shutil.copytree(site.folder, site.folder.with_name("old"))
    url = site.url.replace("/nlp/", "/old/")
    page = student.context.new_page()
    page.goto(url + "live/python.json")
    page.evaluate(
        """(records) => new Promise((done) => {
            const name = `JupyterLite Storage - ${location.pathname.replace("python.json", "")}`;
            const opening = indexedDB.open(name);
            opening.onupgradeneeded = () => {
                const files = opening.result.createObjectStore("files");
                for (const record of records) files.put(record, record.path);
            };
            opening.onsuccess = () => done(opening.result.close());
        })""",
        json.loads(SAMPLE.read_bytes()),
    )
    page.close()
    tab = student.visit(url + live.link("notes.ipynb"))
    assert tab.evaluate("mine") == "42"
    assert tab.evaluate("sorted(progress().solved)") == "['sigmoid']"
    assert tab.stored(FIRST)["cells"]


def test_a_lesson_in_firefox(site):
    with others.firefox() as driver:
        driver.set_window_size(1280, 900)
        driver.get(site.url + live.link(FIRST))
        others.wait(driver, lambda: "Running cell" in driver.find_element(By.ID, "l6-status").text)
        others.wait(driver, driver.find_element(By.ID, "l6-run").is_displayed)
        cells = driver.execute_script(f"return {others.PANEL}.content.model.toJSON().cells")
        assert printed(cells) == printed(json.loads((NOTEBOOKS / FIRST).read_bytes())["cells"])
        stage = others.shown(driver, ".l6-stage")
        others.wait(driver, lambda: stage.get_attribute("data-sharp") == "true")
        frames = stage.get_attribute("data-frames")
        stage.find_element(By.CSS_SELECTOR, "input[type=range]").send_keys(Keys.ARROW_LEFT)
        others.wait(driver, lambda: stage.get_attribute("data-frames") != frames)
        card = others.shown(driver, ".l6-live:has(.l6-option)")
        card.find_element(By.CSS_SELECTOR, ".l6-option").click()
        others.wait(driver, lambda: card.get_attribute("data-verdict") in ("right", "wrong"))
        read = f"return jupyterapp.serviceManager.contents.get('{record.FILE}')"
        assert driver.execute_script(read)["size"]
