"""`disambiguate`: the senses of the words in new text, by any of the three methods."""

from collections.abc import Iterable, Sequence

from wsddb.corpus.headwords import LETTERS, Headword
from wsddb.corpus.places import Quote
from wsddb.corpus.text.new_text import analyse
from wsddb.corpus.text.quotes import Located, locate
from wsddb.corpus.uses import Uses
from wsddb.encoders.choosing import encoder_name
from wsddb.errors import UserError
from wsddb.ingest.records import Records
from wsddb.lexicon.entry import Entry, Mark, Sense
from wsddb.lexicon.loading import entries
from wsddb.methods.choosing import method_named
from wsddb.methods.interface import Case, Decision, Method
from wsddb.results import Result
from wsddb.senses.sentence_tables import Row, by_headword, read_rows
from wsddb.store.database import Database


def disambiguate(
    db: Database,
    text: str | None = None,
    *,
    table: Records | None = None,
    method: str = "context",
    closed: bool = False,
    explain: bool = False,
    backoff: str = "deviation",
    examples: Records | None = None,
    context_size: int = 5,
    reference_words: Sequence[str] = (),
    encoding: str = "utf-8",
    dictionary: str | None = None,
    encoder: str | None = None,
) -> Result:
    """A row for each word in `text` that has senses, or for each row of `table`, in order.

    With a `dictionary`, for every word and phrase that it has; `sense` is then its own id.
    """
    if (text is None) == (table is None):
        raise UserError("Give a sentence, or a table with --input.")
    if dictionary:
        from wsddb.methods.definitions import choosing
        from wsddb.senses.dictionaries import all_words

        if method != "context":
            raise UserError("Only the `context` method can read a dictionary. Leave out --method.")
        reader = choosing.chooser_for(db, dictionary, encoder)
        if text is None:
            return all_words.of_table(reader, table or (), encoding)
        return all_words.of_text(reader, text)
    if examples is not None and method != "niwa":
        raise UserError("--examples is for --method niwa. `wsddb edit label` teaches `context`.")
    chooser = method_named(
        method,
        explain=explain,
        backoff=backoff,
        context_size=context_size,
        reference_words=reference_words,
    )
    rows = read_rows(db, table or (), encoding=encoding) if text is None else words_in(db, text)
    if examples is None:
        current = entries(db, {row.headword for row in rows})
    else:
        current = _taught(read_rows(db, examples, "sense", encoding=encoding))
    if encoder:
        chosen = encoder_name(db, encoder)
        current = {headword: own.with_encoder(chosen) for headword, own in current.items()}
    usable = {headword: entry for headword, entry in current.items() if chooser.can_use(entry)}
    if text is not None:
        rows = [row for row in rows if row.headword in usable] or _nothing_to_do(rows, chooser)

    words = by_headword(rows)
    located = locate(db, {headword: [row.quote for row in own] for headword, own in words.items()})
    asked = {w: (Case(usable[w], Uses.none(), closed), located[w]) for w in words if w in usable}
    decided = dict(zip(asked, decide(db, chooser, asked.values()), strict=True))
    answers = {}
    for headword, own in words.items():
        present = set(located[headword].rows.tolist())
        for at, (row, start) in enumerate(zip(own, located[headword].starts, strict=True)):
            lack = (
                f"the word lacks {chooser.needs}" if at in present else "it is not in the sentence"
            )
            decision = decided.get(headword, {}).get(at, Decision(None, reason=lack))
            name = decision.sense and usable[headword].sense_by_id[decision.sense].name
            sense_id = decision.sense if examples is None else None
            shown = headword.verb, start, name, *decision[1:5], row.quote.sentence
            answers[row.number] = (*shown, *headword, sense_id)
    columns = ["verb", "start", *Decision._fields[:5], "sentence", "word", "pos", "sense_id"]
    result = Result(columns, [answers[row.number] for row in rows], "Senses")
    return result if method == "pvn" else result.without("step", "noun")


def decide(
    db: Database, method: Method, asked: Iterable[tuple[Case, Located]]
) -> list[dict[int, Decision]]:
    """For each case, with some quotes as its uses: the decision on each that was found."""
    cases = [
        ([case._replace(uses=uses) for uses in located.pieces if len(uses)], located.rows.tolist())
        for case, located in asked
    ]
    decisions = iter(method.decide(db, [case for own, _ in cases for case in own]))
    return [
        dict(zip(rows, [each for _ in own for each in next(decisions)], strict=True))
        for own, rows in cases
    ]


def words_in(db: Database, text: str) -> list[Row]:
    """Its verbs, common nouns, adjectives and adverbs."""
    analysed = analyse(db, [text])
    return [
        Row(token, Headword(word.lemma.lower(), word.pos), Quote(text, start))
        for token, start in zip(analysed.span(0), analysed.offsets(0), strict=True)
        if (word := analysed.word(token)).pos in LETTERS
    ]


def _taught(examples: Sequence[Row]) -> dict[Headword, Entry]:
    found = {}
    for headword, rows in by_headword(row for row in examples if row.sense).items():
        ids = {name: -i for i, name in enumerate(dict.fromkeys(row.sense for row in rows), 1)}
        marks = [Mark(row.quote, ids[row.sense]) for row in rows]
        found[headword] = Entry(
            headword, "labels", [Sense(i, n) for n, i in ids.items()], (), marks
        )
    return found


def _nothing_to_do(rows: list[Row], method: Method) -> list[Row]:
    if not rows:
        raise UserError("No verb, noun, adjective or adverb was found in that text.")
    words = list(
        dict.fromkeys(row.headword for row in sorted(rows, key=lambda r: not r.headword.verb))
    )
    listed, cure = ", ".join(own.word for own in words[:8]), method.cure.format(word=words[0])
    raise UserError(f"No word here ({listed}) has {method.needs}. {cure}.")
