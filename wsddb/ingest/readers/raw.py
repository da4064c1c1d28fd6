"""Text with no tags, which a tagger analyses."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from wsddb.arrays import offsets
from wsddb.ingest.readers.tidying import tidied
from wsddb.language import taggers
from wsddb.language.spans import TextError
from wsddb.language.tokens import MAX_SENTENCE_TOKENS, Tokens


@dataclass(frozen=True)
class RawReader:
    tagger: str
    language: str
    by_line: bool = False  # Each line is one sentence.

    @property
    def boundaries(self) -> Sequence[re.Pattern[bytes]]:
        return () if self.by_line else _SENTENCE_ENDS

    @property
    def is_slow(self) -> bool:
        """It works token by token in Python, so small batches spread it better."""
        return self.tagger != "builtin" or self.language != "en"

    def __call__(self, parts: Sequence[bytes]) -> Tokens:
        tag = taggers.tagger(self.tagger, self.language)
        texts = [tidied(part, self.language, is_wrapped=not self.by_line) for part in parts]
        if not self.by_line:
            return tag(texts)
        lines = [text.split(b"\n") for text in texts]
        first_lines = offsets(np.array([len(own) for own in lines], int))
        try:
            tokens = _one_sentence_each(tag([line for own in lines for line in own]))
        except TextError as error:
            part = int(np.searchsorted(first_lines, error.part, "right")) - 1
            raise TextError(error.problem, part, error.part - int(first_lines[part])) from None
        return replace(tokens, part_starts=tokens.part_starts[first_lines])


_SENTENCE_ENDS = (
    re.compile(rb"[.!?]\n\s*\n(?=[A-Z])|\xe3\x80\x82\n|\x1e\n"),
    re.compile(rb" [a-z]{7,}\.\s+(?=[A-Z])"),
    re.compile(rb" [a-z]{2,}[.!?]\s+(?=[A-Z])|[.!?] *\n(?=[A-Z])|\xe3\x80\x82"),
)


def _one_sentence_each(tokens: Tokens) -> Tokens:
    """Join the sentences of each part, unless that would make one too long."""
    bounds = tokens.starts[tokens.part_starts]
    too_long = np.repeat(np.diff(bounds) > MAX_SENTENCE_TOKENS, np.diff(tokens.part_starts))
    starts = np.union1d(bounds, tokens.starts[:-1][too_long])
    heads = tokens.heads
    if heads is not None:
        moved = np.repeat(tokens.starts[:-1], np.diff(tokens.starts))
        moved -= np.repeat(starts[:-1], np.diff(starts))
        heads = np.where(heads > 0, heads + moved, heads).astype(np.int16)
    return replace(tokens, starts=starts, part_starts=np.searchsorted(starts, bounds), heads=heads)
