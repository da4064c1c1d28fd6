"""`sketch`."""

import shlex

from wsddb.corpus.headwords import find_word, split_name
from wsddb.corpus.scope import scope_of
from wsddb.results import Result
from wsddb.search.naming import as_verb, readings_note, title_of
from wsddb.search.sketch import relation_counts, sketch_of
from wsddb.senses.browsing.hits import of_word
from wsddb.store.database import Database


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
    lemma, scope = as_verb(db, find_word(db, word, pos), word, pos), scope_of(db, where)
    other = find_word(db, vs, split_name(vs)[1] or lemma.word_class) if vs else None
    hits = of_word(db, lemma, scope, sense) if sense else None
    counts = relation_counts(db, lemma, scope, None if hits is None else hits.matches)
    found = sketch_of(db, counts, other and relation_counts(db, other, scope), min_count, limit)
    chosen = None if hits is None else hits.chosen
    title, readings = title_of(word, lemma, chosen), readings_note(db, lemma)
    if not found:
        return found.described(
            title, "No collocate is frequent enough. Lower --min-count.", readings
        )
    options = {"pos": lemma.word_class, "sense": chosen, "where": where} | {
        name: found[0][name] for name in ("relation", "collocate")
    }
    lines = (f"--{name} {shlex.quote(value)}" for name, value in options.items() if value)
    return found.described(
        title + (f" against {other.text}" if other else ""),
        f"A positive difference favours {lemma.text}; `other` is {other.text}." if other else "",
        f"For the lines: wsddb kwic {shlex.quote(lemma.text)} {' '.join(lines)}",
        readings,
    )
