import pytest

from tests.browser.lab import chromium, find_chromium, jupyterlab


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        pytest.skip("No Chromium on the PATH or in CHROMIUM, so the browser tests were skipped.")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(browser):
    with jupyterlab(browser) as lab:
        yield lab
