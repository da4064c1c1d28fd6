"""`disambiguate --dictionary`: a dictionary's senses for the words of new text."""

import re
from collections.abc import Sequence
from itertools import pairwise

from wsddb.corpus.headwords import LETTERS, Headword, split_name
from wsddb.corpus.text.new_text import analyse
from wsddb.errors import UserError
from wsddb.ingest.records import Records
from wsddb.lexicon.dictionaries.meanings import spelling
from wsddb.lexicon.dictionaries.shelf import spelt_so
from wsddb.methods.definitions.choosing import Choice, Chooser, Option
from wsddb.methods.definitions.spotting import Token
from wsddb.results import Result
from wsddb.senses.sentence_tables import Row, read_rows

_COLUMNS = "verb start sense confidence reason sentence word pos definition text".split()


def _row(
    headword: Headword, text: str, span: tuple[int, int], choice: Choice
) -> tuple[object, ...]:
    meaning = choice.meaning
    answer = meaning.id, choice.confidence, ""
    described = meaning.definition or meaning.name, text[span[0] : span[1]]
    return headword.verb, span[0], *answer, text, *headword, *described


def of_text(chooser: Chooser, text: str) -> Result:
    analysed = analyse(chooser.db, [text])
    words, starts = [analysed.word(token) for token in analysed.span(0)], analysed.offsets(0)
    bounds = list(pairwise(analysed.tokens.starts.tolist()))
    tokens = [Token(own.written, own.form, own.lemma, own.pos, own.tag) for own in words]
    rows = []
    for (at, _), found in zip(
        bounds, chooser.all_words([tokens[a:b] for a, b in bounds]), strict=True
    ):
        for (first, last, headword, _), choice in found:
            end = starts[at + last] + len(words[at + last].written.strip())
            rows.append(_row(headword, text, (starts[at + first], end), choice))
    if not rows:
        raise UserError(f"{chooser.dictionary.name} has no word of that text.")
    return Result(_COLUMNS, rows, f"Senses in {chooser.dictionary.name}")


def dictionary_rows(chooser: Chooser, table: Records, *also: str, encoding: str) -> list[Row]:
    """With each row's word as the dictionary has it."""

    def headword(name: str, pos: str | None) -> Headword:
        word, word_class = split_name(name, pos)
        if not word_class:
            senses = spelt_so(chooser.db, chooser.dictionary, [spelling(word)]).get(
                spelling(word), ()
            )
            classes = [own.pos for own in senses if own.pos in LETTERS]
            word_class = max(classes, key=classes.count, default="NOUN")
        return Headword(spelling(word), word_class)

    return read_rows(chooser.db, table, *also, encoding=encoding, named=headword)


def spans_of(chooser: Chooser, rows: Sequence[Row]) -> list[tuple[int, int] | None]:
    """The characters of each row's word or phrase."""
    lost = list(dict.fromkeys(row.quote.sentence for row in rows if row.quote.start is None))
    analysed, number = (
        analyse(chooser.db, lost) if lost else None,
        {t: i for i, t in enumerate(lost)},
    )

    def span(row: Row) -> tuple[int, int] | None:
        text, words = row.quote.sentence, re.split(r"[ -]", row.headword.word)
        if row.quote.start is None:
            return analysed.span_of(number[text], row.headword.word.split()) if analysed else None
        if text.lower().startswith(row.headword.word, row.quote.start) and not text.isascii():
            return row.quote.start, row.quote.start + len(row.headword.word)
        pattern = re.compile(rf"\s*(?:\w+(?:\W+\w+){{0,{len(words) - 1}}}|\S)")
        return (found := pattern.match(text, row.quote.start)) and found.span()

    return list(map(span, rows))


def choices_for(
    chooser: Chooser, rows: Sequence[Row]
) -> list[tuple[tuple[int, int], Choice] | str]:
    """For each row, its span and its sense, or the reason why it has none."""
    entries, spans = chooser.entries(row.headword for row in rows), spans_of(chooser, rows)
    asked: dict[str, list[int]] = {}
    for number, (row, span) in enumerate(zip(rows, spans, strict=True)):
        if span and row.headword in entries:
            asked.setdefault(row.quote.sentence, []).append(number)
    questions = [
        [[Option(spans[i] or (0, 0), rows[i].headword)] for i in own] for own in asked.values()
    ]
    found = chooser.choose(list(asked), questions, entries)
    choices = {
        i: c
        for own, its in zip(asked.values(), found, strict=True)
        for i, c in zip(own, its, strict=True)
    }
    return [
        (span, choices[number])
        if span and number in choices
        else ("the dictionary lacks the word" if span else "it is not in the sentence")
        for number, span in enumerate(spans)
    ]


def of_table(chooser: Chooser, table: Records, encoding: str) -> Result:
    rows = dictionary_rows(chooser, table, encoding=encoding)
    listed: list[tuple[object, ...]] = []
    for (_, headword, quote, *_), answer in zip(rows, choices_for(chooser, rows), strict=True):
        if isinstance(answer, str):
            nothing = quote.start, None, None, answer, quote.sentence
            listed.append((headword.verb, *nothing, *headword, None, None))
        else:
            listed.append(_row(headword, quote.sentence, *answer))
    return Result(_COLUMNS, listed, f"Senses in {chooser.dictionary.name}")
