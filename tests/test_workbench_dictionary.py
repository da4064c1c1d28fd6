"""Dictionaries and change in Chromium, with the real neural encoder."""

from pathlib import Path

import pytest
import wn
from helpers import write
from playwright.sync_api import expect
from serving import press, stored
from test_dictionary_files import FILES
from test_dictionary_use import MONEY, RIVER, entries
from test_neural import available

import wsddb
from wsddb.lexicon.dictionaries.wordnets import OPEN_ENGLISH_WORDNET


@pytest.fixture
def banks(serve, monkeypatch):
    available("neural")
    monkeypatch.setenv("WSDDB_ENCODER", "neural")
    with wsddb.connect() as db:
        wsddb.ingest(
            db, [write("old.txt", "\n\n".join(RIVER)), write("new.txt", "\n\n".join(MONEY))]
        )
    return serve()


def test_from_a_worklist_to_an_adopted_sense(banks, tab):
    page = tab(banks, "dictionary")
    expect(page.locator("main h2")).to_have_text("Add a dictionary")
    page.get_by_label("Choose a file").set_input_files(write("bad.csv", "name,size\nbank,3\n"))
    expect(page.locator("#alert")).to_contain_text("word")
    rows = entries("money", "keys")
    table = "\n".join(map(",".join, [rows[0], *(row.values() for row in rows)]))
    page.get_by_label("Choose a file").set_input_files(write("small.csv", table))
    expect(page.locator(".outcome")).to_contain_text("Added small, with 2 senses.")

    page.get_by_label("Least uses").fill("5")
    press(page, "Make a worklist")
    expect(page.locator(".cloud")).to_contain_text("farmer")
    page.locator("#worklist").get_by_role("link", name="bank").click()
    expect(page.locator(".verdicts .badge")).to_contain_text(["attested", "new"])
    stale = tab(banks, page.url.removeprefix(banks.address))
    press(page, "Adopt…")
    page.locator("#adopt").get_by_label("Name").fill("shore")
    page.get_by_label("Definition").fill("the land beside a river")
    press(page, "Adopt")
    expect(page.locator(".senses h2")).to_have_text(["money", "keys", "shore"])
    assert stored("SELECT frequency FROM senses") == [len(MONEY), 0, len(RIVER)]

    press(stale, "Make these its senses")
    expect(stale.locator("#alert")).to_contain_text("Not saved")
    press(stale, "Make these its senses")
    expect(stale.locator(".outcome")).to_contain_text("bank now has the senses of small")

    page.get_by_role("link", name="Dictionary").click()
    press(page, "Export your entries…")
    with page.expect_download() as download:
        press(page, "Download")
    assert "the land beside a river" in Path(download.value.path()).read_text("utf-8")
    page.get_by_label("Remove small").click()
    press(page, "Remove")
    expect(page.locator("main h2")).to_have_text("Add a dictionary")


def test_a_change_of_meaning(banks, tab):
    page = tab(banks, "change")
    page.get_by_label("Before", exact=True).fill("name = 'old.txt'")
    page.get_by_label("After", exact=True).fill("name LIKE '%.txt'")
    page.get_by_label("Words").fill("bank")
    press(page, "Compare")
    expect(page.locator("main .error")).to_contain_text("share 1 document")
    page.get_by_label("After", exact=True).fill("name = 'new.txt'")
    press(page, "Compare")
    expect(page.locator(".sides .badge")).to_contain_text(["gained"])
    expect(page.locator(".sides tr", has_text="lost").first).to_contain_text("old")
    page.locator("#changed").get_by_role("link", name=str(len(MONEY))).click()
    expect(page.locator(".kwic tbody tr")).to_have_count(len(MONEY))


def test_wordnet_is_fetched_from_a_local_copy(serve, tab, monkeypatch):
    monkeypatch.setenv("WN_DATA_DIR", str(Path("wn").absolute()))
    monkeypatch.setattr(wn.config, "data_directory", Path("wn").absolute())
    address = wn.config.get_project_info(OPEN_ENGLISH_WORDNET)["resource_urls"][0]
    write(wn.config.get_cache_path(address), FILES["lmf.xml.gz"])
    page = tab(serve(), "dictionary")
    press(page, "Fetch WordNet")
    expect(page.locator(".outcome")).to_contain_text("Added wordnet, with 3 senses.")
