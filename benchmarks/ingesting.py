"""How fast text goes in: each format, many files, and ten times the corpus."""

import json
import os
import shlex
from contextlib import suppress
from functools import partial
from itertools import islice
from unittest.mock import patch

import inputs
from inputs import SOTU
from timing import fresh, heading, median_of, optional_peer, peer, row, wsddb


def ingested(work, *paths, repeats=3):
    """The timing and the summary."""
    timing = median_of(lambda: wsddb(fresh(work / "scratch.duckdb"), "ingest", *paths), repeats)
    return timing, json.loads(timing.output)[0]


def ingest(work, db):
    tagged = inputs.write_text(db, "word/TAG", work / "tagged.txt")
    vertical = inputs.write_text(db, "vertical", work / "vertical.txt")
    wsddb(db, "export", conllu := work / "corpus.conllu", "--overwrite")
    files = {
        "word/TAG": (tagged, ["polars"]),
        "word_TAG": (inputs.write_text(db, "word_TAG", work / "underscores.txt"), []),
        "Vertical": (vertical, ["polars_vertical", "polars_corpus_vertical"]),
        "CoNLL-U": (conllu, ["polars_conllu"]),
        "CoNLL-U with arcs": (inputs.with_arcs(conllu, work / "arcs.conllu"), ["polars_conllu"]),
    }
    corpus, nltk = median_of(lambda: peer("polars_corpus", tagged), 3), peer("nltk", tagged)
    heading(
        "Tagged text, stored and counted. The first two ratios are to peers that read word/TAG",
        "Input", "Seconds", "MB", "Database / text", "polars-corpus / ours", "NLTK / ours",
        "On the same file: ours / peer",
    )  # fmt: skip
    for kind, (path, names) in files.items():
        ours, summary = ingested(work, path)
        size = (work / "scratch.duckdb").stat().st_size / path.stat().st_size
        same = {name: median_of(partial(peer, name, path), 3) for name in names}
        counts = {int(timing.output) for timing in (corpus, nltk, *same.values())}
        assert counts == {summary["pairs"]}, f"{kind}: the peers count {counts}"
        ratios = (
            f"{ours.seconds / it.seconds:.2f} {name} ({it.megabytes:,.0f} MB)"
            for name, it in same.items()
        )
        row(
            kind,
            ours.seconds,
            ours.megabytes,
            f"{size:.3f}",
            corpus.seconds / ours.seconds,
            nltk.seconds / ours.seconds,
            "; ".join(ratios),
        )
    for name, timing in ("polars-corpus", corpus), ("NLTK", nltk):
        row(name, timing.seconds, timing.megabytes, "", "", "", "")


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
    heading("Ten times the text", "Job", "Words", "Seconds", "MB", "Database MB")
    scratch = work / "scratch.duckdb"
    afterwards = [
        "collocates take", "kwic time", "kwic time --sort right", "cluster take spend buy obtain",
        f"ingest {shlex.quote(str(min((SOTU / 'speeches').iterdir())))}",
        "sketch take", "sketch make", "induce serve", "senses serve", "thesaurus train", "similar bank",
    ]  # fmt: skip
    for copies, options in (1, []), (10, []), (10, ["--threads", "1", "--memory-limit", "400MB"]):
        text = inputs.varied(tagged, work / "varied.txt", copies)
        ours, summary = ingested(work, text, *options, repeats=3 if copies == 1 else 1)
        size = scratch.stat().st_size / 1e6
        row(
            f"`{' '.join(['ingest', *options])}`",
            f"{summary['words']:,}",
            ours.seconds,
            ours.megabytes,
            size,
        )
        for command in afterwards if copies > 1 and not options else ():
            then = wsddb(scratch, *shlex.split(command))
            row(
                f"then `{'ingest FILE' if 'ingest' in command else command}`",
                "",
                then.seconds,
                then.megabytes,
                "",
            )


def dask(work, db):
    """A run that finds every batch finished shows what no number of workers could speed up."""
    from distributed import LocalCluster

    text = inputs.write_text(db, "raw", work / "raw.txt")
    heading("Raw English through Dask", "Job", "Seconds", "Words a second")
    # Dask leaves settings for its workers in the environment, which would slow every later run.
    with (
        patch.dict(os.environ),
        LocalCluster(
            host="127.0.0.1",
            threads_per_worker=1,
            dashboard_address=None,
            worker_dashboard_address=None,
            scheduler_kwargs={"dashboard": False},
        ) as cluster,
    ):
        os.environ.pop("MALLOC_TRIM_THRESHOLD_", None)
        options = [text, "--scheduler", cluster.scheduler_address]
        runs = {
            "No cluster": ingested(work, text),
            "A worker on each core": ingested(work, *options),
        }
        # A table of metadata is read last, so a missing one stops the run with its work done.
        with suppress(RuntimeError):
            ingested(work, *options, "--metadata", work / "missing.csv", repeats=1)
        assert any((work / "scratch.duckdb.work").iterdir())
        runs["Every batch finished already"] = ingested(work, *options, repeats=1)
    assert len({summary["pairs"] for _, summary in runs.values()}) == 1, "counts differ"
    for name, (timing, summary) in runs.items():
        row(name, timing.seconds, summary["words"] / timing.seconds)
