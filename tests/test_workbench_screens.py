"""The corpus, search, the thesaurus and SQL in Chromium."""

from pathlib import Path

from helpers import planted, write
from playwright.sync_api import expect
from serving import SCRIPT, press, settled, stored

SCREENS = [
    "", "search/lines?q=handle", "search/frequency", "search/collocates?q=handle", "search/sketch?q=handle",
    "search/keywords?where=year%3D1900", "words", "dictionary", "change", "sql?q=FROM+documents",
]  # fmt: skip
DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
UNNAMED = """[...document.querySelectorAll("input:not([type=hidden]), select, textarea, button, a, svg")]
    .filter(own => !(own.ariaLabel || own.labels?.length || own.matches("a, button") && own.textContent.trim()))
    .map(own => own.outerHTML)"""


def narrow(page, field, test, value):
    page.get_by_label("Choose by field: documents").click()
    page.locator("#filter [name=field]").select_option(field)
    page.locator("#filter [name=test]").select_option(label=test)
    page.locator("#filter [name=value]").fill(value)
    press(page, "Apply")


def test_from_an_empty_database_to_a_corpus(serve, tab):
    server = serve()
    page = tab(server)
    for screen in "Search", "Words", "Change", "Thesaurus":
        page.get_by_role("link", name=screen).click()
        page.get_by_role("link", name="Add some").click()
    expect(page.locator("main h2")).to_have_text("Start with your texts")
    page.evaluate(DROP, [["blank.png", "\x00\x01\x02" * 50]])
    expect(page.locator("#alert")).to_contain_text("blank.png")
    page.evaluate(
        DROP,
        [
            ["<b>old.txt", planted(0, 5)],
            ["new.txt", planted(1, 5)],
            ["logo.png", "\x00\x01\x02" * 50],
        ],
    )
    expect(page.locator(".outcome")).to_contain_text("Added 2 documents")
    expect(page.locator(".outcome td").first).to_have_text("logo.png")

    page.get_by_label("Choose a folder").set_input_files(
        write("more/inner/third.txt", planted(2, 5)).parent.parent
    )
    expect(page.locator(".documents")).to_contain_text("more/inner/third.txt")
    page.get_by_label("Add metadata").set_input_files(
        write("m.csv", "file,year\n<b>old.txt,1800\nnew.txt,2000\n")
    )
    expect(page.locator(".documents")).to_contain_text("1800")

    press(page, "Remove…")
    expect(page.locator("#alert")).to_contain_text("Select the documents")
    narrow(page, "year", "is at most", "1900")
    expect(page.locator(".documents tbody td:nth-child(2)")).to_have_text(["<b>old.txt"])
    press(page, "Remove…")
    press(page, "Remove")
    expect(page.locator(".outcome")).to_contain_text("Removed 1 document.")
    narrow(page, "name", "contains", "TXT")  # A selection counts for more than the filter.
    expect(page.get_by_label("Documents", exact=True)).not_to_be_empty()
    page.get_by_label("Select new.txt").check()
    press(page, "Remove…")
    press(page, "Remove")
    expect(page.locator(".documents tbody tr")).to_have_count(1)
    assert stored("SELECT name FROM documents") == ["more/inner/third.txt"]


def test_searching(server, tab):
    page = tab(server, "search/lines")
    page.keyboard.type('[lemma="handle" "the"\n')
    expect(page.locator("main .error")).to_contain_text("goes wrong at character")
    page.get_by_label("Query").fill('[lemma="handle"] "the"')
    press(page, "Search")
    expect(page.locator(".summary")).to_contain_text("50 of 240 lines")
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".summary")).to_contain_text("from line 51")
    page.go_back()
    expect(page.locator(".pager")).to_contain_text("Page 1 of 5")
    narrow(page, "group", "is", "a's")
    expect(page.locator(".summary")).to_contain_text("50 of 120 lines")
    page.get_by_label("Order").select_option("right")
    expect(page.locator("td.node").first).to_contain_text("handle the anthem")
    page.get_by_label("Show").select_option("year")
    expect(page.locator("th.source")).to_have_text("year")
    page.locator("td.node a").first.click()
    expect(page.locator(".wider mark")).to_contain_text("handle the anthem")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    assert len(Path(download.value.path()).read_text("utf-8").splitlines()) == 1 + 120


def test_each_number_leads_to_its_lines(server, tab):
    for view in (
        "frequency?", "frequency?ngrams=2", "frequency?q=handle&by=sense", "frequency?q=handle&by=year",
        "frequency?q=handle+the+*", "collocates?q=handle", "collocates?q=the+fish&left=2&right=0",
        "sketch?q=handle&where=year>1940", "sketch?q=handle&vs=eat", "keywords?where=year%3D1900",
    ):  # fmt: skip
        page = tab(server, f"search/{view}")
        links = page.locator("main td a").evaluate_all(
            "all => all.slice(0, 2).map(a => [a.href, a.textContent])"
        )
        assert links, view
        for address, number in links:
            assert f" of {number} line" in server.ask(address)[1], (view, address)
        page.close()


def test_the_thesaurus(server, tab):
    page = tab(server, "thesaurus")
    expect(page.locator(".tree")).to_contain_text("bread")
    page.get_by_label("Word", exact=True).fill("waltz")
    press(page, "Look up")
    expect(page.locator("main h2").last).to_contain_text("Its classes")
    assert page.locator("td.text").first.inner_text() in "song tune hymn march anthem melody chorus"
    page.get_by_label("Word", exact=True).fill("zither")
    press(page, "Look up")
    expect(page.locator("main .error")).to_contain_text("zither")


def test_sql_is_shown_as_text_and_can_be_cancelled_from_another_page(server, tab):
    page = tab(server, "sql")
    page.get_by_label("Query").fill(f"SELECT $${SCRIPT}$$ AS text")
    page.keyboard.press("Control+Enter")
    expect(page.locator("main td")).to_have_text(SCRIPT)
    page.get_by_label("Query").fill(
        "SELECT count(*) FROM range(100000000000000) AS numbers(n) WHERE hash(n) = 1"
    )
    press(page, "Run")
    expect(page.locator("main h1")).to_have_text("Running the query…")
    page.get_by_role("link", name="Words").click()
    expect(page.locator(".entries")).to_contain_text("handle")
    press(page.locator("#work"), "Cancel")
    expect(page.locator("#work .job")).to_have_count(0)
    assert server.send("jobs")[1].strip() == "[]"


def test_every_screen_fits_a_tablet_and_names_its_controls(server, tab):
    page = tab(server)
    page.set_viewport_size({"width": 768, "height": 1024})
    views = "lines review sketch trend anchors history".split()
    for path in *SCREENS, *(f"word/handle.v/{view}" for view in views):
        page.goto(server.address + path)
        settled(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 768, path
        assert page.evaluate(UNNAMED) == [], path
        assert page.locator("main h1").count() == 1, path
    server.stop()
    press(page, "Undo")
    expect(page.locator("#alert")).to_contain_text("does not answer")
