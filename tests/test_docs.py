"""The docs' examples run as written, and the site builds."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def run_example(page):
    names = {}
    exec(re.search(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)[1], names)
    return names


def test_the_readmes_example_prints_what_it_says(capsys):
    run_example("README.md")
    said = re.findall(r"^print\(.*\)  # (.*)$", (ROOT / "README.md").read_text("utf-8"), re.M)
    assert capsys.readouterr().out.splitlines() == said


@pytest.mark.slow
def test_the_site_builds_with_every_picture_and_link_and_no_homework(tmp_path):
    subprocess.run([sys.executable, "-m", "tools.build_site", tmp_path], cwd=ROOT, check=True)
    for page in tmp_path.rglob("*.html"):
        text = page.read_text("utf-8")
        for link in re.findall(r'(?:href|src)="([^"#?:]+)[#?"]', text):
            assert (page.parent / link).exists(), (page.name, link)
    for lesson in ROOT.glob("notebooks/*.ipynb"):
        page = (tmp_path / "notebooks" / f"{lesson.stem}.html").read_text("utf-8")
        assert page.count("<img") == lesson.read_text("utf-8").count('"image/png": "')
    assert "NeuralNGram" in (tmp_path / "api.html").read_text("utf-8")
    assert len(list((tmp_path / "notebooks").iterdir())) == len(
        list(ROOT.glob("notebooks/*.ipynb"))
    )
