import pytest
from cells import cell

from econbook.build.lint import check_sources
from econbook.build.project import Project
from econbook.build.source import read_book
from econbook.build.typed_numbers import typed_numbers
from econbook.errors import BookError


def check(book, text):
    book.chapter(text)
    project = Project(book.root)
    documents = read_book(project)
    check_sources(project, documents)
    return documents[1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("```{r}\n1\n```", "5: a left-over {r} cell"),
        ("```{r setup, echo=FALSE}\n1\n```", "5: a left-over {r} cell"),
        ("::: {.keyidae}\nx\n:::", "5: unknown kind of box 'keyidae'"),
        ("::: keyidae\nx\n:::", "5: unknown kind of box 'keyidae'"),
        ('::: {.keyidea title="a "b" c}\nx\n:::', "5: malformed box"),
        ("x\n\n::: {.keyidea}\nx", "7: this box is never closed"),
        ("x\n\n:::", "7: this ::: closes no box"),
        ("```{python}\n1", "5: this cell is never closed"),
        ("```{python}\n#| a: [\n1\n```", "5: invalid YAML"),
        ("`{python}1`", "5: this inline expression would be left unevaluated"),
        ("`{python} 1 +\n2`", "5: this inline expression would be left unevaluated"),
        ("`r round(x)`", "5: this inline expression would be left unevaluated"),
        (cell("1", fig_cap='"`{python} 1`"'), "7: an inline expression in fig-cap"),
        ("## A {#sec-two}", "duplicate label 'sec-two', also at chapters/1-one.qmd:5"),
        (cell("1", label="fig-a") + "::: {#fig-a}\n:::", "duplicate label 'fig-a'"),
        ("![Caption](a.png)", "5: this figure has no alt text"),
        ("[Two](2-two.qmd)", "5: a link to 2-two.qmd is dead in the PDF"),
        ("{{< include _none.qmd >}}", "5: the book has no file _none.qmd"),
        ("{{< include 1-one.qmd >}}", "5: chapters/1-one.qmd includes itself"),
        ("::: {.check}\nQ\n\n- [ ] a\n- [ ] b\n:::", "5: a self-check needs exactly one"),
        ("::: {.check .numeric}\nQ\n\n- [x] `{python} 1` euros\n:::", "8: an answer of a numeric"),
        ("::: {.solution}\nx\n:::", "5: a solution must lie inside"),
        ("It costs \\$5.\nSo $ \\hat b $.", "6: maths does not convert: \\hat lies outside"),
        ("$$\n\\beta\n", "6: maths does not convert: \\beta lies outside"),
        ("A note.[^a]", "5: the footnote [^a] is never defined"),
    ],
)
def test_fault_is_named_with_its_line(shared_book, text, message):
    with pytest.raises(BookError, match=r"chapters/\d-\w+.qmd:\d") as error:
        check(shared_book, text)
    assert message in str(error.value)


def test_comments_and_code_samples_are_not_faults(shared_book):
    text = "<!--\n::: {.odd}\n-->\n\n````markdown\n::: {.odd #sec-two}\n````\n\n`{#sec-two}`"
    assert check(shared_book, text).name == "chapters/1-one.qmd"


def test_a_chapter_in_another_encoding_is_named(shared_book):
    (shared_book.root / "chapters/1-one.qmd").write_bytes("# Café".encode("cp1252"))
    with pytest.raises(BookError, match=r"1-one\.qmd: not UTF-8"):
        read_book(Project(shared_book.root))


@pytest.mark.parametrize("folder", [".", "..", "chapters", "data"])
def test_the_output_folder_may_not_hold_sources(book, folder):
    book.configure("project", **{"output-dir": folder})
    with pytest.raises(BookError, match="output-dir"):
        Project(book.root)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("The slope is 10.21.", "10.21"),
        ("$\\hat y = 83.42 + b x$", "83.42"),
        ("It is \\$369 a week.", "369"),
        ("SSE is 304,505.", "304,505"),
        ("on 38 degrees of freedom", "38"),
        ("The elasticity is `{python} fmt(0.71)`.", "0.71"),
        ('::: {.example title="A slope of 10.21"}\n:::', "10.21"),
        (cell("1", fig_cap="The slope is 10.21"), "10.21"),
        (cell("x = 1  # 10.21") + "It is 10.21.", "10.21"),
    ],
)
def test_a_typed_result_is_caught(shared_book, text, number):
    (fault,) = typed_numbers(check(shared_book, text))
    assert f": {number} looks like a typed result" in fault


@pytest.mark.parametrize(
    "text",
    [
        "At the 0.05 or 0.10 level, with 95% confidence, at $x = 20$, or \\$2,000, in 1976.",
        "See HGL 2.3 and their Example 2.4.",
        cell("c = 5.5") + "Test whether the slope is 5.5.",
        "<!-- given: 1.96 -->\nUse 1.96.",
    ],
)
def test_given_values_are_easy_to_write(shared_book, text):
    assert list(typed_numbers(check(shared_book, text))) == []
