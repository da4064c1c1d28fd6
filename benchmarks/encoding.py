"""The neural encoder against sentence-transformers, on the same base model and sentences."""

import json
import shutil
import sys
import time

from timing import fresh, heading, row, run, wsddb

import wsddb as api
from wsddb.corpus import uses
from wsddb.corpus.vocabulary import commonest
from wsddb.encoders.neural import hub
from wsddb.encoders.neural.caching import CachedEncoder
from wsddb.encoders.neural.encoder import NeuralEncoder

SENTENCES, USES = 1000, 10_000


def encoding(work, db):
    with api.connect(db, read_only=True) as opened:
        verb = min(commonest(opened, "VERB"), key=lambda lemma: abs(lemma.frequency - USES))
        [sample] = uses.samples(opened, [verb], SENTENCES).values()
        (work / "lines.json").write_text(json.dumps(CachedEncoder(opened, "neural").lines(sample)))
    NeuralEncoder().load()
    peer, ours = (
        float(run(sys.executable, __file__, name, work / "lines.json").output)
        for name in ("peer", "wsddb")
    )
    heading("Encoding, models loaded", "Tool", "Seconds", "Uses a second", "Times the peer")
    for name, seconds in ("sentence-transformers", peer), ("wsddb", ours):
        row(name, seconds, len(sample) / seconds, peer / seconds)

    copy = shutil.copy(db, fresh(work / "encoding.duckdb"))
    first = wsddb(copy, "induce", f"{verb.text}.v", "--encoder", "neural")
    heading(
        "A first `induce`, with its tagging",
        "Verb",
        "Uses",
        "Seconds",
        "MB",
        "Share of the peer's time",
    )
    row(verb.text, f"{verb.frequency:,}", first.seconds, first.megabytes, first.seconds / peer)


def seconds_to_encode(tool, path):
    """Neither imports nor loading are counted."""
    with open(path) as file:
        texts, spans = zip(*json.load(file), strict=True)
    if tool == "peer":
        from sentence_transformers import SentenceTransformer

        model = SentenceTransformer(hub.BASE, revision=hub.BASE_REVISION, device="cpu")
    encoder = NeuralEncoder()
    for count in 8, len(texts):
        started = time.perf_counter()
        if tool == "peer":
            model.encode(list(texts[:count]))
        else:
            encoder.encode(texts[:count], spans[:count])
    return time.perf_counter() - started


if __name__ == "__main__":
    print(seconds_to_encode(*sys.argv[1:]))
