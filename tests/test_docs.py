"""The docs' examples run as written, and their links lead somewhere."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def run_example(page):
    names = {}
    exec(re.search(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)[1], names)
    return names


def test_the_readmes_example_prints_what_it_says(capsys):
    run_example("README.md")
    said = re.findall(r"^print\(.*\)  # (.*)$", (ROOT / "README.md").read_text("utf-8"), re.M)
    assert capsys.readouterr().out.splitlines() == said


def test_every_link_in_the_docs_leads_to_a_file_and_a_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
        return {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings}

    dead = []
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        prose = re.sub(r"(?s)(`+).*?\1", "", page.read_text("utf-8"))
        for path, anchor in re.findall(r"\]\(([^():#]*)(?:#([^()]*))?\)", prose):
            there = page.parent / path if path else page
            if not there.exists() or (anchor and anchor not in anchors(there)):
                dead.append((page.name, path, anchor))
    assert not dead
