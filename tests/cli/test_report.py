import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from continuity_ls.project.project import Project

HOSTILE = "<img src=x onerror=alert(1)></script>{{ 7 * 7 }}"


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(writer, browser):
    writer.save("manuscript/02.txt", "Chapter 2\n\nInes drank a Pepsi & wrote 1 < 2 on the can.\n")
    writer.save(
        "manuscript/03.md", "# Chapter 3\n\n<!-- when: before chapter 1 -->\n\nInes shook her black hair.\n"
    )
    assert writer.run("report", "-o", "report.html", "--title", HOSTILE)[0] == 0
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.url.endswith("report.html") or faults.append(request.url))
    page.goto((writer.root / "report.html").as_uri())
    yield page
    page.close()
    assert faults == []


def test_both_passages_stand_side_by_side(page):
    here, against = page.locator("#query-1 blockquote mark").all()
    assert (here.inner_text(), against.inner_text()) == ("brown eyes", "grey")
    assert here.bounding_box()["x"] < against.bounding_box()["x"]
    expect(page.locator("#query-1 .tags")).to_contain_text("Needs review")


@pytest.mark.parametrize(
    ("facet", "value"), [("kind", "clearance"), ("subject", "Pepsi"), ("chapter", "Chapter 2")]
)
def test_findings_are_filtered(page, facet, value):
    page.select_option(f"#finding-filters [name={facet}]", value)
    expect(page.locator(".query:visible")).to_have_count(1)
    expect(page.locator(".query:visible")).to_contain_text("Pepsi")


def test_a_click_on_the_timeline_shows_the_quote_and_leads_to_the_query(page):
    page.select_option("#finding-filters [name=kind]", "clearance")
    page.click(".track .drift")
    expect(page.locator(".lane mark:visible")).to_have_text("brown eyes")
    page.click("text=See query 1")
    expect(page.locator("#query-1")).to_be_in_viewport()


def test_the_timeline_works_by_keyboard_and_shows_flashbacks(page):
    page.focus("#lane-filters [name=turn]")
    for key in ("Tab", "Tab", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".lane mark:visible")).to_have_count(1)
    expect(page.locator(".lane .badge.era")).to_have_text("before chapter 1")


def test_the_style_sheet_gives_traits_with_their_first_mention(page):
    expect(page.locator(".headword tr", has_text="eye colour")).to_contain_text("Bible Eyes: grey")


def test_the_writers_text_stays_text(page):
    assert page.inner_text("h1") == HOSTILE
    expect(page.locator("#query-2 blockquote")).to_contain_text("Pepsi & wrote 1 < 2")
    assert page.locator("img").count() == 0


def test_it_is_dark_on_a_dark_screen_but_never_on_paper(page):
    def paper(**media):
        page.emulate_media(**media)
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    assert paper(color_scheme="light") != paper(color_scheme="dark")
    assert paper(color_scheme="dark", media="print") == "rgb(255, 255, 255)"


def test_only_an_earlier_report_is_overwritten(writer):
    assert [writer.run("report", "-o", "report.html")[0] for _ in range(2)] == [0, 0]
    before = writer.load("manuscript/01.md")
    assert writer.run("report", "-o", "manuscript/01.md")[0] == 2
    assert writer.load("manuscript/01.md") == before


def test_after_a_check_the_same_page_is_written_without_reading_again(writer, monkeypatch):
    writer.run("report", "-o", "fresh.html")
    monkeypatch.setenv("CONTINUITY_CACHE_DIR", str(writer.root / ".cache"))
    writer.run("check")
    with monkeypatch.context() as unread:
        unread.delattr(Project, "engine")
        writer.run("report", "-o", "recalled.html")
    assert writer.load("recalled.html") == writer.load("fresh.html")

    writer.save("manuscript/01.md", "Ines closed her green eyes.\n")
    writer.run("report", "-o", "recalled.html")
    assert b"green eyes" in writer.load("recalled.html")
