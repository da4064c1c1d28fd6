"""A workbench in a process of its own, and a browser to use it with."""

import json
import re
import shutil
import subprocess
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from helpers import COMMAND, planted, write

import wsddb

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
SCRIPT = (
    "</script><script>document.title='run'</script><img src=x onerror=\"document.title='run'\">"
)


class Server:
    def __init__(self, *options):
        self.process = subprocess.Popen(
            [*COMMAND, "serve", "--no-browser", *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.address = self.process.stdout.readline().strip()

    def send(self, path, fields=None, headers=None, body=None):
        """The status and text of the first answer."""
        body = body if fields is None else urlencode(fields, doseq=True).encode()
        address = path if path.startswith("http") else self.address + path
        try:
            response = build_opener(ProxyHandler({})).open(Request(address, body, headers or {}))
        except HTTPError as refusal:
            response = refusal
        with response:
            return response.status, response.read().decode()

    def begin(self, path, fields=None):
        """The id of a job that outlasts its request."""
        status, text = self.send(path, fields, {"X-Workbench": "test"})
        assert status == 202, text
        return json.loads(text)["id"]

    def follow(self, job):
        while (answer := self.send(f"jobs/{job}"))[0] == 202:
            pass
        return answer

    def ask(self, path, fields=None):
        """The status and text of the final answer."""
        status, text = self.send(path, fields)
        if status != 202:
            return status, text
        return self.follow(re.search(r'(?:"id":|data-awaited=")\s*(\d+)', text)[1])

    def stop(self):
        self.process.terminate()
        return self.process.communicate(timeout=60)[1]


@pytest.fixture
def serve():
    servers = []
    yield lambda *options: servers.append(Server(*options)) or servers[-1]
    assert not [errors for server in servers if "Traceback" in (errors := server.stop())], errors


@pytest.fixture(scope="module")
def planted_file(tmp_path_factory):
    """Four documents, in which `handle` has the senses food, music and money."""
    folder = tmp_path_factory.mktemp("planted")
    for seed in range(4):
        lines = enumerate(planted(seed, 60).splitlines(), 1000 * seed)  # numbered, so none repeats
        write(
            folder / f"texts/{seed}.txt",
            "".join(f"{own[:-4]} ,/, {n}/CD ./.\n" for n, own in lines),
        )
    rows = "".join(f"{seed}.txt,{1900 + 30 * seed},{'ab'[seed % 2]}'s\n" for seed in range(4))
    with wsddb.connect(folder / "planted.duckdb") as db:
        wsddb.ingest(
            db, folder / "texts", metadata=write(folder / "m.csv", f"file,year,group\n{rows}")
        )
        wsddb.cluster(db, "handle", ["eat", "sing", "pay"], min_count=2, min_mi=0)
        for old, new in zip(["eat", "sing", "pay"], ["food", "music", "money"], strict=True):
            wsddb.rename_sense(db, "handle", old, new)
        wsddb.delete_sense(db, "handle", "residue")
    return folder / "planted.duckdb"


@pytest.fixture
def server(planted_file, serve):
    shutil.copy(planted_file, "corpus.duckdb")
    return serve()


def stored(query):
    """What another program finds in the file, while the server runs."""
    with wsddb.connect(read_only=True) as db:
        return [row[0] if len(row) == 1 else row for row in wsddb.sql(db, query).rows]


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-background-networking"]
        )


@pytest.fixture
def tab(browser):
    """Open a server's page. No script may fail, and nothing be fetched from elsewhere."""
    context, faults = browser.new_context(viewport={"width": 1300, "height": 900}), []
    context.set_default_timeout(60_000)

    def open_tab(server, path=""):
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "console",
            lambda said: "Content Security Policy" in said.text and faults.append(said.text),
        )
        page.on(
            "request", lambda sent: sent.url.startswith(server.address) or faults.append(sent.url)
        )
        page.goto(server.address + path)
        return settled(page)

    yield open_tab
    context.close()
    assert faults == []


def settled(page):
    page.wait_for_load_state()
    page.wait_for_selector("body:not([aria-busy=true]) main:not(:has([data-awaited]))")
    return page


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()
