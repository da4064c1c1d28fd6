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
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote, urlencode, urlsplit

from timing import WSDDB, Timing, against_import, heading, row

import wsddb as api

PAUSE, REPEATS = 0.7, 7
MANY = 100_000  # uses


@contextmanager
def serving(db):
    words = [WSDDB, "serve", "--no-browser", "--db", db]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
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
            yield ask
        finally:
            server.terminate()


def timed(work):
    def measure():
        time.sleep(PAUSE)
        started = time.perf_counter()
        work()
        return Timing(time.perf_counter() - started, 0, "")

    work()
    return against_import(measure, REPEATS)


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
    copy = shutil.copy(db, work / "workbench.duckdb")
    with api.connect(copy) as opened:
        words = [("raise", uses_of(opened, "raise")), commonest_verb(opened, work)]
        api.induce(opened, [f"{word}.v" for word, _ in words])
    heading("The workbench", "Request", "Seconds", "Times the import")
    with serving(copy) as ask:
        pages = {"The documents": "", "The entries": "words"}
        for query in "bank", "take into account", '[pos="ADJ"] [lemma="party"]':
            pages[f"Lines of `{query}`"] = f"search/lines?q={quote(query)}"
        pages |= {
            f"{view.title()} of take": f"search/{view}?q=take" for view in ("collocates", "sketch")
        }
        for word, uses in words:
            ask(f"word/{word}.v/map")
            pages[f"The entry and lines of {word} ({uses:,} uses)"] = f"word/{word}.v/lines"
        for name, path in pages.items():
            row(name, *timed(lambda path=path: ask(path)))
        for word, uses in words:
            for view in "lines", "review":
                row(
                    f"A label on {word} ({uses:,} uses), in {view.title()}",
                    *timed(labeller(ask, f"{word}.v", view)),
                )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        workbench(Path(folder), sys.argv[1])
