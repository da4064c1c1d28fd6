"""The user's corrections. Each stores a new version of the inventory, so each can be undone."""

from collections.abc import Sequence
from dataclasses import replace

from wsddb.corpus import uses as occurrences
from wsddb.corpus.lines import cut, line_id, lines_at, parse_line_id
from wsddb.corpus.vocabulary import Lemma, find_verb
from wsddb.errors import UserError
from wsddb.ingest.records import Records
from wsddb.lexicon import entry as inventory
from wsddb.lexicon.entry import RESIDUE, Inventory, Label, Part, Rule, inventory_of
from wsddb.methods.context.overrides import label_key, tidy_pattern
from wsddb.results import Result, counted
from wsddb.senses.overview import overview
from wsddb.senses.sentence_tables import locate, read_rows
from wsddb.senses.tagging.freshness import ensure_tagged
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


def _saved(db: Database, changed: Sequence[Inventory], action: str, *notes: str) -> Result:
    with db.transaction():
        inventory.save(db, changed, action)
        result = overview(db, [own.verb for own in changed])
    return result.described(result.title, f"Done: {action}.", *notes)


def _new_name(senses: Inventory, name: str, replacing: Sequence[str] = ()) -> str:
    name = " ".join(name.split())
    if not name:
        raise UserError("A sense needs a name.")
    if name in senses.senses and name not in replacing:
        raise UserError(
            f"{senses.verb} has a sense `{name}` already. To join them, use `wsddb edit merge`."
        )
    return name


def rename_sense(db: Database, verb: str, old: str, new: str) -> Result:
    """Give a sense another name."""
    senses = inventory_of(db, verb)
    old = senses.sense_named(old)
    new = _new_name(senses, new, [old])
    return _saved(db, [senses.renamed({old: new})], f"rename `{old}` to `{new}`")


def merge_senses(
    db: Database, verb: str, senses: Sequence[str], *, name: str | None = None
) -> Result:
    """Make several senses one, named `name` or else as the first."""
    current = inventory_of(db, verb)
    joined = list(dict.fromkeys(map(current.sense_named, senses)))
    if len(joined) < 2:
        raise UserError("Name two or more different senses to merge.")
    name = _new_name(current, name or joined[0], joined)
    merged = current.renamed(dict.fromkeys(joined, name))
    return _saved(db, [merged], f"merge `{'`, `'.join(joined)}` as `{name}`")


def split_sense(db: Database, verb: str, sense: str, *, into: int = 2, seed: int = 0) -> Result:
    """Divide a sense by clustering its uses. Its largest piece keeps its name."""
    from wsddb.senses.finding.splitting import divided

    current = inventory_of(db, verb)
    sense = current.sense_named(sense)
    with db.transaction():
        ensure_tagged(db, [current.verb])
        changed = divided(db, current, sense, into, seed)
        kept = (
            f"Your labels stay with `{sense}`."
            if any(x.sense == sense for x in current.labels)
            else ""
        )
        return _saved(db, [changed], f"split `{sense}` into {into}", kept)


def label(
    db: Database,
    verb: str | None = None,
    sense: str | None = None,
    lines: Sequence[str] = (),
    *,
    pattern: str | None = None,
    table: Records | None = None,
    encoding: str = "utf-8",
) -> Result:
    """Label lines by their ids, all lines that fit a pattern, or the rows of a table.

    A sense that the verb lacks is added.
    """
    if table is not None and not (sense or lines or pattern):
        return _label_table(db, verb, table, encoding)
    if table is not None or not (verb and sense and (lines or pattern)):
        raise UserError("Give a verb, a sense and line ids or --pattern; or give only --input.")
    lemma = find_verb(db, verb)
    labels = _labels_of_lines(db, lemma, [lines] if isinstance(lines, str) else lines, sense)
    rules = [Rule(sense, tidy_pattern(db, pattern))] if pattern else []
    changed, notes = _with_labels(
        inventory.current(db, [lemma.text]).get(lemma.text),
        lemma.text,
        labels,
        rules,
        by_number=True,
    )
    what = [counted(len(labels), "line")] * bool(labels) + [rule.pattern for rule in rules]
    return _saved(db, [changed], f"label {' and '.join(what)} as `{sense}`", *notes)


def _labels_of_lines(db: Database, verb: Lemma, ids: Sequence[str], sense: str) -> list[Label]:
    places = [parse_line_id(line) for line in ids]
    if not places:
        return []
    uses = occurrences.in_sentences(db, verb.id, [sentence for sentence, _ in places])
    try:
        features = uses.features[uses.rows_at(places)].tolist()
    except KeyError as error:
        raise UserError(f"Line {line_id(error.args[0])} is not a use of {verb.text}.") from error
    lines = lines_at(db, places)
    return [
        Label(sense, line.sentence, len(line.left), own)
        for line, own in zip(lines, features, strict=True)
    ]


def _label_table(db: Database, verb: str | None, table: Records, encoding: str) -> Result:
    every = read_rows(db, table, "sense", encoding=encoding)
    only = verb and find_verb(db, verb).text
    numbers = [i for i, row in enumerate(every, 1) if row.sense and only in (None, row.verb)]
    rows = [every[number - 1] for number in numbers]
    if not rows:
        raise UserError("No row has a sense. Fill in the column `sense`.")
    verbs = {name: find_verb(db, name) for name in dict.fromkeys(row.verb for row in rows)}
    text, tokens = locate(db, rows)
    if None in tokens:
        at = tokens.index(None)
        raise UserError(
            f"Row {numbers[at]}: `{rows[at].verb}` is not in the sentence, or not at `start`."
        )
    places = [text.place(token) for token in tokens if token is not None]
    uses = occurrences.in_given_text(db, [lemma.id for lemma in verbs.values()])
    labels: dict[str, list[Label]] = {}
    for row, (sentence, position), at in zip(rows, places, uses.rows_at(places), strict=True):
        left, word, right = cut(text.written(sentence), position)
        made = Label(row.sense, left + word + right, len(left), uses.features[at].tolist())
        labels.setdefault(row.verb, []).append(made)
    current = inventory.current(db, list(labels))
    changed = [
        _with_labels(current.get(name), name, own, [], by_number=False)
        for name, own in labels.items()
    ]
    notes = [note for _, said in changed for note in said]
    return _saved(
        db, [own for own, _ in changed], f"label {counted(len(rows), 'line')} from a table", *notes
    )


def _with_labels(
    senses: Inventory | None, verb: str, labels: list[Label], rules: list[Rule], by_number: bool
) -> tuple[Inventory, list[str]]:
    # With only a pattern to go on, all other uses need somewhere to go.
    senses = senses or Inventory(verb, "labels", [] if labels else [Part(RESIDUE, RESIDUE)])
    names, notes = {}, []
    for name in dict.fromkeys([own.sense for own in labels] + [own.sense for own in rules]):
        try:
            names[name] = senses.sense_named(name, by_number)
        except UserError:
            names[name] = _new_name(senses, name)
            part = Part(names[name], "" if names[name] == RESIDUE else names[name])
            senses = replace(senses, parts=[*senses.parts, part])
            notes.append(f"`{names[name]}` is a new sense of {verb}.")
    new = Inventory(verb, "", [], labels, rules).renamed(names)
    by_line = {label_key(own): own for own in (*senses.labels, *new.labels)}
    kept = [rule for rule in senses.rules if rule.pattern not in {own.pattern for own in rules}]
    return replace(senses, labels=list(by_line.values()), rules=[*kept, *new.rules]), notes


def undo(db: Database, verb: str | None = None) -> Result:
    """Take back the last change to a verb's senses, or to any verb's; `induce` counts as one."""
    lemma = verb and inventory.inventoried_verb(db, verb)
    with db.transaction():
        undone = db.result(SQL.undo, verb=lemma)
    if not undone:
        raise UserError("There is nothing to undo.")
    return undone.described("Undone")


def history(db: Database, verb: str | None = None) -> Result:
    """Every change, oldest first."""
    lemma = verb and inventory.inventoried_verb(db, verb)
    return db.result(SQL.history, verb=lemma).described("History")
