"""Make the database and the export that a release wrote, for the tests of upgrading.

Run it with that release installed: `python make_fixture.py`. It writes beside itself.
"""

import json
import lzma
import os
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).absolute().parent
sys.path.insert(0, str(HERE.parent))

from helpers import TOPICS, add, planted  # noqa: E402

import wsddb  # noqa: E402


def views(db):
    names = [row["name"] for row in wsddb.info(db) if row["kind"] == "view"]
    found = {name: wsddb.sql(db, f"FROM {name}") for name in names}
    return {name: {"columns": own.columns, "rows": own.rows} for name, own in found.items()}


def edit(db):
    """Yields after each change."""
    induced = wsddb.induce(db, ["handle", "sing"])
    yield
    for row in list(induced)[:3]:
        [topic] = [name for name, nouns in TOPICS.items() if row["objects"][0] in nouns]
        yield wsddb.rename_sense(db, "handle", row["sense"], topic)
    yield wsddb.merge_senses(db, "handle", ["food", "music"], name="fun")
    yield wsddb.split_sense(db, "handle", "money")
    lines = wsddb.kwic(db, "handle", relation="object", collocate="fee", limit=2).column("line")
    yield wsddb.label(db, "handle", "odd", lines)
    yield wsddb.label(db, "handle", "baking", pattern="object=cake")
    wsddb.rename_sense(db, "handle", "odd", "a mistake")
    wsddb.undo(db)
    wsddb.tag(db)
    yield wsddb.cluster(db, "eat", ["cook", "bake"], min_mi=0)
    yield wsddb.rename_sense(db, "eat", "cook", "dine")
    yield wsddb.label(db, table=[{"verb": "pay", "sense": "s", "sentence": "Kings pay homage."}])
    yield wsddb.cluster(db, "sing", ["hum"], min_mi=0)  # which leaves its tags stale


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    with wsddb.connect("corpus.duckdb") as db:
        add(db, planted(size=150))
        states = [
            {
                "senses": wsddb.sql(db, "SELECT verb, sense, method, anchors FROM senses").rows,
                "labels": wsddb.sql(db, "FROM labels ORDER BY ALL").rows,
            }
            for _ in edit(db)
        ]
        wsddb.train_thesaurus(db)
        wsddb.export(db, HERE / "schema6.json", overwrite=True)
        seen = {"views": views(db), "states": states, "history": wsddb.history(db).rows}
    (HERE / "schema6.duckdb.xz").write_bytes(lzma.compress(Path("corpus.duckdb").read_bytes()))
    (HERE / "schema6_seen.json.xz").write_bytes(lzma.compress(json.dumps(seen).encode()))
