"""Maths, the glossary and the search index, for what other authors may write."""

import html
import re
from contextlib import closing

import pytest
from cells import cell
from small_book import ONE, TWO, words

from econbook.errors import BookError
from econbook.outputs.maths import Katex
from econbook.source.book import Book
from econbook.source.glossary import Glossary, glossary_faults, key
from econbook.source.project import Project

GLOSSARY = "chapters/glossary.qmd"
ENTRIES = """
residual:
  also: [fitted error, "$\\\\hat e$"]
  spellings: [resid]
  means: 'What is left, $\\E(y)$ aside, of \\<b\\> #1 or a \\$5 bill.'
unused: In no chapter.
"""


@pytest.fixture(scope="module")
def katex():
    with closing(Katex()) as katex:
        yield katex


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\text{SSE} = 304{,}505", "SSE = 304,505"),
        (r"b_1 = \bar y - b_2 \bar x", "b₁ = ȳ − b₂x̄"),
        (r"\frac{a + b}{2c}", "(a + b)/(2c)"),
        (r"\frac{1}{N} \sum_{i=1}^n x_i^2", "(1/N)∑ᵢ₌₁ⁿxᵢ²"),
        (r"\frac{\sigma_Y}{\sqrt{N - 1}}", "σ_Y/√(N − 1)"),
        (r"-2 - (-3)", "−2 − (−3)"),
        (r"e^{-x/2} s_x^2", "e^(−x/2)s_x²"),
        (r"\operatorname{E}(y \mid x) = \ln x", "E(y | x) = ln x"),
        (r"\widehat{\operatorname{Var}}(b)", "hat(Var)(b)"),
        (r"\begin{aligned} a &= b \\ &\le c \end{aligned}", "a = b\n≤ c"),
        (r"\text{<b> \& \$5}", "<b> & $5"),
        # Pandoc knows these, and KaTeX does not.
        (r"\mbox{if } \ensuremath{x}", "if x"),
        (r"\begin{eqnarray} a &=& b \label{one} \end{eqnarray}", "a = b"),
    ],
)
def test_a_formula_reads_as_text(katex, tex, text):
    page = f'<eq env="displaymath">{html.escape(tex)}</eq>'
    ((markup, found),) = katex.formulas(page, {}).values()
    assert found.replace("y\u0304", "ȳ") == text
    assert "<math" in markup
    assert "<b>" not in markup


def test_maths_is_set_wherever_it_stands(book):
    text = '## On $a$\n\n::: {.keyidea title="$b$"}\n($c$), not `<eq env="math">d</eq>`.\n:::\n\n'
    book.write(ONE, "# Of $z$\n\n" + text + cell("print('$e$')", output="asis"))
    page = book.page()
    assert set(re.findall(r'data-text="(.*?)"', page)) == set("abcez")
    assert "<eq" not in page
    assert 'data-text="z"' in book.page(TWO)
    assert not re.search(r'(src|href)="(https?:)?//', page)


def test_the_glossary_follows_the_chapters_in_both_formats(book):
    book.write(GLOSSARY, "# Glossary\n\n{{< include _setup.qmd >}}\n\n::: {#glossary}\n:::\n")
    book.configure("book", appendices=[GLOSSARY])
    book.write("glossary.yml", ENTRIES)
    book.chapter("## Fitting\n\nThe **Residuals**, and a **long\nterm**.")
    shown = words(book.page(GLOSSARY))
    assert "long term Fitting residual What is left" in shown
    assert "of <b> #1 or a $5 bill. Also: fitted error;" in shown
    assert "In no chapter" not in shown
    assert '/1-one.html#term-residual"' in book.page(GLOSSARY)
    assert '<strong id="term-long-term">' in book.page()

    book.chapter("None.")
    book.chapter("A **residual**.", "two")
    assert '/2-two.html#term-residual"' in book.page(GLOSSARY)
    paper = book.pdf()
    assert re.search(r"of<b>#1ora\$5bill\.Also:fittederror;.*?\(p\.\d+\)", paper)
    assert "fittederror,seeresidual" in paper
    assert "longterm" not in paper


def test_only_bold_text_that_a_reader_can_be_sent_to_is_a_term(book):
    exercise = "::: {#exr-a}\n**asked**\n\n::: {.solution}\n**solved**\n:::\n:::\n\n"
    book.chapter(exercise + "`**code**`, $x**y**$, **`{python} 1`**, __low__ and ***t* test**.")
    terms = Glossary(Book(Project(book.root))).terms
    assert [term.written for term in terms] == ["asked", "low", "*t* test"]


def test_names_match_however_they_are_written():
    assert len({*map(key, ["$p$-value", "P values", "pvalue", "_p_‐Value"])}) == 1
    assert key("$R^2$") == key("R²") == key("r2") != key("R")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("a: [", "glossary.yml:1: invalid YAML"),
        ("a: [words]", "glossary.yml: 'a' may have only"),
        ("a: {aslo: [b]}", "glossary.yml: 'a' may have only"),
        ("a: {also: [no]}", "put quotes around"),
        ("a: {also: [Bees]}\nbee:", "glossary.yml: 'bee' names both 'a' and 'bee'"),
    ],
)
def test_a_bad_glossary_is_named(book, text, fault):
    book.write("glossary.yml", text)
    (found,) = glossary_faults(Book(Project(book.root)))
    assert fault in found


def test_search_can_be_turned_off(book):
    book.configure("book", search=False)
    files = book.make(lambda build: build.page(ONE))
    assert [name for name in files if name.endswith("_files/search.js")] == []
    assert "econbook:search" not in book.page()


def test_maths_that_a_cell_prints_badly_is_refused(book):
    book.chapter(cell(r"print('$\\bet_2$')", output="asis"))
    with pytest.raises(BookError, match=r"1-one\.qmd: maths does not convert.*\\bet"):
        book.page()
