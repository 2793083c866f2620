"""Run All leaves the reader where they were, and not at the foot of the page."""

import pytest

pytestmark = pytest.mark.slow

CELLS = [f"print('line\\n' * 15); runs.append({i})" for i in range(12)]


@pytest.mark.parametrize("app", ["lab/tree", "notebooks"])
def test_what_is_at_the_top_of_the_window_stays_there(lab, app):
    name = lab.write("runs = globals().get('runs', [])", *CELLS)
    with lab.open(name, app) as notebook:
        page = notebook.page
        assert page.evaluate("jupyterapp.isPluginActivated('lecture6-run-all:plugin')")
        for run, index in enumerate([0, 6], 1):  # the second run clears the outputs above the cell
            cell = page.locator(".jp-Notebook .jp-Cell").nth(index)
            cell.evaluate("cell => cell.scrollIntoView()")
            before = cell.bounding_box()["y"]
            page.locator(".lm-MenuBar-item", has_text="Run").click(timeout=30_000)
            page.locator('.lm-Menu [data-command="runmenu:run-all"]').click(timeout=30_000)
            page.get_by_text(f"[{13 * run}]:").first.wait_for(timeout=60_000)
            assert notebook.evaluate("len(runs)") == str(12 * run)
            # Notebook 7 can shift by a line. Without the extension the cell leaves the window.
            assert cell.bounding_box()["y"] == pytest.approx(before, abs=40)
        # Notebook 7 reports an error from its settings registry, so look only for ours.
        assert not [error for error in notebook.errors if "lecture6-run-all" in error]
