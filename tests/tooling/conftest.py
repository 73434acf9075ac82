import asyncio
from contextlib import closing

import pytest
from small_book import SmallBook

from econbook.execute.worker import Workers


@pytest.fixture(scope="session")
def machinery():
    """One event loop, and one process for all the tests' chapters to fork from."""
    with asyncio.Runner() as loop, closing(Workers()) as workers:
        yield loop, workers


@pytest.fixture
def book(tmp_path, machinery):
    with closing(SmallBook(tmp_path / "mon livre é", *machinery)) as book:
        yield book


@pytest.fixture(scope="module")
def shared_book(tmp_path_factory, machinery):
    with closing(SmallBook(tmp_path_factory.mktemp("shared") / "mon livre é", *machinery)) as book:
        yield book
