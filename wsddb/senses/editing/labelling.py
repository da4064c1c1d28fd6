"""What the user says of lines: their senses, whether they are examples, and which are slips."""

from collections.abc import Sequence

from wsddb.corpus.headwords import Headword, lemmas_of
from wsddb.corpus.places import Place, Quote
from wsddb.corpus.scope import CORPUS
from wsddb.corpus.text.lines import Line, line_id, lines_at, parse_line_id, places_with
from wsddb.corpus.text.quotes import locate, quotes_at, quotes_of
from wsddb.corpus.uses import Uses, in_turn
from wsddb.encoders.choosing import encoder_name
from wsddb.errors import UserError
from wsddb.ingest.records import Records
from wsddb.lexicon import edits
from wsddb.lexicon.entry import RESIDUE, Entry, Mark, Rule, Sense
from wsddb.lexicon.loading import entries, entry_named, headword_named
from wsddb.lexicon.patterns import Patterns, is_of_features, tidy_pattern
from wsddb.results import Result, counted
from wsddb.senses.editing.outcome import saved
from wsddb.senses.sentence_tables import by_headword, labelled, read_rows
from wsddb.senses.tags import tags_of
from wsddb.store.database import Database

Lines = str | Sequence[str]
_PREVIEWED = 30


def blank_entry(db: Database, headword: Headword) -> Entry:
    """For a word whose senses will come from labels alone."""
    return Entry(headword, "labels", settings={"encoder": encoder_name(db)})


def label(
    db: Database,
    verb: str | None = None,
    sense: str | None = None,
    lines: Lines = (),
    *,
    pattern: str | None = None,
    table: Records | None = None,
    encoding: str = "utf-8",
    pos: str | None = None,
    preview: bool = False,
    retag: bool = True,
) -> Result:
    """Label lines by their ids, all lines that fit a pattern, or the rows of a table.

    A sense that the word lacks is added. A pattern is like `object=place`, or is any query of
    `kwic` whose matches hold the word. `preview` only lists the lines that it would take.
    Without `retag`, the word is tagged only when its tags are next needed.
    """
    if preview:
        if not (verb and pattern):
            raise UserError("--preview goes with a word and --pattern.")
        return _preview(db, headword_named(db, verb, pos), tidy_pattern(db, pattern))
    if table is not None and not (sense or lines or pattern):
        only = headword_named(db, verb, pos) if verb else None
        return _label_table(db, only, table, encoding, retag)
    if table is not None or not (verb and sense and (lines or pattern)):
        raise UserError("Give a word, a sense and line ids or --pattern; or give only --input.")
    headword = headword_named(db, verb, pos)
    quotes, rule = quotes_of_lines(db, headword, lines), pattern and tidy_pattern(db, pattern)
    if rule and not is_of_features(rule) and not len(_taken(db, headword, rule)):
        raise UserError(
            f"No match of {rule} holds {headword.title}. The query must take in the word."
        )
    entry = entries(db, [headword]).get(headword)
    if not entry:
        entry = blank_entry(db, headword)
        if not quotes:  # With only a pattern to go on, all other uses need somewhere to go.
            entry, _ = edits.with_new_sense(entry, RESIDUE)
    entry, [chosen], notes = _senses_named(entry, [sense])
    entry = entry.with_marks(Mark(quote, chosen.id) for quote in quotes)
    if rule:
        entry = edits.with_rule(entry, Rule(rule, chosen.id))
    what = " and ".join(filter(None, [counted(len(quotes), "line") if quotes else "", rule]))
    return saved(db, [entry], f"label {what} as `{chosen.name}`", *notes, retag=retag)


def _taken(db: Database, headword: Headword, pattern: str) -> Uses:
    lemmas = list(lemmas_of(db, [headword]).values())
    uses = next(in_turn(db, lemmas), {}).get(headword, Uses.none())
    return uses[Patterns(db, [pattern]).taking(db, pattern, uses)]


def _preview(db: Database, headword: Headword, pattern: str) -> Result:
    taken, entry = _taken(db, headword, pattern), entries(db, [headword]).get(headword)
    shown = taken.sample(_PREVIEWED)
    now: dict[Place, tuple[str, float, int]] = {}
    if entry and len(shown):
        tags = tags_of(db, headword)
        tags = tags[shown.rows_at(tags.matches.sentence, tags.matches.first) >= 0]
        places = zip(tags.matches.sentence.tolist(), tags.matches.first.tolist(), strict=True)
        names = (tags.names[sense] for sense in tags.sense)
        ids = (tags.ids[sense] for sense in tags.sense)
        now = dict(zip(places, zip(names, tags.confidence.tolist(), ids, strict=True), strict=True))
    places_shown = sorted(shown.places)
    rows = [
        (*line, *now.get(place, (None, None, None)))
        for place, line in zip(places_shown, lines_at(db, places_shown), strict=True)
    ]
    return Result(
        [*Line._fields, "sense", "confidence", "sense_id"], rows, total=len(taken)
    ).described(
        f"Lines of {headword.title} that {pattern} would take",
        f"{len(rows):,} of {counted(len(taken), 'line')}; nothing is saved.",
    )


def choose_examples(
    db: Database,
    word: str,
    sense: str,
    lines: Lines,
    *,
    reject: bool = False,
    pos: str | None = None,
    retag: bool = True,
) -> Result:
    """Pin lines as a sense's examples, which labels them too; or `reject` them as examples."""
    entry = entry_named(db, word, pos)
    chosen, quotes = entry.sense_named(sense), quotes_of_lines(db, entry.headword, lines, 1)
    keys, many = {quote.key for quote in quotes}, counted(len(quotes), "line")
    if reject:
        unpinned = [
            mark._replace(kind="label")
            for mark in entry.marks
            if mark.kind == "example" and mark.quote.key in keys
        ]
        entry = entry.with_marks([*unpinned, *(Mark(own, None, "rejected") for own in quotes)])
        return saved(db, [entry], f"reject {many} as examples of `{chosen.name}`", retag=retag)
    entry = entry.changed(marks=[mark for mark in entry.marks if mark.quote.key not in keys])
    entry = entry.with_marks(Mark(quote, chosen.id, "example") for quote in quotes)
    return saved(db, [entry], f"pin {many} as examples of `{chosen.name}`", retag=retag)


def exclude_lines(
    db: Database, word: str, lines: Lines, *, pos: str | None = None, retag: bool = True
) -> Result:
    """Say that lines are no uses of this headword, so that they get no sense."""
    entry = entry_named(db, word, pos)
    quotes = quotes_of_lines(db, entry.headword, lines, 1)
    entry = entry.with_marks(Mark(quote, None, "excluded") for quote in quotes)
    return saved(db, [entry], f"exclude {counted(len(quotes), 'line')}", retag=retag)


def quotes_of_lines(db: Database, headword: Headword, lines: Lines, least: int = 0) -> list[Quote]:
    places = list(dict.fromkeys(map(parse_line_id, [lines] if isinstance(lines, str) else lines)))
    if len(places) < least:
        raise UserError("Give the ids of some lines, as `wsddb kwic` shows them.")
    if not places:
        return []
    own = places_with(db, headword, places)
    for place in places:
        if place not in own:
            raise UserError(f"Line {line_id(place)} is not a use of {headword.title}.")
    return [quote for quote in quotes_at(db, CORPUS, places) if quote]


def _senses_named(entry: Entry, names: Sequence[str]) -> tuple[Entry, list[Sense], list[str]]:
    """Numbers count the senses that the entry had before. With none, a number is a name."""
    before, found, notes = entry, {}, []
    for name in dict.fromkeys(names):
        sense = before.find(name) or (None if name.isdecimal() else entry.find(name))
        if not sense:
            if name.isdecimal() and not any(map(str.isdecimal, before.names)) and before.senses:
                before.sense_named(name)
            entry, sense = edits.with_new_sense(entry, name)
            notes.append(f"`{sense.name}` is a new sense of {entry.headword.word}.")
        found[name] = sense
    return entry, [found[name] for name in names], notes


def _label_table(
    db: Database, only: Headword | None, table: Records, encoding: str, retag: bool
) -> Result:
    every = read_rows(db, table, "sense", encoding=encoding)
    rows = by_headword(labelled(row for row in every if only in (None, row.headword)))
    current = entries(db, rows)
    for headword in rows.keys() - current.keys():
        headword_named(db, *headword)  # The corpus must have it.
    located = locate(db, {headword: [row.quote for row in own] for headword, own in rows.items()})
    changed, notes = [], []
    for headword, own in rows.items():
        found = located[headword]
        if missing := set(range(len(own))) - set(found.rows.tolist()):
            raise UserError(
                f"Row {own[min(missing)].number}: `{headword.word}` is not in the sentence, "
                "or not at `start`."
            )
        entry = current.get(headword) or blank_entry(db, headword)
        entry, senses, said = _senses_named(entry, [row.sense for row in own])
        quotes = [quote for uses in found.pieces for quote in quotes_of(db, uses)]
        in_order = sorted(zip(found.rows.tolist(), quotes, strict=True), key=lambda own: own[0])
        changed.append(entry.with_marks(Mark(quote, senses[row].id) for row, quote in in_order))
        notes += said
    total = counted(sum(map(len, rows.values())), "line")
    return saved(db, changed, f"label {total} from a table", *notes, retag=retag)
