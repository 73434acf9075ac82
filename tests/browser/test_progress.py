import json

import pytest
from playwright.sync_api import expect
from rendered import SITE
from small_book import ONE, SmallBook
from test_pages import OLS, violations
from test_self_checks import answer

from bench.browser import serve

pytestmark = pytest.mark.browser
NEXT = "chapters/07-ols-properties.html"
KEY = f"econbook-progress /{SITE.name}/"


def spending(page):
    return page.locator(".check", has_text="Predict the weekly food spending")


def count(page, chapter="06-ols"):
    return page.locator(f"#quarto-sidebar a[href*='{chapter}'] .progress-count")


def work(page):
    """One check right, one wrong, one typed and not sent, and an exercise done and unfolded."""
    answer(spending(page), "185.51")
    page.get_by_role("radio").first.check()
    page.get_by_role("button", name="Check", exact=True).first.click()
    page.get_by_label("Your answer").first.fill("3")
    page.get_by_label("Exercise 6.2 done").check()
    page.locator(".worked-solution > summary").nth(1).click()
    assert_worked(page)
    return page


def assert_worked(page):
    expect(page.locator(".verdict")).to_have_text(["Not quite.", "Correct."])
    expect(page.get_by_role("radio").first).to_be_checked()
    expect(page.get_by_label("Your answer").first).to_have_value("3")
    expect(spending(page).get_by_label("Your answer")).to_have_value("185.51")
    expect(page.get_by_label("Exercise 6.2 done")).to_be_checked()
    expect(page.locator(".worked-solution[open]")).to_contain_text(["The sample mean is itself"])
    expect(page.locator(".progress-line")).to_contain_text("1 of 4 self-checks right, 1 of 7 exer")
    expect(count(page)).to_have_text("2/11")


def assert_blank(page):
    expect(page.locator("main").locator(".verdict, :checked, .exercise [open]")).to_have_count(0)
    expect(spending(page).get_by_label("Your answer")).to_have_value("")
    expect(count(page)).to_have_count(0)


@pytest.mark.parametrize("from_disk", [False, True])
def test_work_outlasts_a_reload_and_back_and_is_counted_on_other_pages(browser, address, from_disk):
    site = f"{SITE.as_uri()}/" if from_disk else address
    with browser.new_page() as page:
        page.goto(site + OLS)
        work(page).reload()
        assert_worked(page)
        page.goto(site + "index.html")
        expect(page.locator(".progress-count")).to_have_text(["2/11"])
        expect(page.locator(".progress-line")).to_have_count(0)
        page.go_back()
        assert_worked(page)


def test_a_chapter_or_the_book_is_cleared_in_every_tab(visit, address):
    page = work(visit(OLS))
    other = page.context.new_page()
    other.goto(address + NEXT)
    other.get_by_label("Exercise 7.1 done").check()
    page.get_by_role("button", name="Clear this chapter").click()
    assert_blank(page)
    expect(count(other)).to_have_count(0)
    page.reload()
    assert_blank(page)

    page.get_by_role("button", name="Clear the whole book").click()  # and the dialog is dismissed
    expect(count(page, "07-ols")).to_contain_text("1/")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear the whole book").click()
    expect(other.get_by_label("Exercise 7.1 done")).not_to_be_checked()
    assert page.evaluate("(key) => localStorage.getItem(key)", KEY) is None


def test_two_books_on_one_host_do_not_mix(browser, tmp_path):
    for name in "ab":
        (tmp_path / name).symlink_to(SITE)
    with serve(tmp_path / "a") as address, browser.new_page() as page:
        page.goto(address + OLS)
        work(page).goto(f"{address}../b/{OLS}")
        assert_blank(page)
        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Clear the whole book").click()
        page.goto(address + OLS)
        assert_worked(page)


@pytest.mark.parametrize(
    "fault",
    [
        "for (const name of ['localStorage', 'sessionStorage'])"
        " Object.defineProperty(window, name, { get() { throw new Error('refused') } })",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
    ],
    ids=["refused", "full"],
)
def test_work_is_marked_and_counted_without_storage(browser, address, fault):
    with browser.new_page() as page:
        page.add_init_script(fault)
        page.goto(address + OLS)
        expect(work(page).locator(".progress-line")).to_contain_text("not saving")
        page.get_by_role("button", name="Clear this chapter").click()
        assert_blank(page)


def test_rubbish_in_storage_is_ignored(visit):
    page = visit(OLS)
    ids = [one.get_attribute("data-question") for one in page.locator("[data-question]").all()]
    records = [None, "x", {"answer": {}, "done": "yes"}, {"answer": 7, "verdict": "right"}]
    books = [
        None,
        [1],
        {"index": 3},
        *({OLS.removesuffix(".html"): dict.fromkeys(ids, record)} for record in records),
    ]
    for text in ["{", *map(json.dumps, books)]:
        page.evaluate("([key, text]) => (localStorage[key] = text)", [KEY, text])
        page.reload()
        expect(page.locator("main").locator(".verdict, :checked")).to_have_count(0)
        expect(page.locator(".progress-line")).to_contain_text("0 of 4 self-checks right, 0 of 7")
    work(page)


def test_the_controls_are_accessible_and_stay_off_paper(visit):
    page = work(visit(OLS))
    assert violations(page) == []
    page.emulate_media(media="print")
    controls = ".progress-line, .progress-tick, .progress-count, .check form :is(input, button)"
    expect(page.locator(controls).locator("visible=true")).to_have_count(0)
    expect(page.locator(".check [role=radiogroup] label").first).to_be_visible()


def check(question, value):
    return f"::: {{.check .numeric}}\n{question}\n\n- [x] {value}\n\n  Well done.\n:::\n\n"


def exercise(name, question):
    return f"::: {{#exr-{name}}}\n{question}\n\n::: {{.solution}}\nTell.\n:::\n:::\n\n"


def test_only_a_question_that_changed_forgets_its_answer(browser, tmp_path):
    book = SmallBook(tmp_path / "book")
    third = "`{python} fmt(1 / 3)`"
    setup = "```{python}\nn = 2\n```\n\n"
    kept = check("A third, as $1/3$?", third) + exercise("kept", "Prove it.")
    changed = [
        check("Words?", "2"),
        check("Is it $x^2$?", "2"),
        check("How many?", "`{python} fmt(n)`"),
        exercise("changed", "Add `{python} n`."),
    ]
    book.chapter(setup + kept + "".join(changed))
    with book.preview() as preview, browser.new_page() as page:
        page.set_default_timeout(120_000)
        page.goto(preview.address + "chapters/1-one.html")
        for one, typed in zip(page.locator(".check").all(), ["0.3333", *"222"], strict=True):
            answer(one, typed)
        for tick in page.get_by_role("checkbox").all():
            tick.check()
        expect(count(page, "1-one")).to_have_text("6/6")
        page.goto("about:blank")

        book.chapter(setup + check("New?", "2") + "".join(changed) + kept)
        edits = {"Words": "Others", "x^2": "x^3", "n = 2": "n = 3", "third, ": "third,\n"}
        for old, new in (edits | {"Well done": "Good", "Tell": "Show"}).items():
            book.replace(ONE, old, new)
        assert "Show." in preview.words()
        page.goto(preview.address + "chapters/2-two.html")
        expect(count(page, "1-one")).to_have_text("2/7")
        page.goto(preview.address + "chapters/1-one.html")
        expect(page.locator(".check:has(.verdict)")).to_contain_text(["A third"])
        expect(page.locator(".exercise:has(:checked)")).to_contain_text(["Prove it."])
