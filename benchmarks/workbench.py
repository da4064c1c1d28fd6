"""Time the workbench's pages and labels over HTTP, each as a ratio to the bare imports.

The server has let go of the file before each request, as it has when a person is reading. Alone,
this takes a database and works on a copy: python benchmarks/workbench.py corpus.duckdb
"""

import http.client
import itertools
import json
import re
import shutil
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode, urlsplit

import psutil
from timing import WSDDB, Timing, against_import, heading, row

import wsddb as api
from wsddb.web.bench import Bench
from wsddb.web.server import application

PAUSE, REPEATS = 0.45, 3
SLOW = 2  # seconds; such a page is not asked for over and over
MANY = 100_000  # uses
NO_PAGES = {"static", "jobs.unseen", "jobs.follow", "jobs.download"}
OLD, NEW = "year < 1900", "year > 1950"


def at(path, **fields):
    return f"{path}?{urlencode(fields)}" if fields else path


PAGES = {
    "The documents": "",
    "Their fields": "fields",
    "The entries": "words",
    "Lines of `bank`": at("search/lines", q="bank"),
    "Lines of `take into account`": at("search/lines", q="take into account"),
    'Lines of `[pos="ADJ"] [lemma="party"]`': at("search/lines", q='[pos="ADJ"] [lemma="party"]'),
    "A line's context": "line/s120w1",
    "Frequency of war by year": at("search/frequency", q="war", by="year"),
    "Collocates of take": at("search/collocates", q="take"),
    "Sketch of take": at("search/sketch", q="take"),
    "Keywords": at("search/keywords", where=NEW, against=OLD),
    **{
        f"{view.title()} of raise": f"word/raise.v/{view}"
        for view in ("map", "lines", "review", "sketch", "trend", "history")
    },
    "Anchors of take": "word/take.v/anchors",
    "A dictionary's check of party": at("dictionary", word="party.n"),
    "Change of energy": at("change", words="energy.n", before=OLD, after=NEW),
    "The thesaurus's classes": "thesaurus",
    "The neighbours of ship": at("thesaurus", word="ship.n"),
    "An SQL query": at("sql", q="FROM pairs LIMIT 5"),
}
DICTIONARY = [
    {"word": "party", "pos": "n", "sense": str(number), "definition": text}
    for number, text in enumerate(["a political group", "a celebration", "a side in a dispute"])
]


def untimed():
    """The routes that PAGES lacks."""
    with closing(Bench(Path("unopened.duckdb"))) as bench:
        routes = application(bench, "").url_map
    timed = {routes.bind("").match(f"/{urlsplit(path).path}")[0] for path in PAGES.values()}
    return {own.endpoint for own in routes.iter_rules() if "GET" in own.methods} - timed - NO_PAGES


@contextmanager
def watching(pid):
    """Gives a function for the most megabytes that a process and its children have held."""
    peak, done, process = [0], threading.Event(), psutil.Process(pid)

    def look():
        while not done.wait(0.2):
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak[0] = max(peak[0], sum(member.memory_info().rss for member in family))

    threading.Thread(target=look, daemon=True).start()
    try:
        yield lambda: peak[0] / 1e6
    finally:
        done.set()


@contextmanager
def serving(db):
    words = [WSDDB, "serve", "--no-browser", "--db", db]
    with (
        subprocess.Popen(
            words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server,
        watching(server.pid) as peak,
    ):
        address = urlsplit(server.stdout.readline().strip())
        connection = http.client.HTTPConnection(address.netloc)

        def ask(path, fields=None):
            headers = {
                "X-Workbench": "benchmark",
                "Content-Type": "application/x-www-form-urlencoded",
            }
            connection.request(
                "POST" if fields else "GET",
                address.path + path,
                fields and urlencode(fields),
                headers,
            )
            response = connection.getresponse()
            text = response.read().decode()
            assert response.status in (200, 202), (path, text)
            return text if response.status == 200 else ask(f"jobs/{json.loads(text)['id']}")

        try:
            yield ask, peak
        finally:
            server.terminate()


def timed(work):
    """Seconds the first time, which may build a model; seconds after that; and their ratio."""

    def measure(pause=PAUSE):
        time.sleep(pause)
        started = time.perf_counter()
        work()
        return Timing(time.perf_counter() - started, 0, "")

    first, again = measure(0).seconds, against_import(measure, 1)
    if again[0] < SLOW:
        again = sorted([again, *(against_import(measure, 1) for _ in range(REPEATS - 1))])[
            REPEATS // 2
        ]
    return first, *again


def labeller(ask, word, view):
    """What one key does: save a label, and draw the lines, the shares and the map's senses again."""
    ask(f"word/{word}/map")
    page = ask(f"word/{word}/{view}")
    senses = itertools.cycle(re.findall(r'data-give="(\d+)"', page))
    shown = re.findall(r'<tr data-line="(\w+)"', page)
    unlabelled = iter(shown)

    def label():
        nonlocal page
        line = next(unlabelled, None) or re.search(r'id="review" data-line="(\w+)"', page)[1]
        version = re.search(r'data-version="(\d+)"', page)[1]
        ask(f"word/{word}/label", {"version": version, "sense": next(senses), "lines": line})
        page = ask(f"word/{word}/{view}?keep={','.join(shown)}")

    return label


def uses_of(db, verb):
    return api.kwic(db, f"{verb}.v", limit=1).total


def commonest_verb(db, work):
    """With its uses. Its sentences are added again, each with a new opening, until it has MANY."""
    [(verb, uses)] = api.sql(
        db, "SELECT lemma, frequency FROM frequencies WHERE pos = 'VERB' ORDER BY 2 DESC LIMIT 1"
    ).rows
    while uses < MANY:
        lines = enumerate(api.kwic(db, f"{verb}.v", limit=max(MANY - uses, 500)), uses)
        text = "\n\n".join(
            f"In case {n}: {row['left']}{row['word']}{row['right']}" for n, row in lines
        )
        (file := work / f"again-{uses}.txt").write_text(text, "utf-8")
        api.ingest(db, file)
        uses = uses_of(db, verb)
    return verb, uses


def workbench(work, db):
    assert not untimed(), f"Add to the benchmark: {untimed()}"
    copy, started = shutil.copy(db, work / "workbench.duckdb"), time.perf_counter()
    with api.connect(copy) as opened:
        words = [("raise", uses_of(opened, "raise")), commonest_verb(opened, work)]
        api.cluster(opened, "take", ["spend", "buy", "obtain"])
        api.induce(opened, [f"{word}.v" for word, _ in words])
        api.add_dictionary(opened, DICTIONARY, name="benchmark")
    print(f"\nThe entries were made in {time.perf_counter() - started:.0f} s.")
    heading(
        "The workbench",
        "Request",
        "Seconds at first",
        "Seconds",
        "Times the import",
        "Peak MB so far",
    )
    with serving(copy) as (ask, peak):
        common, uses = words[1]
        ask(f"word/{common}.v/map")
        pages = PAGES | {f"Lines of {common} ({uses:,} uses)": f"word/{common}.v/lines"}
        for name, path in pages.items():
            row(name, *timed(lambda path=path: ask(path)), peak())
        for word, uses in words:
            for view in "lines", "review":
                name = f"A label on {word} ({uses:,} uses), in {view.title()}"
                row(name, *timed(labeller(ask, f"{word}.v", view)), peak())
        print(f"\nThe server held at most {peak():,.0f} MB.")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        workbench(Path(folder), sys.argv[1])
