"""Layout by cutting strips off a box: `title = page.cut_top(30)` leaves `page` 30 points shorter."""

from itertools import pairwise

from pygame import Rect


class Box(Rect):
    """A rectangle in points."""

    def cut_top(self, height: int, gap: int = 0) -> "Box":
        strip = Box(self.x, self.y, self.w, height)
        self.update(self.x, self.y + height + gap, self.w, self.h - height - gap)
        return strip

    def cut_bottom(self, height: int, gap: int = 0) -> "Box":
        strip = Box(self.x, self.bottom - height, self.w, height)
        self.h -= height + gap
        return strip

    def cut_left(self, width: int, gap: int = 0) -> "Box":
        strip = Box(self.x, self.y, width, self.h)
        self.update(self.x + width + gap, self.y, self.w - width - gap, self.h)
        return strip

    def cut_right(self, width: int, gap: int = 0) -> "Box":
        strip = Box(self.right - width, self.y, width, self.h)
        self.w -= width + gap
        return strip

    def cut_past(self, *columns: "Box", gap: int = 0) -> None:
        """After rows have been cut from columns of this box, it goes on beneath the longest of them."""
        self.cut_top(max((column.y for column in columns), default=self.y) - self.y, gap)

    def padded(self, x: int, y: int | None = None) -> "Box":
        y = x if y is None else y
        return Box(self.x + x, self.y + y, self.w - 2 * x, self.h - 2 * y)

    def centred(self, width: int, height: int) -> "Box":
        return Box(self.centerx - width // 2, self.centery - height // 2, width, height)

    def columns(self, count: int, gap: int = 6) -> list["Box"]:
        edges = [self.x + round(index * (self.w + gap) / max(1, count)) for index in range(count + 1)]
        return [Box(left, self.y, right - left - gap, self.h) for left, right in pairwise(edges)]
