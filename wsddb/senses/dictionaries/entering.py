"""`dictionary use` and `adopt`: a dictionary's senses as an entry, and senses that it lacked."""

from collections.abc import Sequence

from wsddb.corpus.headwords import Headword
from wsddb.errors import UserError
from wsddb.lexicon import edits
from wsddb.lexicon.dictionaries.meanings import Meaning
from wsddb.lexicon.entry import Entry, Group, Sense
from wsddb.lexicon.loading import entries, headword_named
from wsddb.lexicon.saving import save
from wsddb.methods.definitions.choosing import Chooser, chooser_for
from wsddb.results import Result, counted
from wsddb.senses.dictionaries.words import entries_named, frequent_entries
from wsddb.senses.editing.labelling import quotes_of_lines
from wsddb.senses.editing.outcome import saved
from wsddb.senses.finding.carrying import carried_over
from wsddb.senses.overview import listing, overview
from wsddb.store.database import Database

_WORDS_IN_A_NAME, _TAGGED_AT_ONCE = 5, 10


def _names(meanings: Sequence[Meaning]) -> list[str]:
    """The dictionary's own signpost, else a synonym, else the start of the definition."""
    names: list[str] = []
    for own in meanings:
        start = (own.definition or "").partition(";")[0].split()
        short = " ".join(start[:_WORDS_IN_A_NAME]) + "…" * (len(start) > _WORDS_IN_A_NAME)
        choices = own.name, own.id if own.id.isalpha() else "", *own.synonyms[:2], short, own.id
        name = next((name for name in choices if name and name not in names), own.id)
        names.append(name + "'" * names.count(name))
    return names


def drafted(chooser: Chooser, headword: Headword, meanings: Sequence[Meaning]) -> Entry:
    ids = {own.id: -number for number, own in enumerate(meanings, 1)}
    senses = [
        Sense(
            ids[own.id],
            name,
            ids.get(own.parent or ""),
            own.definition,
            own.grammar,
            own.register,
            own.id,
        )
        for own, name in zip(meanings, _names(meanings), strict=True)
    ]
    groups = [
        Group(ids[own.id], ids[own.id], gloss=own.gloss) for own in meanings if own.is_described
    ]
    settings = {"dictionary": chooser.dictionary.name, "encoder": chooser.encoder_name}
    return Entry(headword, "dictionary", groups=groups, settings=settings).with_senses(senses)


def use_dictionary(
    db: Database,
    words: str | Sequence[str] = (),
    *,
    dictionary: str | None = None,
    pos: str | None = None,
    all_words: bool = False,
    min_frequency: int = 200,
    encoder: str | None = None,
) -> Result:
    """Make a dictionary's senses the entries of some words, or of all with `min_frequency` uses.

    Up to ten are tagged at once; more wait for `tag`, or until they are needed.
    """
    if bool(words) == all_words:
        raise UserError("Name the words, or give --all.")
    chooser = chooser_for(db, dictionary, encoder)
    chosen = (
        frequent_entries(chooser, pos, min_frequency)
        if all_words
        else entries_named(chooser, words, pos)
    )
    drafts = [drafted(chooser, Headword.of(lemma), meanings) for lemma, meanings in chosen.items()]
    headwords = [entry.headword for entry in drafts]
    with db.transaction():
        drafts, notes = carried_over(db, drafts)
        save(db, drafts, f"use the senses of {chooser.dictionary.name}")
        found = (overview if len(drafts) <= _TAGGED_AT_ONCE else listing)(db, headwords)
    return found.described(found.title, *notes, *found.notes)


def adopt_sense(
    db: Database,
    word: str,
    lines: str | Sequence[str],
    name: str,
    *,
    definition: str | None = None,
    dictionary: str | None = None,
    pos: str | None = None,
) -> Result:
    """Add a sense that these lines exemplify. A word with no entry first gets the dictionary's."""
    headword = headword_named(db, word, pos)
    quotes, entry = quotes_of_lines(db, headword, lines, 1), entries(db, [headword]).get(headword)
    if not entry:
        chooser = chooser_for(db, dictionary, None)
        [meanings] = entries_named(chooser, headword.word, headword.pos).values()
        entry = drafted(chooser, headword, meanings)
    sense = Sense(entry.fresh_id(), edits.free_name(entry, name), definition=definition or None)
    entry = entry.with_sense(sense.edited("name").edited("adopt"))
    entry = entry.changed(groups=[*entry.groups, Group(sense.id, sense.id, exemplars=quotes)])
    return saved(db, [entry], f"adopt {counted(len(quotes), 'line')} as `{sense.name}`")
