"""The two ways to point at a word: by its place in the corpus, and by its sentence's text."""

from dataclasses import dataclass, field

from wsddb.language.spelling import ink

Place = tuple[int, int]  # a sentence and a position in it
Key = tuple[str, int]


@dataclass(frozen=True, slots=True)
class Quote:
    sentence: str
    start: int | None  # the word's offset; None asks for its first use in the sentence
    place: Place | None = field(default=None, compare=False)  # where the corpus had it

    @property
    def key(self) -> Key:
        """The same for the same line, however it is spaced."""
        return "".join(self.sentence.split()), ink(self.sentence[: self.start])
