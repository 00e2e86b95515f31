"""A page of a PDF as a picture."""

import pypdfium2

from game.files.images import encode
from rules.base.errors import BadInput
from rules.base.words import counted

DOTS = 200  # an inch
_LONGEST = 6000  # pixels: a poster gets fewer dots


def render_page(data: bytes, page: int) -> tuple[bytes, int]:
    """The picture of a page, counted from 1, and how many pages there are."""
    try:
        with pypdfium2.PdfDocument(data) as document:
            if not 1 <= page <= len(document):
                raise BadInput(f"it has {counted(len(document), 'page')}, so there is no page {page}")
            sheet = document[page - 1]
            scale = min(DOTS / 72, _LONGEST / max(sheet.get_size()))
            return encode(sheet.render(scale).to_pil(), "BMP"), len(document)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise BadInput("the PDF is locked with a password. Save a copy without one") from None
        raise BadInput("the PDF is cut short or damaged") from None
