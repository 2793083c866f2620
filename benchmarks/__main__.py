"""Measure lecture6 beside its peers, and print Markdown: python -m benchmarks [PART ...]"""

import argparse
from importlib import import_module

PARTS = (
    "first_start",
    "neural",
    "kernels",
    "own_text",
    "novel",
    "lessons",
    "frames",
    "dragging",
    "live",
    "endurance",
    "classroom",
)

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
parts = parser.parse_args().parts or PARTS
if unknown := set(parts) - set(PARTS):
    parser.error(f"there is no part {unknown.pop()!r}; expected any of {', '.join(PARTS)}")
print("| Work | Ours | Against | Result | Target |\n|---|---|---|---|---|")
for part in parts:
    for line in import_module(f"benchmarks.{part}").measure():
        print(line, flush=True)
