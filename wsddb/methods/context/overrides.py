"""Where the user's own labels decide a sense, whatever the model says."""

from collections.abc import Iterable, Mapping

import numpy as np

from wsddb.arrays import Bools, Ints
from wsddb.corpus.lines import Place
from wsddb.corpus.uses import HOLDS_A_LEMMA, KIND, KIND_OF_COLUMN, Occurrences, Origin
from wsddb.corpus.vocabulary import find_lemma, normalised
from wsddb.errors import UserError
from wsddb.language.spelling import ink
from wsddb.lexicon.entry import Inventory, Label
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

PATTERN_KINDS = [kind for kind, column in KIND.items() if HOLDS_A_LEMMA[column]]


def parse_pattern(pattern: str) -> list[tuple[str, str]]:
    """`object=care, preposition=of`."""
    conditions = []
    for condition in pattern.split(","):
        kind, _, word = (normalised(side) for side in condition.partition("="))
        if kind not in PATTERN_KINDS or not word:
            raise UserError(
                f"A pattern is like object=care,preposition=of, not `{condition.strip()}`. "
                f"It may name: {', '.join(PATTERN_KINDS)}."
            )
        conditions.append((kind, word))
    return conditions


def tidy_pattern(db: Database, pattern: str) -> str:
    """With its words as the corpus's lemmas."""
    return ",".join(
        f"{kind}={find_lemma(db, word, None).text}" for kind, word in parse_pattern(pattern)
    )


def label_key(label: Label) -> tuple[str, int]:
    """The same line, however it is spaced."""
    return "".join(label.sentence.split()), ink(label.sentence[: label.start])


class Overrides:
    def __init__(
        self, db: Database, origin: Origin, verbs: Iterable[tuple[Inventory, Occurrences]]
    ) -> None:
        edited = [
            (inventory, uses) for inventory, uses in verbs if inventory.labels or inventory.rules
        ]
        rules = [rule for inventory, _ in edited for rule in inventory.rules]
        words = [word for rule in rules for _, word in parse_pattern(rule.pattern)]
        self._ids: Mapping[str, list[int]] = dict(
            db.rows(SQL.lemma_ids, words=words) if words else ()
        )
        self._places: dict[tuple[str, int], list[Place]] = {}
        if labelled := [(inventory, uses) for inventory, uses in edited if inventory.labels]:
            db.stage(
                "line_sentences", {"sentence_id": np.concatenate([u.sentence for _, u in labelled])}
            )
            texts = [label_key(label)[0] for inventory, _ in labelled for label in inventory.labels]
            for text, sentence, written in db.rows(SQL.sentences_with_text, **origin, texts=texts):
                starts = np.cumsum([0, *map(ink, written[:-1])]).tolist()
                for position, start in enumerate(starts, 1):
                    self._places.setdefault((text, start), []).append((sentence, position))

    def is_present(self, label: Label) -> bool:
        return label_key(label) in self._places

    def senses(self, inventory: Inventory, uses: Occurrences) -> Ints:
        """The number of each use's sense, or -1. A later label wins, and a line over a pattern."""
        senses = np.full(len(uses), -1)
        for rule in inventory.rules:
            senses[self._matching(rule.pattern, uses)] = inventory.senses.index(rule.sense)
        for label in inventory.labels:
            for sentence, position in self._places.get(label_key(label), ()):
                here = (uses.sentence == sentence) & (uses.position == position)
                senses[here] = inventory.senses.index(label.sense)
        return senses

    def _matching(self, pattern: str, uses: Occurrences) -> Bools:
        matches = np.ones(len(uses), bool)
        for kind, word in parse_pattern(pattern):
            cells = uses.features[:, KIND[kind] == KIND_OF_COLUMN]
            matches &= np.isin(cells, self._ids.get(word, [])).any(axis=1)
        return matches
