import hashlib
import json
import shutil

import pytest

from lecture6._support.sources import NOTEBOOKS
from lecture6.course.manifest import MANIFEST
from lecture6.course.outputs import WIDGET
from tests.browser.hub import jupyterhub
from tests.browser.lab import Notebook, answered, picture


@pytest.mark.slow
@pytest.mark.skipif(
    not shutil.which("configurable-http-proxy"), reason="JupyterHub needs its proxy"
)
def test_each_student_gets_a_copy_that_updates_round_their_work(browser):
    with jupyterhub() as hub, browser.new_context() as context:
        page = context.new_page()
        page.goto(hub.url)
        page.get_by_label("Username").fill("first")
        page.get_by_label("Password").fill(hub.token)
        page.keyboard.press("Enter")
        page.wait_for_url("**/00_start_here.ipynb*", timeout=180_000)
        notebook = Notebook(page, page.url)
        notebook.run_all()
        stage = notebook.stage(notebook.stage_cells()[0])
        before = picture(stage)
        with answered(stage):
            stage.get_by_role("slider").first.press("End")
        assert picture(stage) != before
        assert notebook.evaluate("__import__('os').environ['OPENBLAS_NUM_THREADS']") == "'1'"
        notebook.command("docmanager:save")
        page.close()

        mine = hub.folder / "first" / "lecture6-course"
        work = (mine / "00_start_here.ipynb").read_bytes()
        assert work != (NOTEBOOKS / "00_start_here.ipynb").read_bytes()
        assert WIDGET.encode() not in work
        # Make lesson 1 an untouched copy from an older release.
        record = json.loads((mine / MANIFEST).read_bytes())
        record["files"]["01_sigmoid.ipynb"] = hashlib.sha256(b"older").hexdigest()
        (mine / MANIFEST).write_text(json.dumps(record), encoding="utf-8")
        (mine / "01_sigmoid.ipynb").write_bytes(b"older")
        hub.stop("first")
        (mine.parent / "random.py").write_text("raise SystemExit('mine')", encoding="utf-8")
        hub.start("first")
        hub.start("second")
        assert (mine / "00_start_here.ipynb").read_bytes() == work
        for folder, lesson in [
            (mine, "01_sigmoid"),
            (hub.folder / "second" / mine.name, "00_start_here"),
        ]:
            assert (folder / f"{lesson}.ipynb").read_bytes() == (
                NOTEBOOKS / f"{lesson}.ipynb"
            ).read_bytes()
