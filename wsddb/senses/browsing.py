"""Concordances, word sketches and samples, for a word or one of its senses."""

from wsddb.corpus import headwords
from wsddb.corpus.headwords import Headword
from wsddb.corpus.lines import Line, lines_at
from wsddb.corpus.vocabulary import Lemma, find_lemma, word_class_of
from wsddb.results import Result, counted
from wsddb.search.concordance import choose_first_lines, choose_lines, ordered_lines
from wsddb.search.sketch import sketch_of
from wsddb.senses.tags import tags_of
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


def _choose_sense(
    db: Database, lemma: Lemma, sense: str | None, least: float = 0, most: float = 1
) -> str | None:
    tags = tags_of(db, Headword.of(lemma), sense)
    tags = tags[(tags.confidence >= least) & (tags.confidence <= most)]
    found = tags.matches.table(db, sense=tags.sense, confidence=tags.confidence)
    db.run(SQL.choose_sense_places, tags=found, names=tags.names)
    return tags.chosen


def _title(lemma: Lemma, sense: str | None) -> str:
    return f"{lemma.text} ({lemma.word_class})" + (f", sense {sense}" if sense else "")


def kwic(
    db: Database,
    word: str,
    *,
    pos: str | None = None,
    sense: str | None = None,
    collocate: str | None = None,
    relation: str | None = None,
    min_confidence: float = 0,
    max_confidence: float = 1,
    where: str | None = None,
    sort: str = "corpus",
    seed: int = 0,
    limit: int | None = 20,
) -> Result:
    """A concordance of any word. A tagged verb's lines come with their senses."""
    needs_senses = bool(sense or min_confidence > 0 or max_confidence < 1 or sort == "uncertain")
    lemma = find_lemma(db, word, word_class_of(pos) or ("VERB" if needs_senses else None))
    with_senses = needs_senses or Headword.of(lemma) in headwords.with_senses(db, lemma.text)
    if with_senses:
        sense = _choose_sense(db, lemma, sense, min_confidence, max_confidence)
    is_filtered = bool(where or collocate or relation)
    stops_early = limit and sort == "corpus" and not (with_senses or is_filtered)
    if with_senses and not is_filtered:
        db.run(SQL.tagged_lines)
    else:
        if stops_early and limit:
            choose_first_lines(db, lemma, limit)
        else:
            choose_lines(db, lemma, where, collocate, relation)
        db.run(SQL.lines_with_senses if with_senses else SQL.lines_without_senses)
    chosen, total = ordered_lines(db, sort, seed, limit)
    total = lemma.frequency if stops_early else total
    lines = lines_at(db, [place for place, _, _ in chosen])
    rows = [(*line, *tag) for line, (_, *tag) in zip(lines, chosen, strict=True)]
    return Result([*Line._fields, "sense", "confidence"], rows).described(
        _title(lemma, sense),
        f"{len(rows):,} of {counted(total, 'line')}.",
    )


def sketch(
    db: Database,
    word: str,
    *,
    pos: str | None = None,
    sense: str | None = None,
    vs: str | None = None,
    where: str | None = None,
    min_count: int = 2,
    limit: int | None = 8,
) -> Result:
    """Collocates by grammatical relation, at most `limit` for each; `vs` contrasts two words."""
    lemma = find_lemma(db, word, word_class_of(pos) or ("VERB" if sense else None))
    other = find_lemma(db, vs, lemma.word_class) if vs else None
    sense = sense and _choose_sense(db, lemma, sense)
    found = sketch_of(
        db, lemma, other, where=where, of_sense=bool(sense), min_count=min_count, limit=limit
    )
    title = _title(lemma, sense)
    if not found:
        return found.described(title, "No collocate is frequent enough. Lower --min-count.")
    first = found[0]
    return found.described(
        title + (f" against {other.text}" if other else ""),
        f"A positive difference favours {lemma.text}; `other` is {other.text}." if other else "",
        f"For the lines: wsddb kwic {lemma.text} --pos {lemma.word_class} "
        f"--relation {first['relation']} --collocate {first['collocate']}",
    )


def sample(
    db: Database, verb: str, *, size: int = 100, seed: int = 0, where: str | None = None
) -> Result:
    """Random sentences with an empty `sense` to fill in, for `evaluate` or `edit label`."""
    lemma = find_lemma(db, verb, "VERB")
    choose_lines(db, lemma, where, None, None)
    db.run(SQL.lines_without_senses)
    chosen, total = ordered_lines(db, "random", seed, size)
    lines = lines_at(db, [place for place, _, _ in chosen])
    rows = [(lemma.text, None, len(line.left), line.sentence, line.line) for line in lines]
    return Result(["verb", "sense", "start", "sentence", "line"], rows).described(
        f"A sample of {lemma.text}", f"{len(rows):,} of {counted(total, 'line')}."
    )
