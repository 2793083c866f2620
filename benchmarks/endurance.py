"""Memory through five minutes of Play, and the processor time of an idle notebook."""

from collections.abc import Iterator

import psutil

from benchmarks.timing import row
from tests.browser.lab import at_rest, chromium, jupyterlab


def measure() -> Iterator[str]:
    with chromium() as browser, jupyterlab(browser) as lab:
        name = lab.write("from lecture6 import explore", "explore.playground()")
        with lab.open(name) as notebook:
            notebook.run_all()
            page, stage = notebook.page, notebook.stage(1)
            kernel = psutil.Process(int(notebook.evaluate("__import__('os').getpid()")))
            tools = page.context.new_cdp_session(page)
            listed = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
            renderers = [
                psutil.Process(p["id"]) for p in listed["processInfo"] if p["type"] == "renderer"
            ]
            renderer = max(renderers, key=lambda process: process.memory_info().rss)

            def memory() -> list[float]:
                tools.send("HeapProfiler.collectGarbage")
                heap = tools.send("Runtime.getHeapUsage")["usedSize"]
                return [
                    size / 1e6
                    for size in (kernel.memory_info().rss, heap, renderer.memory_info().rss)
                ]

            stage.get_by_role("button", name="Play").click()
            readings = []
            for seconds in (30, 150, 150):  # the first half minute fills caches
                page.wait_for_timeout(1000 * seconds)
                readings.append(memory())
            stage.get_by_role("button", name="Pause").click()
            at_rest(stage)
            sizes = "; ".join(
                f"{what} {' → '.join(f'{size:.0f}' for size in sizes)} MB"
                for what, *sizes in zip(
                    ("kernel", "page's heap", "page's process"), *readings, strict=True
                )
            )
            yield row(
                "Five minutes of Play", sizes, "", stage.locator(".l6-steps").inner_text(), "flat"
            )
            before, frames = sum(kernel.cpu_times()[:2]), int(stage.get_attribute("data-frames"))
            page.wait_for_timeout(20_000)
            used = f"kernel {sum(kernel.cpu_times()[:2]) - before:.2f} s of processor time"
            frames = int(stage.get_attribute("data-frames")) - frames
            yield row("An idle notebook, 20 s", used, "", f"{frames} frames", "none")
