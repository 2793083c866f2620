"""The smallest explorer that uses every part of the stage."""

from lecture6.explore.stage import drawing
from lecture6.explore.stage.caption import Caption, html
from lecture6.explore.stage.controls import Choice, Ladder, Slider, Text, Toggle, button
from lecture6.explore.stage.trainer import Trainer


class Toy(Trainer):
    """A dot that walks to the right."""

    rebuild_on = ("title",)
    x = Slider("start x", 0.0, -5, 5, 0.5, symbol="x")
    rate = Ladder("rate", 0.01, [0.001, 0.01, 0.1], symbol="rate")
    title = Choice("title", "one", ["one", "two"], restarts=False)
    broken = Toggle("broken", False, restarts=False)
    text = Text("text", "hello", restarts=False)

    def run(self):
        self.place = self.x
        while self.place < 5:
            yield
            self.place += self.rate

    def setup(self, figure):
        self.axes = figure.subplots()
        self.axes.set(xlim=(-5, 5), ylim=(-1, 1), title=self.title)

    def draw(self):
        if self.broken:
            raise RuntimeError("<i>broken</i> on purpose")
        drawing.handle(self.axes, self.place, 0)
        self.axes.text(-4.5, 0.5, self.text[:40])
        return Caption(html("<em>{}</em>", self.text), f"A dot at {self.place:.3f}.")

    def pointer(self, event):
        self.move(x=event.x)

    @button("Centre")
    def centre(self):
        self.move(x=0)
