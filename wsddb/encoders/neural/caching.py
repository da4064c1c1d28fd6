"""The neural encoder on a database's uses, reading each of them once."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from wsddb.arrays import Bools, Floats, Ints, unit
from wsddb.corpus.scope import CORPUS, Origin
from wsddb.corpus.text.lines import cut
from wsddb.corpus.text.quotes import written_sentences
from wsddb.corpus.uses import Uses
from wsddb.encoders.interface import Encoded
from wsddb.encoders.neural.encoder import shared_model
from wsddb.encoders.neural.meanings import Meanings, english_meanings
from wsddb.encoders.neural.windows import Span
from wsddb.store.database import Advance, Database
from wsddb.store.models import quantised
from wsddb.store.queries import Queries

SQL = Queries(__name__)

_NOT_WORTH_WRITING = 100  # So few vectors are no reason to open a read-only database for writing.
_AT_ONCE = 2500  # uses for each core, and so the most work that an interruption loses
_MOST_REMEMBERED = 50_000

Line = tuple[str, Span]
_new_text: dict[tuple[str, Line], bytes] = {}  # It is never stored, but labels are read often.


class CachedEncoder:
    """It uses the database, so threads can share it only for uses that are prepared."""

    def __init__(self, db: Database, name: str) -> None:
        self.db, self.model = db, shared_model(name, db.threads, db.scheduler)
        self._held: dict[Origin, dict[int, bytes]] = defaultdict(dict)

    @property
    def meanings(self) -> Meanings | None:
        return english_meanings() if self.model.adapted else None

    def encode(self, uses: Uses) -> Encoded:
        self.prepare([uses])
        held = self._held[uses.origin]
        rounded = np.frombuffer(b"".join(held[key] for key in uses.keys.tolist()), np.int8)
        points = unit(rounded.reshape(len(uses), self.model.size).astype(np.float32))
        return Encoded(points, points, uses.features)

    def has_read(self, uses: Uses) -> Bools:
        held, keys = self._held[uses.origin], uses.keys.tolist()
        if uses.origin == CORPUS and (rows := [i for i, k in enumerate(keys) if k not in held]):
            own = uses[np.array(rows)]
            found = self.db.rows(
                SQL.stored,
                places=self.db.staged({"sentence_id": own.sentence, "position": own.position}),
                encoder=self.model.identity,
                first_lemma=int(own.lemma.min()),
                last_lemma=int(own.lemma.max()),
            )
            held.update(found)
        return self.is_held(uses)

    def is_held(self, uses: Uses) -> Bools:
        """Which vectors are in memory."""
        held = self._held[uses.origin]
        return np.array([key in held for key in uses.keys.tolist()], bool)

    def prepare(self, sets: Sequence[Uses]) -> None:
        """Read all of these that are unread. Many small sets go faster together."""
        for origin in {uses.origin for uses in sets if len(uses)}:
            uses = Uses.joined([own for own in sets if own.origin == origin])
            uses = uses[np.sort(np.unique(uses.keys, return_index=True)[1])]
            if not len(unread := uses[~self.has_read(uses)]):
                continue
            is_few = self.db.read_only and len(unread) <= _NOT_WORTH_WRITING
            self._read(unread, store=origin == CORPUS and not is_few)

    def _read(self, uses: Uses, store: bool) -> None:
        if store:
            self.db.check_writable()
        self.model.load()  # A download has its own progress bar.
        with self.db.progress("Reading uses", len(uses)) as advance:
            while len(uses):
                size = _AT_ONCE * self.model.cores  # Workers may come and go.
                own, uses = uses[:size], uses[size:]
                vectors = self._vectors(self.lines(own), {} if store else _new_text, advance)
                if store:
                    self._store(own, vectors)
                self._held[own.origin].update(zip(own.keys.tolist(), vectors, strict=True))

    def _vectors(
        self, lines: Sequence[Line], known: dict[tuple[str, Line], bytes], advance: Advance
    ) -> list[bytes]:
        identity = self.model.identity
        if len(known) > _MOST_REMEMBERED:
            known.clear()
        new = list(dict.fromkeys(line for line in lines if (identity, line) not in known))
        texts, spans = [text for text, _ in new], [span for _, span in new]
        _, rounded = quantised(self.model.encode(texts, spans, progress=advance))
        known.update(zip([(identity, line) for line in new], map(bytes, rounded), strict=True))
        return [known[identity, line] for line in lines]

    def _store(self, uses: Uses, vectors: Sequence[bytes]) -> None:
        places = {"sentence_id": uses.sentence, "position": uses.position}
        rows = self.db.staged({"lemma_id": uses.lemma, **places, "vector": vectors})
        with self.db.transaction():
            self.db.run(SQL.store, encoder=self.model.identity, vectors=rows)

    def lines(self, uses: Uses) -> list[Line]:
        written = written_sentences(self.db, uses.origin, uses.sentence)
        cuts = (cut(written[sentence], position) for sentence, position in uses.places)
        return [(left + word + right, (len(left), len(left + word))) for left, word, right in cuts]

    def lemma_vectors(self, lemmas: Ints) -> Floats:
        """What each lemma is like with no context; zeros for the id 0."""
        texts = dict(self.db.rows(SQL.lemmas, wanted=self.db.staged({"lemma_id": lemmas})))
        return self.model.word_vectors([texts.get(lemma, "") for lemma in lemmas.tolist()])
