"""Finishing an entry in Chromium."""

from pathlib import Path

from playwright.sync_api import expect
from serving import SCRIPT, press, settled, stored

WORD = "word/handle.v/lines"


def names(page):
    return page.locator(".senses h2")


def choose(page, label):
    page.get_by_label(label, exact=True).click()
    return page.locator("dialog[open]")


def test_senses_are_found_reshaped_and_undone(server, tab):
    page = tab(server, "words")
    page.get_by_label("Word", exact=True).fill("handle")
    page.keyboard.press("Enter")
    expect(names(page)).to_have_text(["food", "music", "money"])

    dialog = choose(page, "Edit food")
    dialog.get_by_label("Name").fill("music")
    dialog.get_by_label("Definition").fill(SCRIPT)
    press(dialog, "Save")
    expect(dialog.locator(".error")).to_have_text("handle has a sense music already.")
    assert stored("SELECT count(definition) FROM senses") == [0]
    dialog.get_by_label("Name").fill(SCRIPT)
    press(dialog, "Save")
    expect(page.locator(".definition")).to_have_text(SCRIPT)

    choose(page, "Move money up")
    expect(names(page)).to_have_text([SCRIPT, "money", "music"])
    dialog = choose(page, "Merge, split, nest or delete music")
    dialog.get_by_label("Make it a subsense of").select_option(label="2 money")
    press(dialog, "Nest")
    expect(page.locator("#said")).to_contain_text("move music under money")
    dialog = choose(page, "Merge, split, nest or delete music")
    dialog.get_by_label("Merge it into").select_option(label="2 money")
    press(dialog, "Merge")
    expect(names(page)).to_have_text([SCRIPT, "money"])
    press(choose(page, "Merge, split, nest or delete money"), "Split")
    expect(names(page)).to_have_count(3)
    dialog = choose(page, "Merge, split, nest or delete money")
    dialog.get_by_label("Give it every line like").fill("object=fee")
    press(dialog, "Give")
    expect(page.locator(".senses")).to_contain_text("yours object=fee")
    press(choose(page, "Merge, split, nest or delete money"), "Delete")
    expect(names(page)).to_have_count(2)
    press(page, "Undo")
    expect(names(page)).to_have_count(3)

    page.get_by_role("link", name="History").click()
    expect(page.locator(".history s")).to_have_text("delete money")
    assert page.title() != "run"
    page.go_back()
    expect(names(page)).to_have_count(3)
    assert stored("SELECT sense FROM senses") == names(page).all_inner_texts()


def test_a_word_without_senses_gets_them(server, tab):
    page = tab(server, "word/eat.v/lines")
    expect(page.locator(".entry")).to_contain_text("eat has no senses yet")
    press(page, "With options…")
    page.get_by_label("Or this many").fill("2")
    press(page, "Find")
    expect(names(page)).to_have_count(2)
    press(page, "Undo")
    expect(page.get_by_role("button", name="Find senses")).to_be_visible()

    page = tab(server, "word/cook.v/anchors")
    page.get_by_label("Anchors").fill("bake sing")
    page.get_by_label("Least MI").fill("0")
    press(page, "Cluster")
    expect(names(page)).to_have_text(["bake", "sing", "residue"])
    count = page.locator("#pvn a").first
    expected = count.inner_text()
    count.click()
    expect(page.locator("#total")).to_have_text(f"{expected} lines")


def test_lines_are_labelled_and_the_rest_follow(server, tab):
    page = tab(server, f"{WORD}?collocate=fish")
    rows = page.locator("#lines tr[data-line]")
    before = rows.evaluate_all("rows => rows.map(row => row.dataset.line)")
    expect(page.locator("#map circle.c0, #map circle.c1, #map circle.c2")).to_have_count(240)
    rows.nth(0).get_by_role("checkbox").click()
    rows.nth(7).get_by_role("checkbox").click(modifiers=["Shift"])
    expect(page.locator("#selected")).to_have_text("8 selected:")
    page.keyboard.press("n")
    page.keyboard.type("seafood\n")
    expect(page.locator("#lines .yours")).to_have_count(8)
    assert rows.evaluate_all("rows => rows.map(row => row.dataset.line)") == before
    assert rows.filter(has_text="seafood").count() > 8
    expect(page.locator(".reading")).to_contain_text("changed sense")
    expect(page.locator("#estimate")).to_have_count(0)  # All were tagged meanwhile.
    assert stored("SELECT DISTINCT stale FROM sense_tags") == [False]

    rows.nth(8).get_by_role("checkbox").focus()
    page.keyboard.type("23px")  # faster than they are saved
    expect(rows).to_have_count(len(before) - 1)
    expect(page.locator(".pinned")).to_have_count(1)
    marks = stored(
        "SELECT kind, sense FROM labels WHERE sense IS DISTINCT FROM 'seafood' AND kind <> 'example'"
    )
    assert sorted(marks, key=str) == [("excluded", None), ("label", "money"), ("label", "music")]
    page.locator(".pinned").get_by_label("Reject this example").click()
    expect(page.locator(".pinned")).to_have_count(0)


def test_dots_are_selected_on_the_map(server, tab):
    page = tab(server, WORD)
    page.locator("#map circle").last.hover(force=True)
    expect(page.locator(".reading b")).to_have_text("handle")
    box = page.locator("#map svg").bounding_box()
    left, right, top, bottom = (
        box["x"] + 2,
        box["x"] + box["width"] * 0.45,
        box["y"] + 2,
        box["y"] + box["height"] - 2,
    )
    page.mouse.move(left, top)
    page.mouse.down()
    for corner in (right, top), (right, bottom), (left, bottom):
        page.mouse.move(*corner)
    page.mouse.up()
    inside = page.locator("#map circle").evaluate_all(
        "all => all.filter(dot => parseFloat(dot.getAttribute('cx')) < 45).length"
    )
    assert 0 < inside == page.locator("circle.selected").count() < 240
    page.locator(".giving").get_by_role("button", name="money").click()
    expect(page.locator("#said")).to_contain_text(f"label {inside} lines as money")
    assert stored("SELECT DISTINCT sense FROM labels") == ["money"]


def test_the_least_certain_lines_take_a_key_each(server, tab):
    page = tab(server, "word/handle.v/review")
    asked = []
    for key in "1s3":
        line = page.locator("#review").get_attribute("data-line")
        asked.append(page.locator("blockquote").inner_text())
        page.keyboard.press(key)
        expect(page.locator("#review")).not_to_have_attribute("data-line", line)
        settled(page)
    assert dict(stored("SELECT sentence, sense FROM labels")) == {
        asked[0]: "food",
        asked[2]: "money",
    }
    page.keyboard.press("u")
    expect(page.locator("#said")).to_contain_text("Undone")
    assert stored("SELECT sense FROM labels") == ["food"]


def test_an_edit_from_an_outdated_tab_is_refused_and_its_text_kept(server, tab):
    first, second = tab(server, WORD), tab(server, WORD)
    late = choose(second, "Edit food")
    late.get_by_label("Definition").fill("to serve a dish")
    early = choose(first, "Edit food")
    early.get_by_label("Name").fill("dishes")
    press(early, "Save")
    expect(names(first).first).to_have_text("dishes")
    press(late, "Save")
    expect(late.locator(".error")).to_contain_text("rename food to dishes")
    assert stored("SELECT count(definition) FROM senses") == [0]
    press(late, "Save")
    expect(second.locator(".definition")).to_have_text("to serve a dish")
    press(first, "Undo")
    expect(first.locator("#alert")).to_contain_text("Not saved")
    assert stored("SELECT sense, definition FROM senses")[0] == ("dishes", "to serve a dish")


def test_the_sketch_the_trend_and_the_exports(server, tab):
    page = tab(server, "word/handle.v/sketch")
    page.get_by_role("link", name="music", exact=True).click()
    expect(page.locator(".sketch")).not_to_contain_text("bread")
    expect(page.locator(".sketch")).to_contain_text("waltz")
    page.get_by_role("link", name="Trend").click()
    expect(page.locator("figure .column")).to_have_count(3 * 4)
    page.get_by_label("Periods").fill("1900-1949, 1950-")
    page.keyboard.press("Enter")
    expect(page.locator("figure .column")).to_have_count(3 * 2)
    for kind, sign in ("TEI Lex-0", "<entry"), ("Web page", "<html"), ("CoNLL-U", "# newdoc"):
        press(page, "Export…")
        page.get_by_label(kind).check()
        with page.expect_download() as download:
            press(page, "Download")
        assert sign in Path(download.value.path()).read_text("utf-8")
