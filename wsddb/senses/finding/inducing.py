"""`induce`: find, name and store the senses of words."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import asdict

from wsddb.corpus import uses
from wsddb.corpus.headwords import LETTERS, Headword, find_word
from wsddb.corpus.scope import scope_of
from wsddb.corpus.vocabulary import Lemma, commonest, word_class_of
from wsddb.encoders.choosing import CORPUS_ENCODER, encoder_name, lacking_extra, prepared
from wsddb.errors import UserError
from wsddb.lexicon.entry import Entry
from wsddb.lexicon.saving import save
from wsddb.results import Result, counted
from wsddb.senses.finding.carrying import carried_over
from wsddb.senses.finding.discovery import SAMPLE_SIZE, Wanted, drafts, least_uses
from wsddb.senses.overview import overview
from wsddb.store.database import Database


def induce(
    db: Database,
    verbs: str | Sequence[str] = (),
    *,
    pos: str | None = None,
    all_verbs: bool = False,
    min_frequency: int = 200,
    senses: int | None = None,
    granularity: str = "medium",
    seed: int = 0,
    where: str | None = None,
    encoder: str | None = None,
    scheduler: str | None = None,
) -> Result:
    """Find the senses of some words, or of all with `min_frequency` uses, and tag them.

    `all_verbs` takes verbs unless `pos` names another class. `encoder` is `neural`, `corpus`, or a
    model's hub name or folder; the entries keep it. With `scheduler`, a Dask cluster encodes.
    With that or `all_verbs`, an interrupted run goes on where it stopped.
    """
    db.check_writable()
    names = [verbs] if isinstance(verbs, str) else verbs
    if bool(names) == all_verbs:
        raise UserError("Name the words, or give --all.")
    wanted = Wanted(senses, granularity, seed, encoder_name(db, encoder))
    if scheduler and wanted.encoder == CORPUS_ENCODER:
        raise UserError("--scheduler spreads a neural encoder's work. `corpus` needs no cluster.")
    least = least_uses(wanted.encoder)
    lemmas = (
        _frequent(db, pos, max(min_frequency, least))
        if all_verbs
        else _named(db, names, pos, least)
    )
    # A long run keeps its vectors as it goes. Its entries are still saved all at once.
    with db.spread_over(scheduler), nullcontext() if all_verbs or scheduler else db.transaction():
        new, notes = _found(db, lemmas, wanted, where)
        missing = [own.text for own in lemmas if Headword.of(own) not in new]
        if not new or (missing and not all_verbs):
            if where:
                raise UserError(
                    f"Those documents have too few uses of `{missing[0]}`. Widen --where."
                )
            raise UserError(f"Too little data: `{missing[0]}` has under {least} uses, names aside.")
        save(db, list(new.values()), "induce")
        result = overview(db, [own for own in map(Headword.of, lemmas) if own in new])
    enough = 200 if wanted.encoder == CORPUS_ENCODER else 30
    if few := [lemma.text for lemma in lemmas if lemma.frequency < enough and not all_verbs]:
        notes.append(f"With under {enough} uses, the senses of {', '.join(few)} are only a guess.")
    return result.described(result.title, *notes, *result.notes, lacking_extra(db, encoder))


def _found(
    db: Database, lemmas: Sequence[Lemma], wanted: Wanted, where: str | None
) -> tuple[dict[Headword, Entry], list[str]]:
    """An entry for each word that has enough uses, and notes."""
    scope, settings = scope_of(db, where), asdict(wanted) | {"where": where}
    for pos in sorted({lemma.word_class for lemma in lemmas}):  # before the uses take up memory
        prepared(db, wanted.encoder, pos, [own.text for own in lemmas if own.word_class == pos])
    entries: dict[Headword, Entry] = {}
    notes: list[str] = []
    with db.progress("Finding senses", len(lemmas)) as advance:
        for found in uses.in_turn(db, lemmas, SAMPLE_SIZE, scope, wanted.seed):
            samples = {
                headword: own.sample(SAMPLE_SIZE)
                for headword, own in found.items()
                if len(own) >= least_uses(wanted.encoder)
            }
            new = drafts(db, samples, wanted)
            notes += [
                f"The uses of {entry.headword.word} fall into only {len(entry.senses)} groups."
                for entry in new
                if len(entry.senses) < (wanted.senses or 0)
            ]
            new, said = carried_over(db, [e.changed(settings=settings) for e in new], samples)
            entries |= {entry.headword: entry for entry in new}
            notes += said
            advance(len(found))
    return entries, notes


def _frequent(db: Database, pos: str | None, least: int) -> list[Lemma]:
    every = commonest(db, word_class_of(pos) or "VERB")
    if lemmas := [lemma for lemma in every if lemma.frequency >= least]:
        return lemmas
    raise UserError(f"No word has {least} uses. Lower --min-frequency, or add more text.")


def _named(db: Database, names: Sequence[str], pos: str | None, least: int) -> list[Lemma]:
    lemmas = list(dict.fromkeys(find_word(db, name, pos) for name in names))
    for lemma in lemmas:
        if lemma.word_class not in LETTERS:
            raise UserError(f"`{lemma.text}` is not a verb, noun, adjective or adverb here.")
        if lemma.frequency < least:
            raise UserError(
                f"Too little data: `{lemma.text}` has {counted(lemma.frequency, 'use')}, and "
                f"finding senses takes at least {least}. Add more text."
            )
    return lemmas
