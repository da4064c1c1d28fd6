"""How fast text goes in and out: each format, many files, and ten times the corpus."""

import json
import shlex
from functools import cache, partial
from itertools import islice

import inputs
from inputs import SOTU
from timing import fresh, heading, median_of, optional_peer, peer, row, wsddb

# Of what is slow, and is held to no target. All else is the median of three runs.
_REPEATS = {"nltk": 1, "polars_corpus_vertical": 1, "word_TAG": 1}


def ingested(work, *paths, repeats=3):
    """The timing and the summary."""
    timing = median_of(lambda: wsddb(fresh(work / "scratch.duckdb"), "ingest", *paths), repeats)
    return timing, json.loads(timing.output)[0]


def ingest(work, db):
    tagged = inputs.write_text(db, "word/TAG", work / "tagged.txt")
    half = inputs.every_other_line(tagged, work / "half.txt")
    vertical = inputs.write_text(db, "vertical", work / "vertical.txt")
    wsddb(db, "export", conllu := work / "corpus.conllu", "--overwrite")
    # Each input, with the text that polars-corpus reads for it, and the peers that read its file.
    files = {
        "word/TAG": (tagged, tagged, ["polars"]),
        "word/TAG, every other sentence": (half, half, ["polars", "nltk"]),
        "word_TAG": (inputs.write_text(db, "word_TAG", work / "underscores.txt"), tagged, []),
        "Vertical": (vertical, tagged, ["polars_vertical", "polars_corpus_vertical"]),
        "CoNLL-U": (conllu, tagged, ["polars_conllu"]),
        "CoNLL-U with arcs": (inputs.with_arcs(conllu, work / "arcs.conllu"), tagged, ["polars_conllu"]),
    }  # fmt: skip
    heading(
        "Tagged text, stored and counted. polars-corpus reads the same words as word/TAG",
        "Input", "Words", "Seconds", "MB", "Database / text", "polars-corpus / ours",
        "On the same file: ours / peer",
    )  # fmt: skip
    timed = cache(lambda name, path: median_of(partial(peer, name, path), _REPEATS.get(name, 3)))
    seconds = {}
    for kind, (path, as_tagged, names) in files.items():
        ours, summary = ingested(work, path, repeats=_REPEATS.get(kind, 3))
        size = (work / "scratch.duckdb").stat().st_size / path.stat().st_size
        corpus, same = (
            timed("polars_corpus", as_tagged),
            {name: timed(name, path) for name in names},
        )
        counts = {int(timing.output) for timing in (corpus, *same.values())}
        assert counts == {summary["pairs"]}, f"{kind}: the peers count {counts}"
        ratios = (
            f"{ours.seconds / it.seconds:.3f} {name} ({it.seconds:.1f} s, {it.megabytes:,.0f} MB)"
            for name, it in same.items()
        )
        row(
            kind, f"{summary['words']:,}", ours.seconds, ours.megabytes, f"{size:.3f}",
            f"{corpus.seconds / ours.seconds:.2f} ({corpus.seconds:.1f} s, {corpus.megabytes:,.0f} MB)",
            "; ".join(ratios),
        )  # fmt: skip
        seconds[kind] = ours.seconds
    _exports(work, db, seconds)


def _exports(work, db, ingests):
    heading("Export", "Format", "Seconds", "MB", "File MB", "Over the word/TAG ingest", "Over its own format's")  # fmt: skip
    for suffix, own in {"conllu": "CoNLL-U", "vrt": "Vertical", "parquet": "", "csv": ""}.items():
        file = work / f"exported.{suffix}"
        timing = median_of(lambda file=file: wsddb(db, "export", fresh(file)), 3)
        over_own = timing.seconds / ingests[own] if own else ""
        size = file.stat().st_size / 1e6
        row(
            suffix,
            timing.seconds,
            timing.megabytes,
            size,
            timing.seconds / ingests["word/TAG"],
            over_own,
        )
        file.unlink()


def raw(work, db):
    text = inputs.write_text(db, "raw", work / "raw.txt")
    with open(text, encoding="utf-8") as lines:
        (work / "start.txt").write_text("".join(islice(lines, 0, 400_000, 40)), "utf-8")
    spacy = optional_peer("spacy", work / "start.txt")
    folder, whole = inputs.tiny_files(text, work / "tiny")
    tagged_folder, tagged_whole = inputs.tiny_files(
        inputs.write_text(db, "word/TAG", work / "tagged.txt"), work / "tiny-tagged"
    )
    heading(
        "Raw text and small files",
        "Input",
        "Words",
        "Seconds",
        "MB",
        "Words a second",
        "Times spaCy",
    )
    for kind, path in {
        "English, one file": text, "English, the demo's 249 files": SOTU / "speeches",
        "English, 20,000 files": folder, "The same in one file": whole,
        "word/TAG, 20,000 files": tagged_folder, "The same word/TAG in one file": tagged_whole,
        "Japanese": inputs.japanese(work / "japanese.txt"),
    }.items():  # fmt: skip
        ours, summary = ingested(work, path)
        speed = summary["words"] / ours.seconds
        row(
            kind,
            f"{summary['words']:,}",
            ours.seconds,
            ours.megabytes,
            speed,
            speed / int(spacy.output) if spacy and "English" in kind else "",
        )


def scale(work, db):
    tagged = inputs.write_text(db, "word/TAG", work / "tagged.txt")
    text, scratch = inputs.varied(tagged, work / "varied.txt", 10), work / "scratch.duckdb"
    heading("Ten times the text", "Job", "Seconds", "Over the ingest", "MB", "Database MB")
    small = ["--threads", "1", "--memory-limit", "400MB"]
    frugal, _ = ingested(work, text, *small, repeats=1)
    whole, summary = ingested(work, text, repeats=1)
    text.unlink()

    def report(job, timing):
        size = scratch.stat().st_size / 1e6
        row(job, timing.seconds, timing.seconds / whole.seconds, timing.megabytes, size)

    report(f"`ingest`, {summary['words']:,} words", whole)
    report(f"`ingest {' '.join(small)}`", frugal)
    files = {"FILE": min((SOTU / "speeches").iterdir()), "OUT.parquet": work / "out.parquet"}
    for command in [
        "sketch take", "sketch make", "collocates take", "kwic time", "kwic time --sort right",
        "cluster take spend buy obtain", "frequency --by lemma", "ingest FILE",
        "keywords --where 'document_id > 1'", "induce serve", "senses serve", "induce take --encoder corpus", "export OUT.parquet",
        "thesaurus train", "similar bank",
    ]:  # fmt: skip
        words = (files.get(word, word) for word in shlex.split(command))
        report(f"then `{command}`", wsddb(scratch, *words))
    files["OUT.parquet"].unlink()
