"""Each thing that the build takes from Quarto's private behaviour. Run these first on a new Quarto.

Four more are held by tests elsewhere: the engine loads before a render empties the output folder
(test_no_quarto_command_empties_the_book), Quarto's wording of references can be asked for label by
label (test_stock_quarto_gives_the_same_text_and_links), the engine is told the resolved options
(test_the_engine_refuses_what_python_misread), and a filter's files are copied after Pandoc ends
(test_self_check_values.py).
"""

import re

import pytest
from cells import PLOT, cell
from small_book import ONE, TWO

from econbook.files import read_settings
from econbook.quarto import chrome, typst
from econbook.quarto.install import VERSION, installation
from econbook.source.project import MANIFEST


@pytest.fixture(scope="module")
def book(shared_book):
    shared_book.chapter("$x$ and @eq-b, @sec-two, @sec-part\n\n" + cell(PLOT, fig_alt="A"))
    shared_book.chapter("## A part {#sec-part}\n\n$$b$$ {#eq-b}\n\n::: {#thm-a}\nTrue.\n:::", "two")
    return shared_book


def as_typst(book, name):
    async def convert(build):
        return await build.render(build.jobs.chapters({name: await build.results(name, "typst")}))

    entry = book.make(convert)
    return book.content(entry.files[entry.value]).decode(), entry.files


def stage(book):
    (resident,) = (r for r in book.session.tools.renderer.idle if "html" in r.stages)
    return resident.stages["html"]


def test_the_extension_requires_the_series_that_is_tested(book):
    assert read_settings(book.root / MANIFEST)["quarto-required"] == f"~{VERSION}"


def test_the_launcher_runs_our_script_which_can_render_again_and_again(book):
    for name in (ONE, TWO):
        book.make(lambda build, name=name: build.rendered(name))
    assert [resident.jobs for resident in book.session.tools.renderer.idle] == [2]


def test_a_page_can_be_changed_between_pandoc_and_quartos_own_passes(book):
    page = book.make(lambda build: build.rendered(ONE))
    assert page.labels == {"eq-b", "sec-two", "sec-part"}
    assert '<eq env="math">x</eq>' in page.text
    assert '<span class="im">import</span>' in page.text


def test_the_index_of_a_pages_labels_is_left_in_the_scratch_folder(book):
    numbers = book.make(lambda build: build.rendered(TWO)).numbers
    assert numbers.labels["sec-part"] == ["Section 2.1", "2.1", "A part"]
    assert numbers.title_label == "sec-two"


def test_a_page_has_the_scripts_and_sheets_that_we_mend(book):
    page = book.make(lambda build: build.rendered(TWO)).text
    patterns = [
        *chrome.MENDS,
        chrome.OVERLAY,
        chrome.LAST_OVERLAY,
        chrome.TOOLTIPS,
        chrome.CONTENTS,
    ]
    assert [pattern for pattern in patterns if not re.search(pattern, page)] == []
    assert not re.search(rb"(?m)^(import|export) ", chrome.plain_script())


def test_our_shortcuts_replace_functions_that_quarto_has_and_keep_its_features(shared_book):
    filters = (installation().share / "filters/main.lua").read_text(encoding="utf-8")
    for name in ("string_to_quarto_ast_inlines", "resolveColumnClassesForCodeCell"):
        assert f"\nfunction {name}(" in filters
    figure = cell(PLOT, fig_alt="A", fig_column="margin", code_fold="true", code_summary="A *b*")
    shared_book.write("index.qmd", f"# P\n\n{{{{< include chapters/_setup.qmd >}}}}\n\n{figure}")
    page = shared_book.page("index.qmd")
    assert "<summary>A <em>b</em></summary>" in page
    assert "<summary>Show the imports</summary>" in page
    assert re.search(r'class="[^"]*column-margin', page)


def test_quartos_own_languages_are_loaded_for_a_page_that_shows_one(shared_book):
    shared_book.write("index.qmd", "# P\n\n```q\nselect from t\n```\n")
    assert re.search(r'<span class="\w\w">select</span>', shared_book.page("index.qmd"))


def test_sass_goes_through_our_stand_in_and_the_theme_is_kept_in_the_scratch_folder(book):
    book.make(lambda build: build.rendered(ONE))
    kept = stage(book).theme(book.session.tools.cache)
    assert len([name for name in kept if name.startswith("econbook-")]) >= 2
    assert "project-cache/deno-kv-file" in kept


def test_a_filter_can_add_to_quartos_table_of_labels(book):
    text, _ = as_typst(book, ONE)
    for label, word in [("eq-b", "Equation"), ("sec-two", "Chapter"), ("sec-part", "Section")]:
        assert f"#ref(<{label}>, supplement: [{word}])" in text


def test_a_book_can_stop_at_typst_and_keep_its_figures(book):
    text, files = as_typst(book, ONE)
    (figure,) = (name for name in files if name.endswith(".svg"))
    assert f'image("{figure}"' in text


def test_what_only_some_chapters_need_is_defined_in_the_header_includes(book):
    definitions = [as_typst(book, name)[0].rpartition(typst.DEFINITIONS)[0] for name in (ONE, TWO)]
    assert ["theorem" in text for text in definitions] == [False, True]
