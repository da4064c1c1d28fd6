"""Small corpora, and ways to look at what a database made of them."""

import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import wsddb

COMMAND = [sys.executable, str(Path(__file__).parent.parent / "cli.py")]


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def add(db, content, name="text.txt", **options):
    return wsddb.ingest(db, write(name, content), **options)


def query(db, text):
    return db.connection.execute(text).fetchall()


def column(db, text):
    return [row[0] for row in query(db, text)]


def pairs(db):
    return {(v, c): n for v, c, n in query(db, "SELECT verb, collocate, frequency FROM pairs")}


def sentences(db):
    return column(db, "SELECT text FROM sentences ORDER BY sentence_id")


def tokens(db, fields="form, lemma, pos"):
    return query(db, f"SELECT {fields} FROM tokens ORDER BY sentence_id, position")


def contents(db):
    """Everything that a user can see of the text, but for ids."""
    return (
        tokens(db, "position, form, lemma, pos, tag, head, relation"),
        query(db, "FROM pairs ORDER BY ALL"),
        query(db, "FROM frequencies ORDER BY ALL"),
    )


def read(content, name="text.txt", view=contents, **options):
    """What a fresh database makes of one file."""
    with TemporaryDirectory() as folder, wsddb.connect(f"{folder}/fresh.duckdb") as db:
        add(db, content, f"{folder}/{name}", **options)
        return view(db)


def conllu(*rows):
    """Each row is `id form lemma pos [tag head relation misc]`; any other line stands as it is."""
    lines = []
    for row in rows:
        cells = row.split(" ")
        if cells[0][:1].isdigit():
            number, form, lemma, pos, tag, head, relation, misc = cells + ["_"] * (8 - len(cells))
            row = "\t".join([number, form, lemma, pos, tag, "_", head, relation, "_", misc])
        lines.append(row)
    return "\n".join(lines) + "\n\n"


TOPICS = {
    "food": "bread soup rice cake meat fish salad fruit".split(),
    "music": "song tune waltz hymn march anthem melody chorus".split(),
    "money": "fee tax rent bill fine debt wage toll".split(),
}
VERBS = {
    "eat": ["food"], "cook": ["food"], "sing": ["music"], "hum": ["music"], "pay": ["money"],
    "owe": ["money"], "bake": ["food"], "handle": ["food", "music", "money"],
}  # fmt: skip


def planted(seed=0, size=400):
    """Tagged text in which `handle` has three senses, and every other verb has one."""
    chance, lines = random.Random(seed), []
    for verb, topics in VERBS.items():
        for _ in range(size):
            first, second = chance.sample(TOPICS[chance.choice(topics)], 2)
            who = chance.choice(["They", "We", "You"])
            lines.append(f"{who}/PRP {verb}/VBP the/DT {first}/NN with/IN {second}/NN ./.")
    chance.shuffle(lines)
    return "\n".join(lines) + "\n"
