"""`import`: entries from another database."""

import os
from pathlib import Path

from wsddb.errors import UserError
from wsddb.lexicon.exchange import from_json, lapsed
from wsddb.lexicon.loading import entries
from wsddb.lexicon.saving import save
from wsddb.methods.pvn.vectors import Settings
from wsddb.results import Result
from wsddb.store.database import Database


def import_inventories(db: Database, file: str | os.PathLike[str]) -> Result:
    """Each becomes its word's entry; `undo` brings back the earlier ones."""
    found = from_json(file)
    try:
        for entry in found:
            if entry.anchors:
                Settings.stored(entry.settings)
    except (UserError, TypeError) as error:
        raise UserError(f"{file} has thresholds that `wsddb cluster` would not take.") from error
    earlier, imported, notes = entries(db, [entry.headword for entry in found]), [], []
    for entry in found:
        if old := earlier.get(entry.headword):
            ids = {sense.name: sense.id for sense in old.senses}
            entry = entry.renumbered({s.id: ids[s.name] for s in entry.senses if s.name in ids})
            if lost := lapsed(old, entry):
                notes.append(f"The file's {entry.headword.word} lacks {', '.join(lost)}.")
        imported.append(entry)
    save(db, imported, f"import from {Path(file).name}")
    if earlier:
        words = ", ".join(headword.word for headword in earlier)
        notes.append(f"These replace the senses of {words}; `wsddb edit undo` restores those.")
    rows = [
        (own.headword.verb, len(own.senses), len(own.labels) + len(own.rules), *own.headword)
        for own in imported
    ]
    return Result(["verb", "senses", "labels", "word", "pos"], rows).described("Imported", *notes)
