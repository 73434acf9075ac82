import pytest
from playwright.sync_api import expect
from rendered import CHAPTERS

pytestmark = pytest.mark.browser
OLS = "chapters/06-ols-estimation.html"


def answer(check, text):
    check.get_by_label("Your answer").fill(text)
    check.get_by_label("Your answer").press("Enter")
    return check.get_by_role("status")


def test_numbers_are_read_as_students_type_them(visit):
    read = visit(OLS).evaluate
    for typed, value in {
        "$10.21": 10.21,
        "10.210": 10.21,
        "  10.21 ": 10.21,
        "$ 10.21": 10.21,
        "10. 21": 10.21,
        "−0.9": -0.9,
        "- $.9": -0.9,
        "$-0.9": -0.9,
        "10,21": 10.21,
        "0,705": 0.705,
        "2,000": 2000,
        "2 000": 2000,
        "18,671.27": 18671.27,
        "18.671,27": 18671.27,
        "1,234,567": 1234567,
        "38.5 %": 38.5,
        "1.95e-05": 1.95e-05,
        "1/2": 0.5,
    }.items():
        assert read("readEntry", typed)["value"] == value, typed
    for typed in ["10,210", "", "ten", "1.2.3", "1 2", "1,2,3", "--1", "0x10", "1/0"]:
        assert list(read("readEntry", typed)) == ["prompt"], typed


def test_a_numeric_check_marks_and_explains(visit):
    check = visit(OLS).locator(".check", has_text="Predict the weekly food spending")
    for text in ["$185.51", "185,51", "185.512"]:
        expect(answer(check, text)).to_contain_text("Correct.")
    expect(answer(check, "102.10")).to_contain_text("Add the intercept")
    expect(answer(check, "185.52")).to_contain_text("rounded the coefficients too early")
    expect(answer(check, "7")).to_contain_text("Not quite.")
    expect(answer(check, "185.51%")).to_contain_text("in dollars, not a percentage")
    expect(answer(check, "185.5")).to_contain_text("give more digits: work to 2 decimal places")
    expect(answer(check, "185,510")).to_contain_text("Do you mean 185510 or 185.510?")
    expect(answer(check, "<img src=x>")).to_contain_text("Enter one number")
    expect(check.locator("img, .right, .wrong")).to_have_count(0)


def test_a_choice_is_made_by_keyboard(visit):
    page = visit(OLS)
    check = page.locator(".check").first
    check.get_by_role("button").press("Enter")
    expect(check.get_by_role("status")).to_have_text("Choose an answer first.")
    check.get_by_role("radio").first.press("Space")
    page.keyboard.press("Enter")
    expect(check.get_by_role("status")).to_contain_text("Not quite. The least squares residuals")


@pytest.mark.parametrize("stem", CHAPTERS)
def test_every_check_accepts_its_own_answer_and_no_other(visit, stem):
    for check in visit(f"chapters/{stem}.html").locator(".box.check").all():
        for place, feedback in enumerate(check.locator(".feedback").all()):
            if value := feedback.get_attribute("data-value"):
                answer(check, value)
            else:
                check.get_by_role("radio").nth(place).check()
                check.get_by_role("button").click()
            right = "correct" in feedback.get_attribute("class")
            expect(check.locator(".verdict")).to_have_text("Correct." if right else "Not quite.")


def test_without_javascript_the_answer_folds_open(visit):
    check = visit(OLS, java_script_enabled=False).locator(".check").first
    expect(check.locator("li")).to_have_count(3)
    check.locator("summary").click()
    expect(check.locator(".answer").get_by_text("That is why we square them")).to_be_visible()
