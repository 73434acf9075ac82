import os
import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest
from cells import MEAN, PLOT, cell
from rendered import ROOT
from small_book import pdf_text

from econbook.copies.new import new_book
from econbook.errors import BookError
from econbook.quarto.install import from_release


def run(*command, cwd):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def files(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.platforms
def test_an_installed_wheel_copies_the_book_and_builds_a_small_one(book, tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    venv.create(tmp_path / "env")
    python = shutil.which("python", path=next((tmp_path / "env").glob("[bS]*")))
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", wheel, cwd=ROOT)
    # The new environment borrows this one's libraries, but not its link to the checkout.
    (packages,) = (tmp_path / "env").rglob("site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    where = run(python, "-c", "import econbook; print(econbook.__file__)", cwd=tmp_path)
    assert where.startswith(str(packages))

    run(python, "-m", "econbook", "new", "my book", cwd=tmp_path)
    new_book(tmp_path / "from the checkout")
    assert files(tmp_path / "my book") == files(tmp_path / "from the checkout")
    assert "up to date" in run(python, "-m", "econbook", "upgrade", "my book", cwd=tmp_path)

    book.chapter(MEAN + " See @fig-a.")
    book.chapter(cell(PLOT, label="fig-a", fig_cap="Food", fig_alt="Dots"), "two")
    assert "warn" not in run(python, "-m", "econbook", "build", book.root, cwd=tmp_path).lower()
    assert "The mean is 283.57. See Figure 2.1." in book.text()
    assert "Themeanis283.57.SeeFigure2.1." in pdf_text(book.output()["econbook.pdf"])
    assert "notebooks/1-one.ipynb" in book.output()


def test_new_never_overwrites(tmp_path):
    (tmp_path / "index.qmd").write_text("mine")
    with pytest.raises(BookError, match="not an empty folder"):
        new_book(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("machine", "folders", "chosen"),
    [
        ("x86_64", ["x86_64"], "x86_64"),
        ("arm64", ["aarch64", "x86_64"], "aarch64"),
        ("x86_64", ["aarch64", "x86_64"], "x86_64"),
        ("AMD64", [""], ""),
    ],
)
def test_the_tools_are_found_in_each_of_quartos_downloads(
    tmp_path, monkeypatch, machine, folders, chosen
):
    monkeypatch.setattr("platform.machine", lambda: machine)
    names = ["deno", "pandoc", "typst", "dart-sass/sass"]
    for name in ["quarto", *(f"tools/{folder}/{name}" for folder in folders for name in names)]:
        (tmp_path / "bin" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "bin" / name).touch(mode=0o755)
    tools = from_release(tmp_path).tools.values()
    assert list(tools) == [str(tmp_path / "bin/tools" / chosen / name) for name in names]
