"""Texts with a label each."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any


@dataclass(repr=False)
class LabelledTexts:
    """`texts[i]` has `labels[i]`. `notes` says what a reader chose, merged or left out."""

    texts: list[str]
    labels: list[Any]
    notes: list[str] = field(default_factory=list)
    label_names: dict[Any, str] = field(default_factory=dict)

    def name(self, label: Any) -> str:
        """What to call a label in a picture."""
        return self.label_names.get(label, str(label))

    def __len__(self) -> int:
        return len(self.texts)

    def __repr__(self) -> str:
        sizes = sorted(Counter(self.labels).items())
        shown = ", ".join(f"{self.name(label)} ({size:,})" for label, size in sizes[:10])
        more = f" and {len(sizes) - 10:,} more" if len(sizes) > 10 else ""
        return "\n".join([f"{len(self):,} texts: {shown}{more}", *self.notes])
