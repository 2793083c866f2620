"""One persistent matplotlib figure, of which a frame redraws only what moves."""

import io
import logging
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine as Constrained
from matplotlib.patches import Rectangle
from matplotlib.transforms import IdentityTransform
from PIL import Image

from lecture6.classifiers.classifier import NotLearntWarning
from lecture6.explore.stage import lettering, narrow, theme
from lecture6.explore.stage.caption import Caption

# matplotlib's settings are global, so only one thread at a time may work an explorer.
WORKING = threading.RLock()
_FONT_LOG = logging.getLogger("matplotlib.font_manager")


@contextmanager
def themed() -> Iterator[None]:
    """Draw in the course's theme."""

    def matters(record: logging.LogRecord) -> bool:
        return "font weight" not in str(record.msg)  # a font for another script may have no bold

    with WORKING, warnings.catch_warnings():
        # An explorer shows how well its model does, and a poor one is often the point.
        warnings.simplefilter("ignore", NotLearntWarning)
        # In a notebook the browser draws such characters, or says which font to install.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        _FONT_LOG.addFilter(matters)
        # `rc_context` would copy and check every setting, at a fifth of the cost of a frame.
        settings = matplotlib.rcParams
        theirs = {name: settings._get(name) for name in theme.style()}
        try:
            for name, value in theme.style().items():
                settings._set(name, value)
            yield
        finally:
            for name, value in theirs.items():
                settings._set(name, value)
            _FONT_LOG.removeFilter(matters)


class Picture:
    """What `setup` draws is the background. What `draw` adds lasts for one frame."""

    def __init__(
        self, setup: Callable[[Figure], None], draw: Callable[[], Caption], size: tuple[int, int]
    ) -> None:
        self._setup, self._draw, self._usual_size = setup, draw, size
        self.size = size  # as it is drawn, which differs on a narrow screen
        self._large, self._narrow = False, 0  # if narrow, the width that is being tried
        # Each is called after every change, with the error if there was one.
        self.listeners: list[Callable[[BaseException | None], None]] = []
        self._start_blank()

    def _start_blank(self) -> None:
        with themed():
            self._figure = Figure()
        self._canvas = FigureCanvasAgg(self._figure)
        self._moving: list[Artist] = []
        self._kept: list[Artist] = []
        self._key: object = None  # what the kept artists show
        self._backgrounds: dict[int, Any] = {}  # by width in pixels
        self._with_kept: dict[tuple[int, bool], Any] = {}  # the same, with the kept artists on it
        self._blank, self._built = True, False

    def _build(self) -> None:
        """Clear the figure, and let `setup` draw the background."""
        self._moving, self._kept, self._key = [], [], None
        self._backgrounds.clear()
        self._with_kept.clear()
        self._laid_out, self._look = False, self._look_of_axes()
        # Type and lines are measured in points, so on a smaller sheet they come out larger.
        dpi = 100 * (theme.LARGE if self._large else 1)
        with themed():
            self.figure.clear()
            self.figure.set_dpi(dpi)
            width, height = self._usual_size
            width = min(self._narrow or width, width)
            self.figure.set_size_inches(width / dpi, height / dpi)
            self.figure.set_layout_engine("constrained")
            self._setup(self.figure)
            if self._narrow and (columns := narrow.stack(self.figure)) > 1:
                # A computed layout can close up; one with fixed margins needs all its height.
                share = 0.85 if isinstance(self.figure.get_layout_engine(), Constrained) else 1.05
                height = round(share * height * columns)
                self.figure.set_size_inches(width / dpi, height / dpi)
            elif not any(axes.get_subplotspec() for axes in self.figure.axes):
                width = self._usual_size[0]  # axes that were placed by hand keep their shape
                self.figure.set_size_inches(width / dpi, height / dpi)
            self.size = width, height
        for axes in self.figure.axes:
            axes.autoscale_view()
            axes.set_autoscale_on(False)  # axes that jump about hide what is changing
            if isinstance(axes.patch, Rectangle):  # the unit square, which each new mark asks about
                axes.patch.get_patch_transform = IdentityTransform  # type: ignore[method-assign]
        self._fixed = {artist for axes in self.figure.axes for artist in axes.get_children()}
        self._built = True

    @property
    def figure(self) -> Figure:
        """The figure, drawn again if it was released."""
        if self._blank:
            self.redraw()
        return self._figure

    def invalidate(self) -> None:
        """Have the next frame begin with `setup`."""
        self._built = False

    def suit(self, large: bool, is_narrow: bool = False) -> None:
        """Choose the size of the type, and the layout, from the next frame on."""
        if (large, is_narrow) != (self._large, bool(self._narrow)):
            self._large, self._narrow, self._built = large, narrow.WIDTHS[0] * is_narrow, False

    def make_room(self, width: int | None = None) -> None:
        """On a narrow screen, draw the type smaller against the picture until the labels fit."""
        while self._narrow and self.size[0] < self._usual_size[0]:
            self.frame(width)
            with themed():
                if not narrow.text_faults(self.figure):
                    return
            self._narrow = next((w for w in narrow.WIDTHS if w > self._narrow), self._usual_size[0])
            self.invalidate()
            self.redraw()

    def release(self) -> None:
        """Free the figure's pixels: IPython keeps every cell's result, even one long replaced."""
        self._figure.clear()
        self._figure.set_canvas(None)  # type: ignore[arg-type]
        self._start_blank()

    def redraw(self) -> Caption:
        """Take away the last frame's artists, and let `draw` add this one's."""
        self._blank = False
        if not self._built:
            self._build()
        for artist in self._moving:
            artist.remove()
        with themed():
            try:
                caption = self._draw()
            finally:
                self._moving = self._added()
            for axes in self.figure.axes:
                axes.containers.clear()  # or every frame's bars would be kept for ever
            if not self._laid_out:
                self._lay_out()
                self._key = None
                return self.redraw()  # an arrow's head is shaped by the axes' final size
        look = self._look_of_axes()
        if look != self._look:
            self._look = look
            self._backgrounds.clear()
            self._with_kept.clear()
        return caption

    def keep(self, key: object, draw: Callable[[], None]) -> None:
        """Begin a frame with what `draw` adds. Those marks are reused until `key` changes."""
        if key != self._key:
            for artist in self._kept:
                artist.remove()
            self._kept, self._key, self._with_kept = [], None, {}
            draw()
            self._kept, self._key = self._added(), key

    def _added(self) -> list[Artist]:
        """The artists that this frame has added, in the order in which to draw them."""
        old = self._fixed.union(self._kept)
        artists = [a for axes in self.figure.axes for a in axes.get_children() if a not in old]
        return sorted(artists, key=Artist.get_zorder)

    def image(self, width: int | None = None) -> Image.Image:
        """The present frame, `width` pixels wide."""
        return self.frame(width, for_browser=False)[0]

    def frame(
        self, width: int | None = None, for_browser: bool = True
    ) -> tuple[Image.Image, list[lettering.Label]]:
        """The present frame, and the labels that are left out of it for the browser to draw."""
        with themed():
            figure = self.figure
            width = width or self.size[0]
            if figure.dpi != (dpi := (width + 0.01) / figure.get_figwidth()):
                figure.set_dpi(dpi)
            renderer = self._canvas.get_renderer()
            if (width, for_browser) in self._with_kept:
                region, labels = self._with_kept[width, for_browser]
                self._canvas.restore_region(region)
            else:
                labels = self._draw_background(width, for_browser)
                if self._kept:
                    labels = labels + self._paint(self._kept, for_browser)
                    region = self._canvas.copy_from_bbox(figure.bbox)
                    self._with_kept = {(width, for_browser): (region, labels)}
            labels = labels + self._paint(self._moving, for_browser)
            size = int(renderer.width), int(renderer.height)
            image = Image.frombytes("RGB", size, renderer.buffer_rgba(), "raw", "RGBX")
        return image, labels

    def _paint(self, artists: list[Artist], for_browser: bool) -> list[lettering.Label]:
        renderer = self._canvas.get_renderer()
        with lettering.collected(renderer, for_browser) as labels:
            for artist in artists:
                artist.draw(renderer)
        return labels

    def _draw_background(self, width: int, for_browser: bool) -> list[lettering.Label]:
        region, labels, left_out = self._backgrounds.get(width, (None, [], False))
        if region and (left_out == for_browser or not labels):
            self._canvas.restore_region(region)
            return list(labels)
        renderer = self._canvas.get_renderer()
        with self._without_moving(), lettering.collected(renderer, for_browser) as labels:
            self._canvas.draw()
        if len(self._backgrounds) > 2:
            self._backgrounds.clear()
        region = self._canvas.copy_from_bbox(self.figure.bbox)
        self._backgrounds[width] = region, labels, for_browser
        return labels

    def locate(
        self, across: float, down: float, axes: Axes | None
    ) -> tuple[Axes, float, float] | None:
        """Data coordinates of a place given as shares of the picture, kept inside the axes.

        With no `axes`, uses the one under that place, if there is one.
        """
        place = self.figure.transFigure.transform((across, 1 - down))
        axes = axes or next((a for a in self.figure.axes if a.bbox.contains(*place)), None)
        if axes is None:
            return None
        x, y = axes.transData.inverted().transform(place.clip(axes.bbox.min, axes.bbox.max))
        return axes, float(x), float(y)

    def _lay_out(self) -> None:
        """Place the axes once, and then leave them, because a layout takes several frames' time."""
        with self._without_moving():
            self.figure.draw_without_rendering()
        self.figure.set_layout_engine("none")
        self._laid_out = True

    @contextmanager
    def _without_moving(self) -> Iterator[None]:
        shown = [artist for artist in self._kept + self._moving if artist.get_visible()]
        for artist in shown:
            artist.set_visible(False)
        try:
            yield
        finally:
            for artist in shown:
                artist.set_visible(True)

    def _look_of_axes(self) -> list[Any]:
        """Everything in the background that `draw` may change."""
        return [
            [
                (axes.viewLim.bounds, axes.get_title(), axes.get_title("left"), axes.axison),
                (axis.get_label_text(), axis.get_major_locator(), axis.get_major_formatter()),
            ]
            for axes in self.figure.axes
            for axis in (axes.xaxis, axes.yaxis)
        ]


def encoded(image: Image.Image, kind: str = "png") -> bytes:
    """A "png" file, which is exact, or a "jpeg", which takes a quarter of the time."""
    file = io.BytesIO()
    image.save(file, kind, **({"quality": 88, "subsampling": 0} if kind == "jpeg" else {}))
    return file.getvalue()
