"""The `pvn` method: disambiguate by the nouns in a verb's window (the paper's section 4)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from wsddb.corpus.counts import Counts
from wsddb.corpus.text.windows import windows
from wsddb.errors import UserError
from wsddb.lexicon.entry import RESIDUE, Entry
from wsddb.methods.interface import Case, Decision
from wsddb.methods.pvn.building import current_table
from wsddb.methods.pvn.table import Choice, PvnRow, look_up, nearest
from wsddb.methods.pvn.vectors import Settings, distances, matrix, strong_pairs
from wsddb.store.database import Database

BACKOFFS = ("deviation", "thesaurus")

SecondStep = Callable[[Sequence[str]], Choice | None]


@dataclass(frozen=True)
class Pvn:
    backoff: str = "deviation"

    needs: ClassVar[str] = "a pvn table"
    cure: ClassVar[str] = "Run `wsddb cluster {word} ANCHOR...`"

    def __post_init__(self) -> None:
        if self.backoff not in BACKOFFS:
            raise UserError(f"--backoff is one of {', '.join(BACKOFFS)}.")

    def can_use(self, entry: Entry) -> bool:
        return bool(entry.anchors) and entry.headword.pos == "VERB"

    def knowledge(self, db: Database, entry: Entry) -> tuple[Counts, list[PvnRow]]:
        return Settings.stored(entry.settings).counts(db), current_table(db, entry)

    def decide(self, db: Database, cases: Sequence[Case]) -> list[list[Decision]]:
        return [self._decide(db, case) for case in cases]

    def _decide(self, db: Database, case: Case) -> list[Decision]:
        entry, settings = case.entry, Settings.stored(case.entry.settings)
        (counts, table), (first, last) = self.knowledge(db, entry), db.corpus.window
        nouns = [
            [
                word.lemma
                for word in around
                if word.word_class == settings.word_class and first <= word.distance <= last
            ]
            for around in windows(db, case.uses, db.corpus.window_size)
        ]
        table = [row for row in table if entry.sense_of(row.sense)]
        anchored = [row for row in table if row.sense != RESIDUE]
        allowed = anchored if case.closed else table
        by_noun: dict[str, list[PvnRow]] = {}
        for row in allowed:
            by_noun.setdefault(row.noun, []).append(row)
        choices = [look_up(by_noun, own) for own in nouns]
        unseen = sorted(
            {noun for own, found in zip(nouns, choices, strict=True) if not found for noun in own}
        )
        if unseen and anchored:
            second = self._second_step(db, counts, settings, anchored, unseen)
            choices = [found or second(own) for own, found in zip(nouns, choices, strict=True)]
        kind = "adverb" if settings.adverbs else "noun"
        largest = max(allowed, key=lambda row: row.sense_frequency, default=None)
        guess = largest and entry.sense_of(largest.sense)
        return [
            _decision(entry, found, own, kind, bool(anchored))._replace(guess=guess and guess.id)
            for own, found in zip(nouns, choices, strict=True)
        ]

    def _second_step(
        self, db: Database, counts: Counts, settings: Settings, rows: list[PvnRow], nouns: list[str]
    ) -> SecondStep:
        if self.backoff == "deviation":
            return _by_deviation(db, counts, settings, rows, nouns)
        if settings.adverbs:
            raise UserError("The thesaurus has only nouns, so adverbs cannot back off to it.")
        from wsddb.methods.pvn.backoff import by_classes

        return by_classes(db, rows, nouns)


def _by_deviation(
    db: Database, counts: Counts, settings: Settings, rows: list[PvnRow], nouns: list[str]
) -> SecondStep:
    names = list(dict.fromkeys([*nouns, *(row.noun for row in rows)]))
    pairs = strong_pairs(db, counts, settings, collocates=names)
    vectors = matrix(pairs, names, "collocate", "verb_id")
    of_rows = vectors[[names.index(row.noun) for row in rows]]
    apart = distances(vectors[: len(nouns)], of_rows, settings.scale)
    known = {noun: apart[i] for i, noun in enumerate(nouns) if vectors[i].any()}
    return lambda window: nearest(rows, window, known.get)


def _decision(
    entry: Entry, choice: Choice | None, nouns: list[str], kind: str, has_senses: bool
) -> Decision:
    if choice and choice.step == 1:
        reason = f"step 1: `{choice.noun}` is in the table (Mu {choice.score:.2f})"
    elif choice:
        reason = (
            f"step 2: `{choice.noun}` is nearest to `{choice.row.noun}` (rel {choice.score:.2f})"
        )
    elif not nouns:
        return Decision(None, reason=f"no {kind} in the window")
    elif not has_senses:
        return Decision(None, reason="every anchor's sense is empty")
    else:
        return Decision(None, reason=f"too little data on {', '.join(dict.fromkeys(nouns))}")
    sense = entry.sense_of(choice.row.sense)
    return Decision(sense and sense.id, None, reason, choice.step, choice.noun)
