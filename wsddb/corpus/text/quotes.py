"""From uses to lines kept as text, and back."""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsddb.arrays import Ints
from wsddb.corpus.headwords import Headword, lemmas_of
from wsddb.corpus.matches import place_arrays
from wsddb.corpus.places import Key, Place, Quote
from wsddb.corpus.scope import CORPUS, Origin
from wsddb.corpus.text.lines import cut
from wsddb.corpus.uses import Uses, at_places, sentences_with
from wsddb.language.spelling import ink
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

_FEW_SENTENCES = 1500


class Located(NamedTuple):
    """The uses that some quotes stand for. Some lie in the corpus, and others in new text."""

    rows: Ints  # the quote of each use, through all the pieces in turn
    starts: list[int | None]  # of every quote, filled in where it had none
    pieces: list[Uses]

    def each(self, of: Callable[[Uses], NDArray[Any]]) -> NDArray[Any]:
        return np.concatenate([of(piece) for piece in self.pieces])

    def only(self, quotes: Sequence[int]) -> "Located":
        """As if just these quotes had been given."""
        renumbered = np.full(len(self.starts), -1)
        renumbered[quotes] = np.arange(len(quotes))
        rows = renumbered[self.rows]
        kept = np.split(rows >= 0, np.cumsum([len(piece) for piece in self.pieces])[:-1])
        pieces = [piece[own] for piece, own in zip(self.pieces, kept, strict=True)]
        return Located(rows[rows >= 0], [self.starts[quote] for quote in quotes], pieces)


def written_sentences(db: Database, origin: Origin, ids: Ints) -> dict[int, list[str]]:
    """Each sentence's tokens, with the space before them."""
    wanted = db.staged({"sentence_id": np.unique(ids)})
    return dict(db.rows(SQL.written, **origin._asdict(), wanted=wanted))


def quotes_at(db: Database, origin: Origin, places: Sequence[Place]) -> list[Quote | None]:
    """None for a place that does not exist."""
    written = written_sentences(db, origin, place_arrays(places)[0])

    def quote(sentence: int, position: int) -> Quote | None:
        if not 0 < position <= len(written.get(sentence, ())):
            return None
        left, word, right = cut(written[sentence], position)
        place = (sentence, position) if origin == CORPUS else None
        return Quote(left + word + right, len(left), place)

    return [quote(*place) for place in places]


def quotes_of(db: Database, uses: Uses) -> list[Quote]:
    return [quote for quote in quotes_at(db, uses.origin, uses.places) if quote]


def places_of(db: Database, origin: Origin, keys: Sequence[Key]) -> dict[Key, list[Place]]:
    """Every place in the origin that has the text of one of the keys."""
    texts = db.staged({"text": list({text for text, _ in keys})})
    return _places_in(db.rows(SQL.with_text, **origin._asdict(), texts=texts), set(keys))


def _places_in(sentences: Sequence[tuple[Any, ...]], wanted: set[Key]) -> dict[Key, list[Place]]:
    places: dict[Key, list[Place]] = {}
    for text, sentence, written in sentences:
        for position, start in enumerate(accumulate(map(ink, written[:-1]), initial=0), 1):
            if (text, start) in wanted:
                places.setdefault((text, start), []).append((sentence, position))
    return places


def places_among(db: Database, uses: Sequence[Uses], keys: Sequence[Key]) -> dict[Key, list[Place]]:
    """The same within the sentences of some uses, which share an origin."""
    ids, origin = np.concatenate([own.sentence for own in uses]), uses[0].origin
    if len(ids) <= _FEW_SENTENCES:  # Spelling out the whole vocabulary would take longer.
        texts, written = (
            {text for text, _ in keys},
            sorted(written_sentences(db, origin, ids).items()),
        )
        spelt = (("".join("".join(own).split()), id, own) for id, own in written)
        return _places_in([row for row in spelt if row[0] in texts], set(keys))
    some = db.table(SQL.some, sentences=origin.sentences, wanted=db.staged({"sentence_id": ids}))
    return places_of(db, origin._replace(sentences=some), keys)


def locate(
    db: Database,
    quotes: Mapping[Headword, Sequence[Quote]],
    known: Mapping[Headword, Uses] | None = None,
    *,
    search: bool = False,
) -> dict[Headword, Located]:
    """Each quote at its own place in the corpus if that still stands, and else as new text.

    `known` are uses already at hand. With `search`, a quote may be anywhere in the corpus, which
    has better tags and arcs than new text gets.
    """
    waiting = {word: dict(enumerate(own)) for word, own in quotes.items()}
    found: dict[Headword, list[tuple[Ints, Uses]]] = {word: [] for word in quotes}
    starts = {word: [quote.start for quote in own] for word, own in quotes.items()}

    def take(word: Headword, rows: Ints, uses: Uses) -> None:
        found[word].append((rows, uses))
        for row in rows.tolist():
            del waiting[word][row]

    def take_from_corpus(place_of: Callable[[Quote], Place | None]) -> None:
        placed = {word: _placed(own, place_of) for word, own in waiting.items()}
        lemmas = lemmas_of(db, [word for word in placed if placed[word]])
        for word, rows, uses in _uses_at(db, CORPUS, {word: placed[word] for word in lemmas}):
            is_own = uses.lemma == lemmas[word].id
            take(word, rows[is_own], uses[is_own])

    for word, pool in (own for own in (known or {}).items() if own[0] in quotes):
        placed = _placed(waiting[word], lambda quote: quote.place)
        at = pool.rows_at(*place_arrays(list(placed.values())))
        take(word, np.array(list(placed), int)[at >= 0], pool[at[at >= 0]])
    take_from_corpus(lambda quote: quote.place)
    if search and (lemmas := lemmas_of(db, [word for word in waiting if waiting[word]])):
        origin = CORPUS._replace(sentences=sentences_with(db, (own.id for own in lemmas.values())))
        elsewhere = places_of(db, origin, [q.key for own in waiting.values() for q in own.values()])
        take_from_corpus(lambda quote: elsewhere.get(quote.key, [None])[0])
    if any(waiting.values()):
        for word, rows, uses in _as_new_text(db, waiting, starts):
            found[word].append((rows, uses))
    return {
        word: Located(
            np.concatenate([np.zeros(0, int), *(rows for rows, _ in own)]),
            starts[word],
            [uses for _, uses in own if len(uses)] or [Uses.none()],
        )
        for word, own in found.items()
    }


def _placed(
    quotes: Mapping[int, Quote], place_of: Callable[[Quote], Place | None]
) -> dict[int, Place]:
    return {row: place for row, quote in quotes.items() if (place := place_of(quote))}


def _uses_at(
    db: Database, origin: Origin, placed: Mapping[Headword, Mapping[int, Place]]
) -> list[tuple[Headword, Ints, Uses]]:
    if not any(placed.values()):
        return []
    uses = at_places(
        db, origin, *place_arrays([p for own in placed.values() for p in own.values()])
    )
    ends = accumulate(map(len, placed.values()))
    return [
        (word, np.array(list(own), int), uses[end - len(own) : end])
        for (word, own), end in zip(placed.items(), ends, strict=True)
    ]


def _as_new_text(
    db: Database,
    waiting: Mapping[Headword, Mapping[int, Quote]],
    starts: Mapping[Headword, list[int | None]],
) -> list[tuple[Headword, Ints, Uses]]:
    """Fills in the `starts` that are missing."""
    from wsddb.corpus.text.new_text import analyse, can_analyse

    if not can_analyse(db):
        return []
    listed = [(word, row, quote) for word, own in waiting.items() for row, quote in own.items()]
    numbers = {own: i for i, own in enumerate(dict.fromkeys(q.sentence for *_, q in listed))}
    text = analyse(db, list(numbers))
    placed: dict[Headword, dict[int, Place]] = {word: {} for word in waiting}
    for word, row, quote in listed:
        number = numbers[quote.sentence]
        if (token := text.find_word(number, word, quote.start)) is not None:
            placed[word][row] = text.place(token)
            if quote.start is None:
                starts[word][row] = text.offset(number, token)
    return _uses_at(db, text.origin(db), placed)
