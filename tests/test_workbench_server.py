"""The workbench's promises about access and about the user's work, without a browser."""

import json
import re
import subprocess
import threading
from collections import Counter
from contextlib import closing
from pathlib import Path
from urllib.parse import quote, urlsplit

import pytest
from helpers import COMMAND, write
from serving import stored

import wsddb
from wsddb.lexicon.loading import entry_named
from wsddb.senses import preview
from wsddb.web.bench import Bench
from wsddb.web.jobs import Cancelled
from wsddb.web.wording import without_commands

ENDLESS = quote("SELECT count(*) FROM range(100000000000000) AS numbers(n) WHERE hash(n) = 1")


def version(server, word="handle.v"):
    return re.search(r'data-version="(\d+)"', server.ask(f"word/{word}/history")[1])[1]


def test_nothing_is_served_without_the_token_or_to_other_sites(server):
    parts = urlsplit(server.address)
    assert parts.hostname == "127.0.0.1"
    assert server.ask("")[0] == server.send("static/base.css")[0] == 200
    for path in "/", "/static/base.css", f"{parts.path[:-2]}/", "/%C3%A9/", "/jobs":
        assert server.send(f"http://{parts.netloc}{path}")[0] == 403
    assert server.send("", headers={"Host": f"example.test:{parts.port}"})[0] == 403
    undo = "word/handle.v/undo", {"version": version(server)}
    for origin in "http://example.test", "null", "http://127.0.0.1:1":
        assert server.send(*undo, {"Origin": origin})[0] == 403
    assert server.send(undo[0])[0] in (404, 405)
    assert version(server) == undo[1]["version"]
    taken = subprocess.run(
        [*COMMAND, "serve", "--port", str(parts.port)], capture_output=True, text=True
    )
    assert (taken.returncode, "is taken" in taken.stderr) == (1, True)


def test_uploads_stay_in_their_folder(serve, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    server = serve()

    def upload(name, folder="0123abcd", text="We pay tax."):
        part = '--cut\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n{}\r\n'.format
        body = part("name", "", name) + part("file", '; filename="file"', text) + "--cut--\r\n"
        kind = {"Content-Type": "multipart/form-data; boundary=cut"}
        return server.send(f"uploads/{folder}", None, kind, body.encode())[0]

    for name in "../out.txt", "a/../../../out.txt", str(tmp_path / "out.txt"), "", ".":
        assert upload(name) == 400
    assert upload("out.txt", "..") != 200
    assert not list(tmp_path.rglob("out.txt"))
    assert [upload("a/in.txt"), upload("a/in.txt")] == [200, 400]
    assert server.ask("corpus/add", {"files": "../.."})[0] == 400
    assert server.ask("corpus/add", {"files": "0123abcd"})[0] == 200
    assert upload("a/in.txt", "4567abcd", "A namesake replaces nothing.") == 200
    assert server.ask("corpus/add", {"files": "4567abcd"})[0] == 200
    assert stored("SELECT name FROM documents") == ["a/in.txt"] * 2
    assert not list(tmp_path.rglob("in.txt"))
    assert server.send("downloads/../../corpus.duckdb")[0] == 404
    server.stop()
    assert not list(tmp_path.glob("wsddb-*"))


def test_queries_read_the_database_and_nothing_else(server):
    private, file = (
        write("private.csv", "word\nhush\n").absolute(),
        Path("corpus.duckdb").absolute(),
    )
    before = file.read_bytes()
    assert (
        "handle" in server.ask(f"sql?q={quote('SELECT word FROM senses')}")[1].split("<tbody>")[1]
    )
    for query in (
        f"FROM '{private}'",
        f"FROM read_blob('{file}')",
        f"FROM glob('{private.parent}/*')",
        f"COPY (SELECT 1) TO '{file}'",
        f"EXPLAIN ANALYZE COPY (SELECT 1) TO '{private}'",
        f"ATTACH '{private.parent}/other.duckdb'",
        f"SET enable_external_access = true; FROM '{private}'",
        "DELETE FROM _store.senses",
    ):
        status, text = server.ask(f"sql?q={quote(query)}")
        assert (status, "hush" in text) == (400, False), query
    for where in f"year = (FROM '{private}')::INT", f"true FROM '{private}'":
        status, text = server.ask(f"?where={quote(where)}")
        assert (status, "hush" in text, "plain condition" in text) == (400, False, True)
    assert (file.read_bytes(), private.read_text()) == (before, "word\nhush\n")


def test_long_work_lets_pages_through_holds_edits_back_and_can_be_cancelled(server):
    undo = {"version": version(server)}
    query = server.begin(f"sql?q={ENDLESS}")
    while json.loads(server.send(f"jobs/{query}")[1])["step"] != "Running":
        pass
    assert server.ask("search/lines?q=bread")[0] == 200
    edit = server.begin("word/handle.v/undo", undo)
    steps = {job["id"]: job["step"] for job in json.loads(server.send("jobs")[1])}
    assert (query in steps, steps[edit]) == (True, "Waiting for the database")
    server.send(f"jobs/{query}/cancel", {})
    assert server.follow(query)[0] == 410
    assert server.follow(edit)[0] == 200
    assert "residue" in stored("SELECT sense FROM senses")


def test_background_work_is_unseen_by_readers_and_gives_way_to_an_edit(planted_file):
    has_written = threading.Event()

    def endless(db):
        with pytest.raises(Cancelled), db.transaction(), db.progress("Tagging", 1) as advance:
            wsddb.rename_sense(db, "handle", "food", "unfinished")
            has_written.set()
            while True:
                advance(0)
        return "cancelled"

    def names(db):
        return entry_named(db, "handle").names

    with closing(Bench(write("corpus.duckdb", planted_file.read_bytes()))) as bench:

        def done(access, work):
            job = bench.jobs.start("", lambda job: access(job, work))
            assert job.finished.wait(60)
            return job.answer

        background = bench.jobs.start(
            "", lambda job: bench.access.write(job, endless), gives_way=True
        )
        assert has_written.wait(60)
        assert done(bench.access.read, names) == ["food", "music", "money"]
        assert not background.finished.is_set()
        done(bench.access.write, lambda db: wsddb.rename_sense(db, "handle", "music", "song"))
        assert done(bench.access.read, names) == ["food", "song", "money"]
        assert background.answer == "cancelled"


def test_other_programs_take_turns_with_the_server(server):
    assert server.ask("word/handle.v/lines")[0] == 200
    with wsddb.connect() as db:
        wsddb.rename_sense(db, "handle", "food", "victuals")
        waiting = server.begin("word/handle.v/lines")
    assert "victuals" in server.follow(waiting)[1]


def test_searches_see_text_that_another_program_added(server):
    def found():
        return re.search(r"of (\d+) lines", server.ask("search/lines?q=handle+the")[1])[1]

    assert [found() for _ in range(4)] == ["240"] * 4
    with wsddb.connect() as db:
        wsddb.ingest(db, write("more.txt", "We/PRP handle/VBP the/DT rest/NN ./."))
    assert found() == "241"


def test_a_saved_label_survives_a_kill(server):
    [sense] = stored("SELECT sense_id FROM senses WHERE sense = 'money'")
    line = re.search(r'<tr data-line="(\w+)"', server.ask("word/handle.v/lines")[1])[1]
    status, _ = server.ask(
        "word/handle.v/label", {"version": version(server), "sense": sense, "lines": line}
    )
    server.process.kill()
    server.process.wait()
    assert (status, stored("SELECT sense FROM labels")) == (200, ["money"])


def test_bad_addresses_and_fields_get_a_message(server):
    for path in (
        "?page=x", "?page=0", "?where=nope", "?where=year%3D1", "word/nope/lines", "word/handle.v/lines?sort=x",
        "word/handle.v/lines?lines=x", "word/handle.v/trend?by=x", "word/eat.v/map", "line/s9999999w1", "words?word=the",
        "search/lines?q=%5Bpos", "search/frequency?ngrams=99", "search/keywords?where=%27", "search/sketch?q=a+b",
    ):  # fmt: skip
        status, text = server.ask(path)
        assert (status, bool(re.search(r'class="error" role="alert">[^<]|"alert"><q>', text))) == (
            400,
            True,
        ), path
    for path in (
        "word/eat.v/review",
        "word/eat.v/trend",
        "word/handle.v/lines?lines=s9999999w1&sense=99",
        "?page=99",
    ):
        assert server.ask(path)[0] == 200, path
    now = version(server)
    for action in (
        "describe",
        "merge",
        "split",
        "move",
        "delete",
        "label",
        "example",
        "exclude",
        "cluster",
    ):
        assert server.ask(f"word/handle.v/{action}", {"version": now, "sense": "x"})[0] == 400, (
            action
        )
    assert server.ask("word/handle.v/undo", {})[0] == 409
    assert server.ask("corpus/remove", {"revision": 99, "documents": 1})[0] == 409


@pytest.mark.parametrize(("sampled", "pooled"), [(700, 9000), (50, 9000), (50, 200)])
def test_a_preview_gives_the_tags_that_tagging_then_stores(
    planted_file, sampled, pooled, monkeypatch
):
    monkeypatch.setattr(preview, "SAMPLED", sampled)
    monkeypatch.setattr(preview, "MOST_POOLED", pooled)
    with wsddb.connect(write("corpus.duckdb", planted_file.read_bytes())) as db:
        lines = wsddb.kwic(db, "handle", limit=0).column("line")
        fish = wsddb.kwic(db, "handle", collocate="fish", limit=6).column("line")
        wsddb.label(db, "handle", "fish", fish[1:], retag=False)
        wsddb.exclude_lines(db, "handle", fish[0], retag=False)
        early = preview.preview(db, entry_named(db, "handle"), lines, unsure=3)
        wsddb.tag(db)
        late = preview.preview(db, entry_named(db, "handle"), lines, unsure=3)
        tagged = {
            row["line"]: row["sense_id"]
            for row in wsddb.kwic(db, "handle", limit=0)
            if row["sense_id"]
        }
    assert (early.is_stored, late.is_stored, len(tagged)) == (False, True, len(lines) - 1)
    for seen in early, late:
        assert {line: tag.sense for line, tag in seen.tags.items()} == tagged
        assert {line for line, tag in seen.tags.items() if tag.labelled} == set(fish[1:])
        assert len(set(seen.unsure) - set(fish)) == 3
    assert late.counts == Counter(tagged.values())


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("`bank` has no senses yet. Run `wsddb induce bank.n`.", "`bank` has no senses yet."),
        (
            "Its 2 labels went with it; `wsddb edit undo` brings all back.",
            "Its 2 labels went with it.",
        ),
        ("Too little data. Lower --min-count.", "Too little data. Lower min count."),
        ("Anchors to try: wsddb cluster take buy", ""),
        ("a--b is no word.", "a--b is no word."),
    ],
)
def test_messages_leave_out_what_to_type(message, shown):
    assert without_commands(message) == shown
