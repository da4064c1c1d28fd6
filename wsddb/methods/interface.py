"""What every method of choosing a sense takes and gives."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple, Protocol

from wsddb.corpus.headwords import Headword
from wsddb.corpus.uses import Uses
from wsddb.lexicon.entry import Entry
from wsddb.store.database import Database


class Case(NamedTuple):
    """Some uses of a word, and the entry to choose their senses from. It need not be stored."""

    entry: Entry
    uses: Uses
    closed: bool = False  # The residue may not be chosen.
    pool: Uses | None = None  # the word's uses in the corpus, or a sample, if already at hand


class Decision(NamedTuple):
    sense: int | None  # None abstains
    confidence: float | None = None
    reason: str = ""
    step: int | None = None
    noun: str | None = None
    guess: int | None = None  # the sense to take if an answer is a must


class Method(Protocol):
    """A frozen dataclass of the method's settings."""

    needs: ClassVar[str]  # what an entry must have, in words
    cure: ClassVar[str]  # how `{word}` gets that

    def can_use(self, entry: Entry) -> bool: ...

    def decide(self, db: Database, cases: Sequence[Case]) -> list[list[Decision]]:
        """For each case, a decision for each use."""


def pools(cases: Iterable[Case]) -> dict[Headword, Uses]:
    return {case.entry.headword: case.pool for case in cases if case.pool is not None}
