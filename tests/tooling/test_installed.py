import os
import shutil
import subprocess
import sys
import venv

import pytest
from rendered import ROOT

from econbook.build.project import Project
from econbook.build.scaffold import new_book
from econbook.errors import BookError


def run(*command, cwd):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_an_installed_wheel_copies_and_builds_the_book(tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    venv.create(tmp_path / "env")
    python = shutil.which("python", path=next((tmp_path / "env").glob("[bS]*")))
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", wheel, cwd=ROOT)
    # The new environment borrows this one's libraries, but not its link to the checkout.
    (packages,) = (tmp_path / "env").rglob("site-packages")
    (packages / "libraries.pth").write_text(next(p for p in sys.path if "site-packages" in p))
    where = run(python, "-c", "import econbook; print(econbook.__file__)", cwd=tmp_path)
    assert where.startswith(str(packages))

    run(python, "-m", "econbook", "new", "my book", cwd=tmp_path)
    log = run(python, "-m", "econbook", "build", "my book", cwd=tmp_path)
    assert "warn" not in log.lower()
    assert Project(tmp_path / "my book").documents == Project(ROOT).documents
    for name in ["chapters/06-ols-estimation.html", "econbook.pdf"]:
        assert (tmp_path / "my book/_book" / name).read_bytes() == (
            ROOT / "_book" / name
        ).read_bytes()


def test_new_never_overwrites(tmp_path):
    (tmp_path / "index.qmd").write_text("mine")
    with pytest.raises(BookError, match="not an empty folder"):
        new_book(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
