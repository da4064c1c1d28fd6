"""Follow the documents that a text opens and closes, which may lie one inside another."""

from wsddb.ingest.formats.parts import Part
from wsddb.ingest.tables import field_name
from wsddb.language.tokens import Opening

Document = tuple[str, dict[str, str]]  # its name and its metadata


class Outline:
    def __init__(self) -> None:
        self._around: dict[str, Opening] = {}  # by element, the outermost first
        self._number = 0

    def openings(
        self, part: Part, first: int, end: int, inner: list[Opening]
    ) -> dict[int, Document]:
        """The documents that start in a part, whose sentences are from `first` up to `end`.

        Each is under its first sentence: of those that start at one, only the last has any text.
        """
        if part.is_first:
            self._around, self._number = {}, 0
        around, starting = (
            self._around,
            {first: (part.name, part.metadata)} if part.is_first else {},
        )
        for opening in inner:
            if opening.closes and opening.element not in around:
                continue
            while opening.element in around:
                around.popitem()
            if not opening.closes:
                around[opening.element] = opening
            # After an inner one has closed, the outer one goes on.
            if not opening.closes or (around and opening.sentence < end):
                starting[opening.sentence] = self._innermost(part)
        for sentence, (name, metadata) in starting.items():
            if not name:
                self._number += 1
                starting[sentence] = f"{part.name}#{self._number}", metadata
        return starting

    def _innermost(self, part: Part) -> Document:
        name, element, metadata = "", "", part.metadata.copy()
        for each in self._around.values():
            if each.name:
                if name:
                    metadata[f"{element.removesuffix('_id')}_id"] = name
                name, element = each.name, each.element
        for each in self._around.values():
            for key, cell in each.metadata.items():
                if cell:
                    metadata[field_name(key)] = cell
        return name, metadata
