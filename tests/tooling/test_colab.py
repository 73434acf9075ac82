"""The link to Colab, and the workflow's commands that put the notebooks where it points."""

import os
import subprocess
import tempfile
from pathlib import Path

import pytest
from lxml import html
from rendered import ROOT
from small_book import ONE, TWO

from econbook.files import read_settings

WORKFLOW = read_settings(ROOT / ".github/workflows/pages.yml")
BRANCH = WORKFLOW["env"]["BRANCH"]
COLAB = "https://colab.research.google.com/github"


def links(book, name=ONE):
    return html.fromstring(book.page(name)).xpath("//*[@class='notebook-link']/a/@href")


def run(*command, cwd, **variables):
    own = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "PATH": os.environ["PATH"]}
    return subprocess.run(command, cwd=cwd, env=own | variables, capture_output=True, text=True)


def run_step(job, cwd, **variables):
    """The job's last script, in the shell that GitHub gives it."""
    script = [step["run"] for step in WORKFLOW["jobs"][job]["steps"] if "run" in step][-1]
    return run("bash", "-ec", script, cwd=cwd, BRANCH=BRANCH, **variables)


def git(folder, *arguments):
    done = run(
        "git", "-c", "user.name=Owner", "-c", "user.email=o@x.example", *arguments, cwd=folder
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.mark.parametrize(
    ("address", "repository"),
    [
        ("https://github.com/ada/book", "ada/book"),
        ("https://github.com/ada/book.git", "ada/book"),
        ("http://www.GitHub.com/a-da/_my--book_.v2.git/", "a-da/_my--book_.v2"),
        ("https://gitlab.com/ada/book", None),
        ("https://github.com.example/ada/book", None),
        ("https://github.com/ada", None),
        (None, None),
    ],
)
def test_only_a_github_repository_gives_a_link(book, address, repository):
    book.configure("book", **{"repo-url": address} if address else {})
    colab = [f"{COLAB}/{repository}/blob/{BRANCH}/1-one.ipynb"] if repository else []
    assert links(book) == ["../notebooks/1-one.ipynb", *colab]


def test_the_workflow_publishes_only_for_links_to_its_own_repository(book, tmp_path):
    name = "chapters/2 é.qmd"
    (book.root / TWO).rename(book.root / name)
    book.configure(
        "book", chapters=["index.qmd", name], **{"repo-url": "https://github.com/Ada/b/"}
    )
    assert links(book, name)[1] == f"{COLAB}/Ada/b/blob/{BRANCH}/2%20%C3%A9.ipynb"
    assert links(book, "index.qmd") == []
    book.write("_book/chapters/2.html", book.page(name))
    for repository, wanted in [("ada/b", "linked=true\n"), ("ada/book", ""), ("eve/b", "")]:
        (output := tmp_path / "output").write_text("")
        done = run_step("build", book.root, GITHUB_REPOSITORY=repository, GITHUB_OUTPUT=output)
        assert (done.returncode, output.read_text()) == (0, wanted)


@pytest.fixture
def remote(tmp_path):
    git(tmp_path, "init", "--bare", "--initial-branch=main", "remote")
    git(tmp_path, "clone", "remote", "owner")
    (tmp_path / "owner/index.qmd").write_text("Mine.")
    (tmp_path / "owner/.gitignore").write_text("*.ipynb")
    git(tmp_path / "owner", "add", ".")
    git(tmp_path / "owner", "commit", "-m", "Start")
    git(tmp_path / "owner", "push", "origin", "HEAD:main")
    return tmp_path / "remote"


def publish(remote, notebooks):
    runner = Path(tempfile.mkdtemp(dir=remote.parent))
    git(runner, "clone", "--depth=1", remote.as_uri(), "checkout")
    (runner / "notebooks").mkdir()
    for name, text in notebooks.items():
        (runner / "notebooks" / name).write_text(text)
    return run_step("notebooks", runner / "checkout", RUNNER_TEMP=runner, GITHUB_SHA="abc")


def test_the_branch_holds_the_latest_notebooks_and_nothing_else(remote):
    main = git(remote, "rev-parse", "main")
    first, second = {"1.ipynb": "a", "2.ipynb": "b"}, {"1.ipynb": "c", "3 x.ipynb": "d"}
    for notebooks, commits in [(first, "1"), (first, "1"), (second, "2")]:
        done = publish(remote, notebooks)
        assert done.returncode == 0, done.stderr
        names = git(remote, "ls-tree", "-r", "--name-only", BRANCH).splitlines()
        assert {name: git(remote, "show", f"{BRANCH}:{name}") for name in names} == notebooks
        assert git(remote, "rev-list", "--count", BRANCH) == commits
    assert git(remote, "rev-parse", "main") == main


@pytest.mark.parametrize("change", ["own branch", "new commit", "amended commit"])
def test_a_branch_with_the_owners_work_is_left_alone(remote, change):
    owner = remote.parent / "owner"
    if change != "own branch":
        publish(remote, {"1.ipynb": "a"})
        git(owner, "fetch")
        git(owner, "switch", BRANCH)
    (owner / "notes.md").write_text("Mine.")
    git(owner, "add", ".")
    git(owner, "commit", "-m", "Notes", *["--amend"] * (change == "amended commit"))
    git(owner, "push", "--force", "origin", f"HEAD:refs/heads/{BRANCH}")
    done = publish(remote, {"1.ipynb": "b"})
    assert done.returncode == 1
    assert "did not make" in done.stdout
    assert git(remote, "rev-parse", BRANCH) == git(owner, "rev-parse", "HEAD")
