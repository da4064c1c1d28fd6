"""How fast models are trained, and occurrences tagged."""

import json
import shutil

import inputs
from timing import fresh, heading, optional_peer, peer, row, wsddb


def training(work, db):
    word2vec = peer("word2vec", inputs.write_text(db, "words", work / "words.txt"))
    copy = shutil.copy(db, fresh(work / "models.duckdb"))
    heading("Training", "Job", "Seconds", "MB", "Share of word2vec's time")
    row("gensim word2vec", word2vec.seconds, word2vec.megabytes, 1.0)
    corpus = ["--encoder", "corpus"]
    for words in ["induce", "take", *corpus], ["thesaurus", "train"], ["induce", "--all", *corpus]:
        ours = wsddb(copy, *words)
        row(f"`{' '.join(words)}`", ours.seconds, ours.megabytes, ours.seconds / word2vec.seconds)

    tagged = inputs.write_text(db, "word/TAG", work / "tagged.txt")
    lesk = optional_peer("lesk", tagged)
    wsddb(
        fresh(work / "common.duckdb"), "ingest", inputs.one_common_verb(tagged, work / "common.txt")
    )
    wsddb(work / "common.duckdb", "induce", "handle", *corpus)
    heading(
        "Tagging, models built", "Verbs", "Occurrences", "Seconds", "MB", "A second", "Times Lesk"
    )
    for name, file in (
        ("All frequent verbs", copy),
        ("One very common verb", work / "common.duckdb"),
    ):
        wsddb(
            file,
            "sql",
            "DELETE FROM _store.taggings; DELETE FROM _store.tagged_uses; DELETE FROM _store.profiles; DELETE FROM _store.classifiers",
            "--write",
        )
        ours = wsddb(file, "tag")
        total = sum(verb["occurrences"] for verb in json.loads(ours.output))
        speed = total / ours.seconds
        row(
            name,
            f"{total:,}",
            ours.seconds,
            ours.megabytes,
            speed,
            speed / int(lesk.output) if lesk else "",
        )
