"""Screenshots of explorers in real JupyterLab at 1280 × 720, to look at.

python -m tools.look FOLDER [--dark] [--large] [--play] "sigmoid_curve()" "sigmoid_curve(w=-3)"
"""

import argparse
from pathlib import Path

from tests.browser.lab import at_rest, chromium, jupyterlab

ROOM = 570  # the notebook's height in a 720-pixel window


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("calls", nargs="+")
    parser.add_argument("--dark", action="store_true", help="use JupyterLab's dark theme")
    parser.add_argument("--large", action="store_true", help="switch on large type")
    parser.add_argument("--play", action="store_true", help="press Play for three seconds first")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with chromium() as browser, jupyterlab(browser) as lab:
        name = lab.write("from lecture6 import explore", *(f"explore.{c}" for c in options.calls))
        with lab.open(name) as notebook:
            if options.dark:
                notebook.command("apputils:change-theme", theme="JupyterLab Dark")
            if options.large:
                notebook.page.evaluate("localStorage.setItem('lecture6-large-type', 'on')")
            notebook.run_all()
            if failures := [o["evalue"] for o in notebook.outputs() if "evalue" in o]:
                raise SystemExit(failures[0])
            for index, call in enumerate(options.calls, 1):
                stage = notebook.stage(index)
                if options.play and stage.locator(".l6-play").count():
                    stage.locator(".l6-play").click()
                    notebook.page.wait_for_timeout(3000)
                    stage.get_by_role("button", name="Step", exact=True).click()
                    at_rest(stage)
                path = options.folder / f"{index:02}-{call.partition('(')[0]}.png"
                stage.screenshot(path=path)
                height = stage.evaluate("(node) => node.offsetHeight")
                print(path, f"{height} px high", "TOO HIGH" * (height > ROOM), *notebook.errors)


if __name__ == "__main__":
    main()
