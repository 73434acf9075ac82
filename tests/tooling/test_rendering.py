"""What reaches the pages and the PDF, and what is rendered again after an edit."""

import re
import shutil

import pytest
from cells import MEAN, PLOT, cell
from rendered import ROOT, squeeze
from small_book import ONE, TWO, words

from econbook.errors import BookError


def site(book):
    return {name: book.content(file) for name, file in book.make(lambda b: b.site()).items()}


def work_done(book, capsys):
    capsys.readouterr()
    site(book)
    book.pdf()
    return sorted(re.sub(r" in [\d.]+ s", "", capsys.readouterr().err).splitlines())


def test_only_what_changed_is_redone(book, capsys):
    book.chapter("See @eq-b. " + MEAN)
    book.chapter("$$b$$ {#eq-b}", "two")
    work_done(book, capsys)
    book.write("docs/notes.md", "Mine.")
    assert work_done(book, capsys) == []

    book.chapter("$$a$$ {#eq-a}\n\n$$b$$ {#eq-b}", "two")
    pdf = "typesetting the PDF"
    assert work_done(book, capsys) == [f"converting {TWO} for the PDF", f"rendering {TWO}", pdf]
    assert "See Equation 2.2." in words(book.page())
    assert "SeeEquation2.2." in book.pdf()
    assert b"See Equation 2.2." in site(book)["chapters/1-one_files/search.js"]

    book.replace("data/food.csv", "115.22", "515.22")
    redone = [f"converting {ONE} for the PDF", f"executed {ONE}", f"rendering {ONE}", pdf]
    assert work_done(book, capsys) == redone


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A\n$\\bet_2$", "6: maths does not convert"),
        ("See [this](#nowhere).", "5: unresolved link to #nowhere"),
        ("See [this](none.csv).", "5: unresolved link to none.csv"),
        ('![A](none.png){fig-alt="A"}', "5: unresolved link to none.png: there is no file"),
        ("[x]{#fig-span}\n\n@fig-span\n\n@fig-span", "9: unresolved cross-reference @fig-span"),
    ],
)
def test_a_fault_that_shows_in_rendering_is_short_and_placed(shared_book, text, message):
    shared_book.chapter(text)
    with pytest.raises(BookError, match=r"^chapters/1-one\.qmd:") as error:
        shared_book.page()
    assert message in str(error.value)
    assert len(str(error.value)) < 700


def test_errors_and_warnings_show_where_a_cell_asks(shared_book):
    shared_book.chapter(cell("1 / 0", error="true") + cell("x = np.log(0)", warning="true"))
    assert "ZeroDivisionError: division by zero" in words(shared_book.page())
    assert "RuntimeWarning: divide by zero" in words(shared_book.page())


def test_an_image_a_tip_and_footnotes_reach_every_format(shared_book):
    book = shared_book
    shutil.copy(ROOT / "docs/page.png", book.root / "chapters/my photo.png")
    book.chapter(
        '![A page](my photo.png){#fig-a fig-alt="A page"}\n\n'
        '::: {.callout-tip title="Plot first"}\nFlats.^[Kept.]\n:::\n\n'
        "::: {#exr-a}\nAsk.\n\n::: {.solution}\nTell.^[Secret.]\n:::\n:::"
    )
    assert "Tip Plot first" in words(book.page())
    assert "TIPPlotfirst" in book.pdf()
    assert "chapters/my photo.png" in site(book)
    notebook = site(book)["notebooks/1-one.ipynb"].decode()
    for piece in ["data:image/png", "> **Tip** Plot first", "Flats. [1]", "1. Kept."]:
        assert piece in notebook
    assert "Secret" not in notebook


def test_text_stays_text_in_both_formats(shared_book):
    nasty = 'a #b <i> $5 "q" ] @c'
    shared_book.chapter(
        '::: {.example title="#x <b> ] $\\E(y)$"}\n**a "b" #c]** d\n:::\n\n'
        + cell(f"table(pd.DataFrame({{'t': [{nasty!r}]}}))", echo="false")
    )
    for text in (squeeze(words(shared_book.page())), shared_book.pdf()):
        assert "#x<b>]E(y)" in text
        assert squeeze(nasty) in text.replace("“", '"').replace("”", '"')


def test_chapters_of_the_pdf_are_the_same_converted_together_or_alone(book):
    def write(mark):
        for name, other in [("one", "two"), ("two", "one")]:
            book.chapter(
                f"## Recap\n\nSee @sec-{other}, @sw and [a recap](#recap).{mark[name]}\n\n"
                f"::: {{#thm-{name}}}\nTrue.\n:::\n\n"
                f"::: {{.check}}\nQ\n\n- [x] {name}\n- [ ] b\n:::\n\n"
                f"::: {{#exr-{name}}}\nAsk.\n\n::: {{.solution}}\nTell {name}.\n:::\n:::\n\n"
                + cell(PLOT, label=f"fig-{name}", fig_cap="C", fig_alt="A"),
                name,
            )

    write({"one": "", "two": ""})
    together = book.make(lambda build: build.pdf())
    for mark in ({"one": "\n", "two": ""}, {"one": "\n", "two": "\n"}):
        write(mark)
        assert book.make(lambda build: build.pdf()) == together
    for phrase in [
        "See Chapter 2, Stock and Watson (2019)",
        "Theorem 2.1. True",
        "Exercise 2.1 Tell two.",
    ]:
        assert squeeze(phrase) in book.pdf()
    assert book.pdf().count("Stock,JamesH.") == 1


def test_a_chapters_footnotes_and_macros_are_its_own_in_the_pdf(shared_book):
    for name in ("one", "two"):
        macro = f"\\providecommand{{\\own}}{{\\text{{macro {name}}}}}"
        shared_book.chapter(f"{macro}\n\n$\\own$[^a]\n\n[^a]: Note {name}.", name)
    for phrase in ["macroone", "macrotwo", "Noteone", "Notetwo"]:
        assert phrase in shared_book.pdf()
    shared_book.chapter("Two.", "two")


def test_the_bibliography_follows_the_citations_of_other_chapters(book):
    book.write(TWO, "# References\n\n::: {#refs}\n:::\n")
    for key, author, gone in [("sw", "Stock, James", "Hill"), ("hgl", "Hill, R. Carter", "Stock")]:
        book.chapter(f"See @{key}.")
        assert author in words(book.page(TWO))
        assert gone not in words(book.page(TWO))
    assert 'href="2-two.html#ref-hgl"' in book.page()


def test_files_that_the_settings_name_are_inputs(book):
    book.write("style/mine.scss", '/*-- scss:rules --*/\n@import "part";')
    book.write("style/_part.scss", "main { order: 7001 }")
    book.write(
        "lua/mine.lua", 'function Str(s) return s.text == "One." and require("word") or nil end'
    )
    book.write("lua/word.lua", 'return pandoc.Str("Uno.")')
    book.write("_variables.yml", "term: Fall")
    book.write("404.qmd", "# Lost\n")
    book.chapter("One.\n\n{{< var term >}}")
    themes = {mode: ["style/mine.scss"] for mode in ("light", "dark")}
    book.configure(filters=["lua/mine.lua"], format={"html": {"theme": themes}})
    book.configure("book", **{"site-url": "https://example.org/book"})
    assert "Uno. Fall" in words(book.page())

    book.write("lua/word.lua", 'return pandoc.Str("Eins.")')
    book.write("_variables.yml", "term: Spring")
    book.write("style/_part.scss", "main { order: 7002 }")
    files = site(book)
    assert "Eins. Spring" in words(book.page())
    assert any(b"order:7002" in content for name, content in files.items() if name.endswith(".css"))
    assert re.findall(rb"<loc>https://example.org/book/(.*)</loc>", files["sitemap.xml"]) == [
        *(b"index.html", b"chapters/1-one.html", b"chapters/2-two.html")
    ]
    assert b"Lost" in files["404.html"]


def test_changing_a_row_of_data_changes_chapter_6(book):
    name = "chapters/06-ols-estimation.qmd"
    shutil.copy(ROOT / name, book.root / name)
    others = [p.read_text("utf-8").split("\n")[0] for p in (ROOT / "chapters").glob("[01]*.qmd")]
    book.chapter("\n\n".join(f"#{line}" for line in others if "ols-estimation" not in line))
    book.configure("book", chapters=["index.qmd", ONE, name])

    def figures():
        return {k: v for k, v in book.make(lambda b: b.page(name)).items() if "fig-food" in k}

    before = figures()
    assert "We predict that it spends $287.61 a week" in words(book.page(name))
    book.replace("data/food.csv", "115.22,3.69", "215.22,3.69")
    # Worked out from the reference sums: the slope falls by 100 (19.60475 − 3.69) / 1828.7876.
    for text in (squeeze(words(book.page(name))), book.pdf()):
        for phrase in ["=102.98+9.34x", "spends$289.76aweek", "1215.223.69", "about0.64%more"]:
            assert phrase in text
        for stale in ["83.42", "10.21", "287.61", "283.5735"]:
            assert stale not in text
    assert before
    assert all(figures()[path] != figure for path, figure in before.items())
