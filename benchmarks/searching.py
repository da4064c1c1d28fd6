"""Eight CQL queries through an open connection, beside polars-corpus; then at ten times the size.

`python benchmarks/searching.py DATABASE` times them on a database that exists.
"""

import shlex
import shutil
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from timing import IMPORT, heading, median_of, row, run, wsddb

import wsddb as api
from wsddb.search.finding import find

QUERIES = [
    '"bank"',
    '[lemma="take"] []{0,3} "into" "account"',
    '[lemma="run" & pos="VERB"] [pos="ADP"] [pos="DET"]? [pos="NOUN"]',
    '[pos="ADJ"] [lemma="party"]',
    '"un.*able"',
    '[pos="ADJ"] "and" [pos="ADJ"]',
    '[pos="VERB"] [pos="DET"]? [pos="ADJ"]* [pos="NOUN"]',
    '"the" []{1,2} "of" "the"',
]
RARE = '"serendipity"'
# With how often each is run. Only the first sketch of a word is counted afresh.
COMMANDS = [
    (["kwic", RARE], 5),
    (["kwic", "procrastinate"], 5),
    (["kwic", QUERIES[0]], 3),
    (["kwic", QUERIES[1]], 3),
    (["kwic", QUERIES[6]], 1),
    (["kwic", "make.v", "--sort", "example"], 1),
    (["kwic", "time.n", "--sort", "right"], 1),
    (["kwic", "[]"], 1),
    (["frequency", "--pos", "NOUN", "--by", "year"], 1),
    (["collocates", "time.n"], 1),
    (["collocates", "take", "--where", "document_id > 1"], 1),
    (["sketch", "make.v"], 1),
]
TEN_COPIES = """
INSERT INTO _store.sentences
SELECT sentence_id + {copy} * {last}, document_id, types, heads FROM _store.sentences WHERE sentence_id <= {last}
"""


def timed(search, repeats=5):
    """The median time and the number of matches. Neither tool keeps a query's answer."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        found = search()
        times.append(time.perf_counter() - started)
    return statistics.median(times), found


def ours(path):
    """The time that a connection takes to load the text, and then each query's."""
    with api.connect(path, read_only=True) as db:
        loading = sum(timed(lambda: find(db, '"of" "all"'), 1)[0] for _ in range(3))
        times = [timed(lambda query=query: len(find(db, query))) for query in (*QUERIES, RARE)]
        return loading, times, psutil.Process().memory_info().rss / 1e6


def polars_corpus(path):
    """In a DataFrame that is in memory already, with each sentence as a file."""
    from polars_corpus import search_cqp

    with api.connect(path, read_only=True) as db:
        tokens = db.connection.sql(
            "SELECT sentence_id AS file_id, position, form AS token, lemma, pos FROM tokens"
        ).pl()
    tokens = tokens.sort("file_id", "position").drop("position")
    queries = [
        " ".join(f"[token={own}]" if own[0] == '"' else own for own in query.split())
        for query in QUERIES
    ]
    return [timed(lambda query=query: search_cqp(tokens, query))[0] for query in queries]


def ten_times(path, larger):
    """The same sentences ten times over, so the vocabulary does not grow."""
    with api.connect(shutil.copy(path, larger)) as db:
        [(last,)] = db.connection.execute("SELECT last_sentence FROM _store.corpus").fetchall()
        for copy in range(1, 10):
            db.connection.execute(TEN_COPIES.format(copy=copy, last=last))
        db.connection.execute("UPDATE _store.lemma_counts SET frequency = 10 * frequency")
        db.connection.execute(
            f"UPDATE _store.corpus SET words = 10 * words, last_sentence = {10 * last}"
        )
    return larger


def search(folder, db):
    base = statistics.median(run(*IMPORT, watch=False).seconds for _ in range(5))
    with api.connect(copy := Path(shutil.copy(db, folder / "smaller.duckdb"))) as opened:
        opened.connection.execute("DELETE FROM _store.models")
    larger = ten_times(copy, folder / "larger.duckdb")
    # Each in a process of its own, which holds no memory from earlier work.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        (loading, times, _), (more_loading, more, megabytes) = pool.map(ours, [copy, larger])
    theirs = polars_corpus(copy)
    heading("CQL", "Query", "Matches", "ms", "polars-corpus, ms", "At ten times the size, x")
    for query, (seconds, found), peer, (longer, _) in zip(
        [*QUERIES, RARE], times, [*theirs, None], more, strict=True
    ):
        row(
            f"`{query}`",
            f"{found:,}",
            seconds * 1000,
            peer * 1000 if peer else "",
            longer / seconds,
        )
    total = sum(seconds for seconds, _ in times[:-1])
    row("The eight", "", total * 1000, sum(theirs) * 1000, sum(own for own, _ in more[:-1]) / total)
    row(
        "Three searches before them, which load the text",
        "",
        loading * 1000,
        "",
        more_loading / loading,
    )
    print(
        f"\nThe eight take {total / base:.1f} times the import, and {total / sum(theirs):.2f} of polars-corpus's time."
    )
    print(f"At ten times the size, the process then holds {megabytes:,.0f} MB.")
    heading("From the command line", "Command", "s", "At ten times the size, s", "x", "MB")
    first = wsddb(larger, "kwic", RARE)
    row("The first rare word, which builds the index", "", first.seconds, "", first.megabytes)
    for words, repeats in COMMANDS:
        small, large = (median_of(partial(wsddb, path, *words), repeats) for path in (copy, larger))
        figures = small.seconds, large.seconds, large.seconds / small.seconds, large.megabytes
        row(f"`{shlex.join(words)}`", *figures)
    copy.unlink()
    larger.unlink()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        search(Path(scratch), Path(sys.argv[1]))
