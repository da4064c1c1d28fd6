"""`evaluate segmentation`: Pk on texts whose boundaries are marked."""

import re
from collections.abc import Iterable
from contextlib import ExitStack

from wsddb.corpus.text.new_text import analyse
from wsddb.errors import UserError
from wsddb.evaluation.metrics import mean_with_interval, pk
from wsddb.ingest import finding
from wsddb.ingest.sources import PathLike
from wsddb.results import Result
from wsddb.store.database import Database
from wsddb.thesaurus import boundaries
from wsddb.thesaurus.model import Thesaurus
from wsddb.thesaurus.segments import passage_of, read_text

_TEXTS_AT_ONCE = 50


def _marked(text: str) -> tuple[list[str], list[int]]:
    lines: list[str] = []
    firsts = {0}
    for line in filter(None, map(str.strip, text.split("\n"))):
        if re.match(r"={5,}", line):
            firsts.add(len(lines))
        else:
            lines.append(line)
    return lines, sorted(firsts - {len(lines)})


def evaluate_segmentation(
    db: Database, paths: PathLike | Iterable[PathLike], *, encoding: str = "utf-8"
) -> Result:
    """Each text has a sentence on each line, and a line of `==========` between segments."""
    with ExitStack() as cleanup:
        found = finding.find(paths, cleanup)
        texts = [
            _marked(read_text(source, encoding))
            for source in found
            if not finding.is_hidden(source)
        ]
    texts = [(lines, firsts) for lines, firsts in texts if len(lines) > 1]
    if not any(len(firsts) > 1 for _, firsts in texts):
        raise UserError("No text has a boundary. Put a line of ========== between its segments.")
    thesaurus = Thesaurus(db)
    scores: dict[str, list[tuple[float, int]]] = {
        "thesaurus": [],
        "repetition alone": [],
        "no boundaries": [],
    }
    known = words = 0
    for at in range(0, len(texts), _TEXTS_AT_ONCE):
        some = texts[at : at + _TEXTS_AT_ONCE]
        together, _ = passage_of(
            thesaurus, analyse(db, [line for lines, _ in some for line in lines]), True
        )
        known, words = (
            known + int(together.known[together.words].sum()),
            words + len(together.words),
        )
        first = 0
        for lines, gold in some:
            passage = together.part(first, first + len(lines))
            first += len(lines)
            guesses = [
                boundaries.best_segments(boundaries.gains(own))
                for own in (passage, passage.without_classes())
            ]
            for own, guess in zip(scores.values(), [*guesses, [0]], strict=True):
                own.append((pk(gold, guess, len(lines)), len(guess)))
    gold_segments = sum(len(firsts) for _, firsts in texts) / len(texts)
    rows = [
        (
            name,
            len(texts),
            *mean_with_interval([error for error, _ in own]),
            sum(n for _, n in own) / len(own),
            gold_segments,
        )
        for name, own in scores.items()
    ]
    return Result(
        ["method", "texts", "pk", "low", "high", "segments", "gold_segments"], rows
    ).described(
        "Segmentation, with the number of segments unknown",
        f"Lower is better. Intervals are 95%. Known content words: {known / max(words, 1):.0%}.",
    )
