import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import wsddb

CHROMIUM = (
    shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
SCRIPT = (
    "</script><script>document.title='run'</script><img src=x onerror=\"document.title='run'\">"
)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-background-networking"]
        )


@pytest.fixture(params=[1280, 375], ids=["desktop", "phone"])
def visit(browser, request):
    context = browser.new_context(viewport={"width": request.param, "height": 800}, offline=True)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))

    def open_page(name):
        page.goto(Path(name).absolute().as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= request.param
        return page

    yield open_page
    context.close()
    assert faults == []


def test_a_verbs_page(speeches, visit):
    wsddb.rename_sense(speeches, "take", "buy", SCRIPT)
    wsddb.report(speeches, "took")
    page = visit("take.html")
    assert page.title() == "The senses of take"
    assert page.locator("h3").nth(1).inner_text() == f"2. {SCRIPT}"
    assert page.locator("h2").all_inner_texts() == [
        "Word sketch",
        "Map of the uses",
        "By year",
        "The pvn table",
    ]
    assert page.locator(".edits").all_inner_texts() == ["named"]
    page.locator("#map circle").last.hover(force=True)
    assert page.locator("#reading b").inner_text().lower()[:3] in ("tak", "too")
    page.locator(".legend button").first.click()
    assert 0 < page.locator("circle.faded").count() < 600


def test_the_thesaurus_can_be_browsed_and_searched(speeches, visit):
    wsddb.report(speeches, thesaurus=True)
    page = visit("thesaurus.html")
    assert page.locator(".words:visible").count() == 0
    page.fill("input", "ship")
    assert "vessel" in " ".join(page.locator(".words:visible").all_inner_texts())


def test_a_report_replaces_only_its_own_untouched_page(speeches):
    for _ in range(2):
        wsddb.report(speeches, "meet", "page.html")
    with pytest.raises(wsddb.UserError, match="--overwrite"):
        wsddb.report(speeches, "raise", "page.html")
    Path("page.html").write_bytes(Path("page.html").read_bytes().replace(b"<h2>", b"<p>Mine<h2>"))
    with pytest.raises(wsddb.UserError, match="--overwrite"):
        wsddb.report(speeches, "meet", "page.html")
