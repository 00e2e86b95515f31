"""Drawing on a PDF's pages, in points from the top left, with text in any script that the window shows."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from pathlib import Path

import pygame
from PIL import Image
from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from game.files.images import encode
from game.mapmaking.printing.layout import HEADING, MARGIN
from game.render import text as lettering
from game.render.images import as_image
from game.render.theme import Colour

PaperRect = tuple[float, float, float, float]  # left, top, width, height
Line = tuple[float, float, float, float]

BLACK: Colour = (20, 20, 24)
GREY: Colour = (105, 105, 112)
WHITE: Colour = (255, 255, 255)

_EM = 96  # pixels: text is measured at this size, and drawn at it where it must be a picture
_ASCENT, _LINE = 0.99, 1.3  # of an em, as the window's text has them


class _Jpeg(ImageReader):  # type: ignore[misc]
    """reportlab would decode each JPEG only to name it, and hold the pixels long after."""

    _dataA = None

    def getRGBData(self) -> bytes:
        return bytes(self.fp.getvalue())


class Paper:
    def __init__(self, size: tuple[float, float], title: str) -> None:
        rl_config.useA85 = 0  # it only makes pictures larger, slowly
        self.width, self.height = size
        self.title = title
        self.pages = 0
        self._canvas = Canvas(None, size, invariant=True, initialFontName=_font(lettering.font_files()[0]))
        self._canvas.setTitle(lettering.clean(title))
        self._canvas.setCreator("Wartable")
        self._canvas.setViewerPreference("PrintScaling", "None")

    def new_page(self, heading: str = "", note: str = "") -> float:
        """Returns the top of the room that is left."""
        if self.pages:
            self._canvas.showPage()
        self.pages += 1
        if not heading:
            return MARGIN
        self.text(heading, MARGIN, MARGIN + 16, 18, "title", room=self.width - 2 * MARGIN)
        self.text(note, MARGIN, MARGIN + 31, 9, colour=GREY, room=self.width - 2 * MARGIN)
        return MARGIN + HEADING

    def finish(self) -> bytes:
        self._canvas.showPage()
        return bytes(self._canvas.getpdfdata())

    def lines(
        self, lines: Iterable[Line], width: float, colour: Colour = BLACK, alpha: float = 1, dash: int = 0
    ) -> None:
        with self._state() as canvas:
            canvas.setStrokeColorRGB(*(part / 255 for part in colour), alpha=alpha)
            canvas.setLineWidth(width)
            canvas.setLineCap(0 if dash else 2)
            canvas.setDash([dash, dash] if dash else [])
            canvas.lines([(x0, self.height - y0, x1, self.height - y1) for x0, y0, x1, y1 in lines])

    def frame(self, box: PaperRect, width: float, colour: Colour = BLACK) -> None:
        x, y, right, bottom = box[0], box[1], box[0] + box[2], box[1] + box[3]
        self.lines(
            [(x, y, right, y), (right, y, right, bottom), (x, bottom, right, bottom), (x, y, x, bottom)], width, colour
        )

    def fill(self, box: PaperRect, colour: Colour, alpha: float = 1) -> None:
        with self._state() as canvas:
            canvas.setFillColorRGB(*(part / 255 for part in colour), alpha=alpha)
            canvas.rect(*self._flipped(box), stroke=0, fill=1)

    def picture(self, surface: pygame.Surface, box: PaperRect) -> None:
        if surface.get_masks()[3]:
            reader, mask = ImageReader(BytesIO(encode(as_image(surface), "PNG"))), "auto"
        else:  # straight from its pixels, which is quicker for a whole sheet
            image = Image.frombytes("RGB", surface.size, surface.get_buffer().raw, "raw", "BGRX")
            reader, mask = _Jpeg(BytesIO(encode(image, "JPEG", quality=85))), None
        self._canvas.drawImage(reader, *self._flipped(box), mask=mask)
        reader.fp.close()

    @contextmanager
    def clipped(self, box: PaperRect) -> Iterator[None]:
        with self._state() as canvas:
            path = canvas.beginPath()
            path.rect(*self._flipped(box))
            canvas.clipPath(path, stroke=0)
            yield

    def text(
        self,
        words: str,
        x: float,
        baseline: float,
        size: float,
        weight: lettering.Weight = "regular",
        colour: Colour = BLACK,
        align: float = 0,
        room: float | None = None,
    ) -> None:
        """One line, cut short to fit `room`. `align` is 0 from the left, 0.5 centred and 1 from the right."""
        words = lettering.clean(
            words if room is None else lettering.shorten(words, _EM, int(room / size * _EM), weight)
        )
        width = measure(words, size, weight)
        x -= align * width
        runs = lettering.runs(words, weight)
        with self._state() as canvas:
            line = canvas.beginText(x, self.height - baseline)
            line.setFillColorRGB(*(part / 255 for part in colour))
            if all(_embeds(face, run) for face, run in runs):
                line.setStrokeColorRGB(*(part / 255 for part in colour))
                canvas.setLineWidth(max((lettering.thickening(face, size, weight) for face, _ in runs), default=0))
                for face, run in runs:
                    line.setFont(_font(face), size)
                    line.setTextRenderMode(2 if lettering.thickening(face, size, weight) else 0)
                    line.textOut(run)
                canvas.drawText(line)
                return
            # reportlab can neither join letters nor embed the CJK faces. So the window's own lettering is
            # printed, over unseen text that can still be searched for and copied.
            self.picture(
                lettering.render(words, _EM, colour, weight), (x, baseline - size * _ASCENT, width, size * _LINE)
            )
            line.setFont(_font(lettering.font_files()[0]), size)
            line.setTextRenderMode(3)
            line.setHorizScale(100 * width / measure("n", size))
            line.textOut("n")
            canvas.addLiteral(f"/Span << /ActualText <FEFF{words.encode('utf-16-be').hex()}> >> BDC")
            canvas.drawText(line)
            canvas.addLiteral("EMC")

    def tag(self, words: str, x: float, y: float, size: float) -> None:
        """Centred on a pale slip, to be read over any art."""
        width = min(measure(words, size, "bold"), 30 * size)
        self.fill((x - width / 2 - size / 3, y - size * 0.7, width + size * 2 / 3, size * 1.4), WHITE, 0.82)
        self.text(words, x, y + size * 0.34, size, "bold", align=0.5, room=30 * size)

    def _flipped(self, box: PaperRect) -> PaperRect:
        return box[0], self.height - box[1] - box[3], box[2], box[3]

    @contextmanager
    def _state(self) -> Iterator[Canvas]:
        self._canvas.saveState()
        yield self._canvas
        self._canvas.restoreState()


def measure(words: str, size: float, weight: lettering.Weight = "regular") -> float:
    return lettering.measure(words, _EM, weight) * size / _EM


def wrap(words: str, size: float, room: float, weight: lettering.Weight = "regular") -> tuple[str, ...]:
    return lettering.wrap(words, _EM, int(room / size * _EM), weight)


@cache
def _font(face: Path) -> str:
    pdfmetrics.registerFont(TTFont(face.stem, face))
    return face.stem


def _embeds(face: Path, run: str) -> bool:
    if face.suffix != ".ttf" or lettering.shaping(run):
        return False
    return all(ord(letter) in pdfmetrics.getFont(_font(face)).face.charToGlyph for letter in run)
