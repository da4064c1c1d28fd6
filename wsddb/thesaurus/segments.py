"""`segment`: a text's topics."""

from collections.abc import Sequence
from contextlib import ExitStack

import numpy as np

from wsddb.arrays import offsets
from wsddb.corpus.text.new_text import NewText, analyse
from wsddb.errors import UserError
from wsddb.ingest.decoding import check_encoding, decoded
from wsddb.ingest.formats.kinds import check_is_text
from wsddb.ingest.sources import NotTextError, PathLike, Source, one_file
from wsddb.language.spelling import ink
from wsddb.results import Result
from wsddb.store.database import Database
from wsddb.store.queries import Queries
from wsddb.thesaurus import boundaries
from wsddb.thesaurus.boundaries import Passage
from wsddb.thesaurus.model import Thesaurus
from wsddb.thesaurus.settings import SETTINGS

SQL = Queries(__name__)

_KEY_WORDS = 6


def read_text(source: Source, encoding: str) -> str:
    encoding = check_encoding(encoding)
    try:
        check_is_text(source, encoding)
    except NotTextError as error:
        raise UserError(f"{source.name} is {error}.") from error
    return b"".join(decoded(source, encoding)).decode()


def passage_of(thesaurus: Thesaurus, text: NewText, by_text: bool) -> tuple[Passage, list[str]]:
    """The content words, and their lemmas. With `by_text`, each text is one sentence."""
    db, tokens = thesaurus.db, text.tokens
    rows = db.rows(SQL.given_content_words, types=text.origin(db).types)
    word_of_type = np.full(len(tokens.types), -1)
    for number, (*_, types) in enumerate(rows):
        word_of_type[types] = number
    words = word_of_type[tokens.ids]
    starts = tokens.starts[tokens.part_starts] if by_text else tokens.starts
    span = thesaurus.runs.spans[-1]
    prior, memberships = (
        thesaurus.runs.prior[span],
        thesaurus.memberships([row[1] for row in rows])[:, span],
    )
    probability = np.array([row[2] for row in rows], float)
    passage = Passage(
        words[words >= 0], offsets(words >= 0)[starts], probability, memberships, prior
    )
    return passage, [row[0] for row in rows]


def segment(
    db: Database,
    file: PathLike | None = None,
    *,
    text: str | None = None,
    lines: bool = False,
    penalty: float = SETTINGS.penalty,
    encoding: str = "utf-8",
) -> Result:
    """Split a file, or `text`, into topics. `details` has each sentence's `cohesion`."""
    if (file is None) == (text is None):
        raise UserError("Give a file or a text.")
    with ExitStack() as cleanup:
        content = text if text is not None else read_text(one_file(file or "", cleanup), encoding)
    if not ink(content):
        raise UserError("There is no text to segment.")
    units = [line.strip() for line in content.split("\n") if line.strip()] if lines else [content]
    analysed = analyse(db, units)
    passage, names = passage_of(Thesaurus(db), analysed, lines)
    gain = boundaries.gains(passage)
    firsts = boundaries.best_segments(gain, penalty)
    rows = []
    for number, (first, end) in enumerate(zip(firsts, [*firsts[1:], len(gain)], strict=False), 1):
        opening = units[first] if lines else "".join(analysed.written(first)).strip()
        shortened = opening if len(opening) <= 70 else opening[:69] + "…"
        rows.append(
            (number, first + 1, end - first, _key_words(passage, names, first, end), shortened)
        )
    values = boundaries.cohesion(gain, passage.starts).tolist()
    plot = Result(
        ["sentence", "cohesion"],
        list(enumerate(values, 1)),
        "Each sentence's cohesion with those before it",
    )
    columns = ["segment", "first_sentence", "sentences", "key_words", "opening"]
    return Result(columns, rows).described("Segments", cohesion=plot)


def _key_words(passage: Passage, names: Sequence[str], first: int, end: int) -> list[str]:
    """Those most above their rate in the corpus and in the rest of this text."""
    words, counts = np.unique(
        passage.words[passage.starts[first] : passage.starts[end]], return_counts=True
    )
    usual = passage.probability[words] + 1e-4
    scores = counts**1.5 / (counts + 1) * np.log(1 + counts / max(counts.sum(), 1) / usual)
    scores *= np.sqrt(counts / passage.counts[words])
    return list(
        dict.fromkeys(names[i] for i in words[np.argsort(-scores, kind="stable")[:_KEY_WORDS]])
    )
