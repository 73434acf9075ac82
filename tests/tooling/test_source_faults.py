import re
from dataclasses import replace

import pytest
from cells import cell
from rendered import PROJECT
from small_book import ONE, TWO

from econbook.errors import BookError, refuse
from econbook.source.book import Book
from econbook.source.checks import faults_in
from econbook.source.checks.brand import brand_faults
from econbook.source.checks.maths import maths_faults
from econbook.source.checks.typed_numbers import typed_numbers
from econbook.source.document import read_document
from econbook.source.project import Project
from econbook.source.prose import Prose


def check(book, text):
    book.chapter(text)
    read = Book(Project(book.root))
    refuse(fault for name in read.documents for fault in faults_in(read, name, doubtful=True))
    return read.prose[ONE]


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
        ("```{python}\n#| a: [\n1\n```", "6: invalid YAML"),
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
        ("$$\n\\beta\n", "5: this display of maths lacks its other $$"),
        ("A\n\\beta b", "6: maths does not convert: \\beta lies outside"),
        ("A $x$\nand $b_1 is\nnot $y$.", "6: this $ starts maths that is never closed"),
        ("So $2x is even.", "5: this $ starts maths that is never closed"),
        ("$\\frac{1}{2$", "5: maths does not convert: its braces"),
        ("See @fig-none.", "5: unresolved cross-reference @fig-none"),
        (cell("1", tbl_cap="As in @Eq-none"), "7: unresolved cross-reference @Eq-none"),
        ("See [@hgl; @nobody, p. 3].", "5: unresolved citation @nobody"),
        ("See [this](#sec-nowhere).", "5: unresolved link to #sec-nowhere"),
        ("See [this](2-two.html#nowhere).", "5: unresolved link to 2-two.html#nowhere"),
        ('![A](none.png){fig-alt="A"}', "5: unresolved link to none.png: there is no file"),
        (cell("x = (1,\ny"), "6: SyntaxError"),
        ("`{python} 1 +`", "5: SyntaxError"),
        (cell("1", label="fig-a"), "7: this figure has no alt text"),
        ("```{python}\n#| echo:false\n1\n```", "6: expected YAML lines"),
        (cell("1", echo="maybe"), "7: echo must be true or false or fenced"),
        (cell("1", eval="flase"), "7: eval must be true or false"),
        ("::: {.check}\nQ\n\n- [x] a\n\nMore.\n:::", "10: a self-check must end with its list"),
        ("A note.[^a]", "5: the footnote [^a] is never defined"),
    ],
)
def test_fault_is_named_with_its_line(shared_book, text, message):
    with pytest.raises(BookError, match=r"chapters/\d-\w+.qmd:\d") as error:
        check(shared_book, text)
    assert message in str(error.value)


@pytest.mark.parametrize(
    "text",
    [
        "<!--\n::: {.odd}\n-->\n\n````markdown\n::: {.odd #sec-two}\n````\n\n`{#sec-two}`",
        "It costs $5 and then $10, or $1,200.50 a year (in $). US$3 million.",
        r"$\text{if $x$ is}$ and $\$5$ and $\{a$, `$`, and" + "\n$a +\nb$.",
        "Write to a@b.org, see https://x.org/@me, `@fig-none` or \\@them.",
        "A sample:\n\n    @decorator\n    cost = '$x'",
        "<style>\n@media print { a { color: red } }\n</style>",
        "(@first) An example. As in (@first), and @Sec-two, and [-@hgl].",
        "## A heading, at last\n\n[Up](#a-heading-at-last), [on](2-two.html).",
        "[Data](../data/food.csv) and [a notebook](../notebooks/1-one.ipynb).",
        cell("1", label="fig-a", fig_alt="A", fig_subcap="[a, b]") + "@fig-a-2",
        cell("print(f'## T {{#sec-of-{1}}}')", output="asis") + "@sec-of-1",
        cell("%time x = 1\n!ls") + cell("not python at all", eval="false"),
        cell("open('chapters/made.png', 'w')") + '![A](made.png){fig-alt="A"}',
    ],
)
def test_what_is_valid_is_not_a_fault(shared_book, text):
    assert check(shared_book, text).document.name == ONE


def test_any_one_dollar_sign_left_out_of_chapter_6_is_named_near_its_line():
    document = read_document(PROJECT, "chapters/06-ols-estimation.qmd")
    lines, slips = Prose(document).uncoded, 0
    for place, line in enumerate(lines):
        for sign in re.finditer(r"(?<!\\)\$\$?", line.text):
            # Only the line's surroundings are read again, with the chapter's way of writing money.
            start = max(n for n in range(place) if not lines[n].text)
            end = min(n for n in range(place, len(lines)) if not lines[n].text)
            slip = line._replace(text=line.text[: sign.start()] + line.text[sign.end() :])
            money = line._replace(text=r"\$1 \$2 \$3")
            prose = [money, *lines[start:place], slip, *lines[place + 1 : end]]
            (fault,) = maths_faults(Prose(replace(document, prose=prose)))
            distance = abs(int(fault.split(":")[1]) - line.number)
            assert distance == 0 or (sign[0] == "$$" and distance < 12), (line, fault)
            slips += 1
    assert slips > 200


def test_check_names_every_place_in_one_round(book):
    book.chapter(
        "@fig-none\n\n$\\bet_2$ and $a\n\n@fig-none\n\n$$\na +\n\\gama\n$$\n\n```{python}\n1"
    )
    book.chapter("{{< include _none.qmd >}}\n\n@fig-none is 10.21", "two", front="a: [")
    book.replace("_brand.yml", '"#2774AE"', "bleu")
    book.replace("data/food.csv", "115.22", "many")
    places = re.findall(r"^(?:error: )?(\S+?)[:,] ", book.run("check", status=1), re.MULTILINE)
    assert sorted(places) == sorted(
        [f"{ONE}:{line}" for line in (5, 7, 9, 13, 16)]
        + [f"{TWO}:{line}" for line in (2, 9, 11, 11)]
        + ["_brand.yml:4", "data/food.csv"]
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [('"#2774AE"', "#2774AE"), ('"#2774AE"', '"#2774A"'), ("primary: blue", "primary: blu")],
)
def test_a_bad_colour_is_blamed_on_the_brand(book, old, new):
    assert list(brand_faults(Project(book.root))) == []
    book.replace("_brand.yml", old, new)
    with pytest.raises(BookError, match=r"^_brand\.yml:\d: (blue|primary) is not a colour"):
        book.shown()


@pytest.mark.parametrize(
    "settings",
    [
        {"chapters": None},
        {"chapters": ["index.qmd", None]},
        {"chapters": ["index.qmd", {"part": "A", "chapters": None}]},
        {"chapters": ["index.qmd", "chapters/1-on"]},
        {"appendices": {"a": 1}, "chapters": 3},
    ],
)
def test_half_typed_settings_are_named(book, settings):
    book.configure("book", **settings)
    with pytest.raises(BookError, match=r"^_quarto\.yml: "):
        Project(book.root)


def test_execute_must_be_a_mapping(shared_book):
    shared_book.chapter("One.", front="execute: true")
    with pytest.raises(BookError, match=r"one\.qmd:2: `execute` must hold lines"):
        shared_book.shown()


def test_a_chapter_in_another_encoding_is_named(shared_book):
    (shared_book.root / "chapters/1-one.qmd").write_bytes("# Café".encode("cp1252"))
    with pytest.raises(BookError, match=r"1-one\.qmd: not UTF-8"):
        shared_book.shown()


@pytest.mark.parametrize("folder", [".", "..", "chapters", "data", "_extensions"])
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
