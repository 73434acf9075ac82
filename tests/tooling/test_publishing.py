"""A build removes and replaces only what a build wrote."""

from pathlib import Path

import pytest

from econbook.cache import Cache
from econbook.errors import BookError
from econbook.outputs.publish import MANIFEST, publish


@pytest.fixture
def put(tmp_path):
    cache = Cache(tmp_path / "cache")

    def put(output, **files):
        tree = {name.replace("_", "/", 1): cache.add(text) for name, text in files.items()}
        return publish(tree, output, cache, whole=True)

    return put


def held(output):
    paths = [path for path in output.rglob("*") if path.is_file() and path.name != MANIFEST]
    return {path.relative_to(output).as_posix(): path.read_text() for path in paths}


@pytest.mark.parametrize("folder", ["_book", "out/site", "link"])
def test_the_authors_files_outlast_every_build(put, tmp_path, folder):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "link").symlink_to(tmp_path / "elsewhere")
    output = tmp_path / folder
    assert put(output, a="1", old_page="2", kept_page="3", edited="4")
    for name in ("CNAME", "kept/mine.md", "edited"):
        (output / name).write_text("mine")
    assert put(output, a="5")
    assert held(output) == {"a": "5", "CNAME": "mine", "kept/mine.md": "mine", "edited": "mine"}
    assert not (output / "old").exists()
    assert not put(output, a="5")
    assert (tmp_path / "link").is_symlink()


@pytest.mark.parametrize("built_before", [False, True])
def test_a_file_of_the_authors_is_not_overwritten(put, tmp_path, built_before):
    if built_before:
        put(tmp_path / "docs", a="0")
    (tmp_path / "docs").mkdir(exist_ok=True)
    (tmp_path / "docs/index.html").write_text("mine")
    before = held(tmp_path / "docs")
    with pytest.raises(BookError, match=r"index\.html: .* no build wrote this one"):
        put(tmp_path / "docs", a="1", **{"index.html": "2"})
    assert held(tmp_path / "docs") == before


def test_a_site_from_before_there_was_a_manifest_is_brought_up_to_date(put, tmp_path):
    (tmp_path / "_book/site_libs").mkdir(parents=True)
    for name in ("a", "CNAME"):
        (tmp_path / "_book" / name).write_text("old")
    put(tmp_path / "_book", a="1")
    assert held(tmp_path / "_book") == {"a": "1", "CNAME": "old"}


def test_a_pdf_held_open_changes_nothing_and_is_named(put, tmp_path, monkeypatch):
    put(tmp_path / "_book", a="1", **{"z.pdf": "1"})
    replace = Path.replace

    def as_on_windows(path, target):
        if target.name == "z.pdf":
            raise PermissionError
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    with pytest.raises(BookError, match=r"z\.pdf: cannot be replaced; close it"):
        put(tmp_path / "_book", a="2", **{"z.pdf": "2"})
    assert held(tmp_path / "_book") == {"a": "1", "z.pdf": "1"}
