"""IMDB reviews from a CSV file to a scored classifier. Run: python benchmarks/own_text.py"""

import csv
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from lecture6 import LogisticRegression, TextClassifier, TextFeatures, read_labelled
from lecture6.data.corpora import reviews
from lecture6.data.split import split


def measure() -> list[str]:
    """Markdown rows: | work | ours | against | result | target |."""
    (small, small_peak, small_score), (large, peak, score) = run(2_500), run(25_000)
    work = "IMDB reviews, CSV file to scored classifier"
    return [
        f"| 2,500 {work} | {small:.1f} s, {small_peak:.2f} GB | – "
        f"| accuracy {small_score:.1%} | – |",
        f"| 25,000 {work} | {large:.1f} s, {peak:.2f} GB | – | accuracy {score:.1%} | 60 s, 2 GB |",
        f"| Ten times the reviews | {large:.1f} s | {small:.1f} s for 2,500 "
        f"| {large / small:.1f} times as long | at most 12 times |",
    ]


def run(size: int) -> list[float]:
    """[seconds, peak GB, test accuracy] for this many reviews, in a process of its own."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "reviews.csv")
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["text", "label"])
            # The reviews are sorted by label, so take them at even steps.
            writer.writerows(r for i, r in enumerate(reviews("imdb")) if i % (25_000 // size) == 0)
        return json.loads(subprocess.check_output([sys.executable, __file__, path]))


def _file_to_score(path: str) -> list[float]:
    start = time.perf_counter()
    train, test = split(read_labelled(path))
    model = TextClassifier(TextFeatures(), LogisticRegression()).fit(train.texts, train.labels)
    score = model.score(test.texts, test.labels)
    return [time.perf_counter() - start, _peak_bytes() / 1e9, score]


def _peak_bytes() -> int:
    if sys.platform == "linux":  # where getrusage would count the parent's peak too
        status = Path("/proc/self/status").read_text("utf-8")
        return int(status.split("VmHWM:")[1].split()[0]) * 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


if __name__ == "__main__":
    print(json.dumps(_file_to_score(sys.argv[1])) if sys.argv[1:] else "\n".join(measure()))
