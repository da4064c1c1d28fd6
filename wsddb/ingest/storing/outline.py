"""Follow the documents that a text opens and closes, which may lie one inside another."""

from wsddb.ingest.formats.parts import Part
from wsddb.ingest.tables import field_name
from wsddb.language.tokens import Opening


class Outline:
    def __init__(self) -> None:
        self._around: list[Opening] = []
        self._number = 0

    def openings(self, part: Part, first: int, end: int, inner: list[Opening]) -> list[Opening]:
        """The documents that start in a part, whose sentences are from `first` up to `end`.

        Of those that start at one sentence, only the last has any text.
        """
        if part.is_first:
            self._around, self._number = [], 0
        starting = {first: Opening(first, part.name, part.metadata)} if part.is_first else {}
        for opening in inner:
            elements = [each.element for each in self._around]
            if opening.element in elements:
                del self._around[elements.index(opening.element) :]
            elif opening.closes:
                continue
            if not opening.closes:
                self._around.append(opening)
                starting[opening.sentence] = self._innermost(part, opening.sentence)
            elif self._around and opening.sentence < end:  # The outer one goes on.
                starting[opening.sentence] = self._innermost(part, opening.sentence)
        return [each if each.name else self._numbered(part, each) for each in starting.values()]

    def _innermost(self, part: Part, sentence: int) -> Opening:
        named = [each for each in self._around if each.name]
        metadata = part.metadata | {
            f"{each.element.removesuffix('_id')}_id": each.name for each in named[:-1]
        }
        for each in self._around:
            metadata |= {field_name(key): cell for key, cell in each.metadata.items() if cell}
        return Opening(sentence, named[-1].name if named else "", metadata)

    def _numbered(self, part: Part, opening: Opening) -> Opening:
        self._number += 1
        return opening._replace(name=f"{part.name}#{self._number}")
