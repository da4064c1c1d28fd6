"""Join pages into one text, without their running heads and page numbers."""

import re
from collections import Counter

_EDGE = 3  # lines at the top and at the bottom of a page
_PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(?:(?:[Pp]age|PAGE|p\.|Seite) )?(?:\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))"
    r"(?: ?(?:of|/) ?\d{1,4})?[-–—\]) ]*"
)
_FINISHED = re.compile(r"[.!?:。][\"'”’)]*$")


def joined_pages(text: str) -> str:
    """Form feeds separate the pages."""
    pages = [page.strip("\n").split("\n") for page in text.split("\f")]
    for at_top in True, False:
        edges = [{_shape(line) for line in _edge(page, at_top)} for page in pages]
        counts = Counter(shape for edge in edges for shape in edge)
        least = min(3, sum(map(bool, edges)))
        for number, page in enumerate(pages):
            # Heads may alternate between left and right pages, and change with the chapter.
            near = [*edges[max(number - 2, 0) : number], *edges[number + 1 : number + 3]]
            _trim(page, at_top, {s for s in set().union(*near) if s and counts[s] >= least})
    joined: list[str] = []
    for page in filter(None, pages):
        if joined and _FINISHED.search(joined[-1].rstrip()) and not page[0][:1].islower():
            joined.append("")
        elif joined and _interrupts(page):
            del page[:2]
        joined += page
    return "\n".join(joined) + "\n"


def _edge(page: list[str], at_top: bool) -> list[str]:
    lines = [line for line in page if line.strip()]
    return lines[:_EDGE] if at_top else lines[-_EDGE:]


def _shape(line: str) -> str:
    """What stays the same from page to page; nothing, for what looks like the text itself."""
    line = " ".join(line.split())
    is_notice = "©" in line or "rights reserved" in line
    return "" if _FINISHED.search(line) and not is_notice else re.sub(r"\d+", "0", line)


def _trim(page: list[str], at_top: bool, repeated: set[str]) -> None:
    end, left, has_number = 0 if at_top else -1, _EDGE, False
    while page:
        if line := page[end].strip():
            is_number = _PAGE_NUMBER.fullmatch(line) is not None
            if not left or (has_number if is_number else _shape(line) not in repeated):
                return
            left, has_number = left - 1, has_number or is_number
        del page[end]


def _interrupts(page: list[str]) -> bool:
    """A title that stands alone, between the two halves of a sentence."""
    if len(page) < 3 or page[1].strip():
        return False
    title, rest = page[0].strip(), "".join(page[2:5]).lstrip()
    is_title = len(title) < 60 and not title[0].islower() and not _FINISHED.search(title)
    return is_title and rest[:1].islower()
