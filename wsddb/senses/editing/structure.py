"""Edits of an entry's senses, and the history of all edits."""

from collections.abc import Sequence

from wsddb.errors import UserError
from wsddb.lexicon import edits, saving
from wsddb.lexicon.loading import entry_named, headword_named
from wsddb.results import Result, counted
from wsddb.senses.editing.outcome import saved
from wsddb.store.database import Database


def rename_sense(db: Database, verb: str, old: str, new: str, *, pos: str | None = None) -> Result:
    """Give a sense another name."""
    entry = entry_named(db, verb, pos)
    sense = entry.sense_named(old)
    changed = edits.renamed(entry, sense, new)
    return saved(db, [changed], f"rename `{sense.name}` to `{changed.sense_by_id[sense.id].name}`")


def merge_senses(
    db: Database,
    verb: str,
    senses: Sequence[str],
    *,
    name: str | None = None,
    pos: str | None = None,
) -> Result:
    """Make several senses one, named `name` or else as the first."""
    entry = entry_named(db, verb, pos)
    joined = list(dict.fromkeys(map(entry.sense_named, senses)))
    if len(joined) < 2:
        raise UserError("Name two or more different senses to merge.")
    changed = edits.merged(entry, joined, name or joined[0].name)
    names = "`, `".join(sense.name for sense in joined)
    return saved(db, [changed], f"merge `{names}` as `{changed.sense_by_id[joined[0].id].name}`")


def split_sense(
    db: Database, verb: str, sense: str, *, into: int = 2, seed: int = 0, pos: str | None = None
) -> Result:
    """Divide a sense by clustering its uses. Its largest piece keeps its name."""
    from wsddb.senses.finding.splitting import divided

    entry = entry_named(db, verb, pos)
    chosen = entry.sense_named(sense)
    is_labelled = any(label.sense == chosen.id for label in entry.labels)
    with db.transaction():
        return saved(
            db,
            [divided(db, entry, chosen, into, seed)],
            f"split `{chosen.name}` into {into}",
            f"Your labels stay with `{chosen.name}`." if is_labelled else "",
        )


def define_sense(
    db: Database,
    word: str,
    sense: str,
    text: str | None = None,
    *,
    grammar: str | None = None,
    register: str | None = None,
    pos: str | None = None,
) -> Result:
    """Give a sense a definition, or labels of grammar and register. An empty one is taken away."""
    given = {"definition": text, "grammar": grammar, "register": register}
    changes = {
        part: " ".join(own.split()) or None for part, own in given.items() if own is not None
    }
    if not changes:
        raise UserError("Give a definition, --grammar or --register.")
    entry = entry_named(db, word, pos)
    chosen = entry.sense_named(sense)
    changed = entry.with_sense(chosen.edited("define", **changes))
    return saved(db, [changed], f"define `{chosen.name}`")


def move_sense(
    db: Database,
    word: str,
    sense: str,
    *,
    to: int | None = None,
    under: str | None = None,
    top: bool = False,
    pos: str | None = None,
) -> Result:
    """Put a sense `under` another or at the `top` level, and in place `to` among its siblings."""
    if (under and top) or not (under or top or to):
        raise UserError("Give --to, and --under or --top if the sense changes level.")
    entry = entry_named(db, word, pos)
    chosen = entry.sense_named(sense)
    parent = entry.sense_named(under) if under else entry.sense_by_id.get(chosen.parent or 0)
    changed = edits.moved(entry, chosen, None if top else parent, to)
    where = " to the top level" if top else f" under `{parent.name}`" if under and parent else ""
    return saved(db, [changed], f"move `{chosen.name}`{where}" + (f" to place {to}" if to else ""))


def delete_sense(db: Database, word: str, sense: str, *, pos: str | None = None) -> Result:
    """Take a sense out of the entry for good. Its uses go to the other senses."""
    entry = entry_named(db, word, pos)
    chosen = entry.sense_named(sense)
    lost = sum(own.sense == chosen.id for own in (*entry.marks, *entry.rules))  # type: ignore[attr-defined]
    note = f"Its {counted(lost, 'label')} went with it; `wsddb edit undo` brings all back."
    return saved(
        db, [edits.deleted(entry, chosen)], f"delete `{chosen.name}`", note if lost else ""
    )


def undo(db: Database, verb: str | None = None, *, pos: str | None = None) -> Result:
    """Take back the last change to a word's senses, or to any word's; `induce` counts as one."""
    undone = saving.undo(db, headword_named(db, verb, pos) if verb else None)
    if not undone:
        raise UserError("There is nothing to undo.")
    return undone.described("Undone")


def history(db: Database, verb: str | None = None, *, pos: str | None = None) -> Result:
    """Every change, oldest first."""
    return saving.history(db, headword_named(db, verb, pos) if verb else None).described("History")
