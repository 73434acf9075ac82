"""A copy made by `econbook new` in format 1 builds after `econbook upgrade`, with its edits."""

import copy
import shutil
import tarfile
from pathlib import Path

import pytest
from rendered import ROOT
from small_book import pdf_text

from econbook.copies.merge import merge_edits
from econbook.copies.upgrade import upgrade
from econbook.errors import BookError
from econbook.files import read_settings
from econbook.source.project import EXTENSION, MANIFEST, Project

# The whole copy but for its fonts, which are large.
FORMAT_1 = Path(__file__).with_name("fixtures") / "format-1.tar.xz"


@pytest.fixture
def old(book, tmp_path):
    old = copy.copy(book)
    old.root = tmp_path / "old"
    shutil.copytree(ROOT / EXTENSION / "fonts", old.root / EXTENSION / "fonts")
    with tarfile.open(FORMAT_1) as archive:
        archive.extractall(old.root, filter="data")
    return old


def test_the_whole_book_builds_with_its_owners_edits(old):
    old.replace("_quarto.yml", "  title: Intro", "  # Ours.\n  title: Our Intro")
    old.replace("_quarto.yml", "code-summary: Show the code", "code-summary: Peek")
    old.replace(
        "_quarto.yml", "    example: Example\n", "    example: Example\n    aside2: Aside\n"
    )
    old.replace(f"{EXTENSION}/html/theme.scss", "780px", "781px")
    old.replace(f"{EXTENSION}/pdf/template.typ", "#term-index()", "#term-index()\nOur colophon.")
    old.replace(f"{EXTENSION}/filters/checks.lua", '"Show the answer"', '"Reveal"')
    old.write("index.qmd", old.read("index.qmd") + "\n::: {.aside2}\nOur aside.\n:::\n")
    with pytest.raises(BookError, match="`econbook upgrade` brings it"):
        Project(old.root)
    stored = {name: old.output(name) for name in ("chapters", "data")}

    assert "clash" not in old.run("upgrade")
    assert {name: old.output(name) for name in stored} == stored
    assert "  # Ours.\n" in old.read("_quarto.yml")
    assert EXTENSION not in old.read("_quarto.yml")
    assert old.run("upgrade") == "the book is up to date\n"
    old.run("build")
    chapter, site = old.text("06-ols-estimation"), old.output()
    for phrase in ["We predict that it spends $287.61 a week", "In Chapter 5", "Peek", "Reveal"]:
        assert phrase in chapter
    assert "Aside Our aside." in old.text("../index")
    assert any(b"781px" in content for name, content in site.items() if name.endswith(".css"))
    assert len([name for name in site if name.endswith(".ipynb")]) == 12
    for phrase in ["OurIntroductory", "spends$287.61aweek", "SolutionstoExercises", "Ourcolophon."]:
        assert phrase in pdf_text(site["econbook.pdf"])


def test_an_edit_that_clashes_is_kept_beside_the_new_file(old, capsys):
    engine = f"{EXTENSION}/engine.js"
    old.replace(engine, "let incoming;", "let incoming = null;")
    theirs = old.read(engine)
    upgrade(old.root)
    assert f"your file is now {engine}.yours" in capsys.readouterr().out
    assert old.read(f"{engine}.yours") == theirs
    assert old.read(engine) == (ROOT / engine).read_text(encoding="utf-8")


def test_files_saved_on_windows_count_as_unedited(old, capsys):
    for path in [old.root / "_quarto.yml", *(old.root / EXTENSION).rglob("*.lua")]:
        path.write_text(path.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    upgrade(old.root)
    assert "clash" not in capsys.readouterr().out
    assert Project(old.root).documents[6] == "chapters/06-ols-estimation.qmd"


def test_settings_that_were_added_to_or_removed_stay_so(old):
    old.replace(
        "_quarto.yml", "post-render: econbook notebooks", "post-render: [econbook notebooks, a.py]"
    )
    old.replace("_quarto.yml", "finish.lua }\n", "finish.lua }\n  - mine.lua\n")
    old.replace("_quarto.yml", "    respect-user-color-scheme: true\n", "")
    old.replace("_quarto.yml", "  warning: false", "  warning: true")
    upgrade(old.root)
    config, settings = read_settings(old.root / "_quarto.yml"), Project(old.root).settings
    assert (config["project"]["post-render"], config["filters"]) == (["a.py"], ["mine.lua"])
    assert "respect-user-color-scheme" not in settings["format"]["html"]
    assert settings["execute"]["warning"] is True
    assert settings["format"]["html"]["code-copy"] is True


def test_a_copy_from_a_newer_package_is_left_alone(book):
    book.replace(MANIFEST, "version: 0.", "version: 9.")
    with pytest.raises(BookError, match="newer than this econbook"):
        upgrade(book.root)


@pytest.mark.parametrize(
    ("ours", "theirs", "merged"),
    [
        ("Abc", "abC", "AbC"),
        ("Abc", "Abcd", "Abcd"),
        ("ac", "abcd", "acd"),
        ("aBc", "aXc", None),
        ("a", "abXc", None),
    ],
)
def test_merge_edits(ours, theirs, merged):
    def lines(letters):
        return letters and "".join(f"{letter}\n" for letter in letters)

    assert merge_edits(lines("abc"), lines(ours), lines(theirs)) == lines(merged)
