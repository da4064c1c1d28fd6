"""The `pvn` method: disambiguate by the nouns in a verb's window (the paper's section 4)."""

from collections.abc import Callable, Sequence

from wsddb.corpus.chosen import choose_counts
from wsddb.corpus.vocabulary import Lemma
from wsddb.corpus.windows import Decision, Neighbour
from wsddb.errors import UserError
from wsddb.lexicon.entry import RESIDUE, Inventory
from wsddb.methods.pvn import table as pvn
from wsddb.methods.pvn.table import Choice, PvnRow
from wsddb.methods.pvn.vectors import Settings, distances, matrix, strong_pairs
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

BACKOFFS = ("deviation", "thesaurus")

SecondStep = Callable[[Sequence[str]], Choice | None]


def current_table(db: Database, inventory: Inventory) -> list[PvnRow]:
    """The stored table, worked out again if the corpus has changed."""
    if not inventory.anchors:
        raise UserError(
            f"`{inventory.verb}` has no pvn table. Run `wsddb cluster {inventory.verb} ANCHOR...`."
        )
    if stored := db.rows(SQL.stored_pvn, origin=inventory.origin_id):
        return [PvnRow(*row) for row in stored]
    from wsddb.senses.finding.anchoring import store_table, table_of

    settings, names = Settings(**inventory.settings), [inventory.verb, *inventory.anchors]
    found = {
        row[1]: Lemma(*row) for row in db.rows(SQL.lemmas_named, words=names, word_class="VERB")
    }
    verb, *anchors = (found.get(name, Lemma(0, name, "VERB", 0)) for name in names)
    choose_counts(db, settings.where)
    rows = table_of(
        strong_pairs(db, settings, [lemma.id for lemma in found.values()]), verb, anchors
    )
    with db.transaction():
        store_table(db, inventory.origin_id, rows)
    return rows


def decide(
    db: Database,
    table: Sequence[PvnRow],
    settings: Settings,
    around: Sequence[Sequence[Neighbour]],
    closed: bool,
    backoff: str = "deviation",
) -> list[Decision]:
    """Each decision's sense is an anchor or the residue. The counts' scope must be set."""
    if backoff not in BACKOFFS:
        raise UserError(f"--backoff is one of {', '.join(BACKOFFS)}.")
    first, last = db.corpus.window
    nouns = [
        [
            n.lemma
            for n in own
            if n.word_class == settings.word_class and first <= n.distance <= last
        ]
        for own in around
    ]
    anchored = [row for row in table if row.sense != RESIDUE]
    by_noun: dict[str, list[PvnRow]] = {}
    for row in anchored if closed else table:
        by_noun.setdefault(row.noun, []).append(row)
    choices = [pvn.look_up(by_noun, own) for own in nouns]
    unseen = sorted(
        {noun for own, found in zip(nouns, choices, strict=True) if not found for noun in own}
    )
    if unseen and anchored:
        second = (_by_deviation if backoff == "deviation" else _by_classes)(
            db, settings, anchored, unseen
        )
        choices = [found or second(own) for own, found in zip(nouns, choices, strict=True)]
    kind = "adverb" if settings.adverbs else "noun"
    return [
        _decision(found, own, kind, bool(anchored))
        for own, found in zip(nouns, choices, strict=True)
    ]


def _by_deviation(
    db: Database, settings: Settings, rows: list[PvnRow], nouns: list[str]
) -> SecondStep:
    names = list(dict.fromkeys([*nouns, *(row.noun for row in rows)]))
    vectors = matrix(strong_pairs(db, settings, collocates=names), names, "collocate", "verb_id")
    of_rows = vectors[[names.index(row.noun) for row in rows]]
    apart = distances(vectors[: len(nouns)], of_rows, settings.scale)
    known = {noun: apart[i] for i, noun in enumerate(nouns) if vectors[i].any()}
    return lambda window: pvn.nearest(rows, window, known.get)


def _by_classes(
    db: Database, settings: Settings, rows: list[PvnRow], nouns: list[str]
) -> SecondStep:
    # The one place where the first paper's method calls on the second's.
    from wsddb.methods.pvn.backoff import by_classes

    if settings.adverbs:
        raise UserError(
            "The thesaurus has only nouns, so a table of adverbs cannot back off to it."
        )
    return by_classes(db, rows, nouns)


def _decision(choice: Choice | None, nouns: list[str], kind: str, has_senses: bool) -> Decision:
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
    return Decision(choice.row.sense, None, reason, choice.step, choice.noun)
