"""Work that is started once, however many callers ask for it."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable, Iterable
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast

from econbook.errors import BookError, refuse

T = TypeVar("T")
P = ParamSpec("P")


class Tasks:
    """All the work of one build, so that it can be stopped together."""

    def __init__(self) -> None:
        self._tasks: dict[object, asyncio.Future[Any]] = {}
        self._running: set[asyncio.Future[Any]] = set()
        self._stopped = False

    def start(self, work: Callable[..., Awaitable[T]], *arguments: Any) -> asyncio.Future[T]:
        """The task that does `work`, which is the same one each time."""
        key = (getattr(work, "__wrapped__", work), *arguments)
        if key not in self._tasks:
            self._tasks[key] = self.spawn(key[0](*arguments))
        return self._tasks[key]

    def spawn(self, work: Awaitable[T]) -> asyncio.Future[T]:
        task = asyncio.ensure_future(work)
        task.add_done_callback(leave_to_callers)
        task.add_done_callback(self._running.discard)
        self._running.add(task)
        if self._stopped:
            task.cancel()
        return task

    def get(self, work: Callable[..., Awaitable[T]], *arguments: Any) -> Awaitable[T]:
        """The result. The work goes on for other callers if this one gives up."""
        result = asyncio.shield(self.start(work, *arguments))
        result.add_done_callback(leave_to_callers)
        return result

    async def stop(self) -> None:
        self._stopped = True
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)


def once(method: Callable[P, Awaitable[T]]) -> Callable[P, Awaitable[T]]:
    """Has a method's work done once for each set of arguments, among its object's `tasks`."""

    @wraps(method)
    def shared(*arguments: Any) -> Awaitable[T]:
        tasks: Tasks = arguments[0].tasks
        return tasks.get(method, *arguments)

    return cast("Callable[P, Awaitable[T]]", shared)


def leave_to_callers(future: asyncio.Future[Any]) -> None:
    """A failure is for those who wait for it to report, if any still do, not for asyncio."""
    if not future.cancelled():
        future.exception()


class Places:
    """A semaphore that serves the lowest rank first, and equals in the order that they came."""

    def __init__(self, count: int) -> None:
        self._free = count
        self._waiting: list[tuple[int, int]] = []
        self._arrivals = itertools.count()
        self._changed = asyncio.Event()

    async def take(self, rank: int) -> None:
        self._waiting.append(ticket := (rank, next(self._arrivals)))
        try:
            await asyncio.sleep(0)  # so that those who come together are ranked
            while not (self._free and ticket == min(self._waiting)):
                await self._changed.wait()
            self._free -= 1
        finally:
            self._waiting.remove(ticket)
            self._wake()

    def give_back(self) -> None:
        self._free += 1
        self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()


async def all_or_faults(jobs: Iterable[Awaitable[T]]) -> list[T]:
    """Each job's result, or one error with the faults of them all."""
    results = await asyncio.gather(*jobs, return_exceptions=True)
    errors = [result for result in results if isinstance(result, BaseException)]
    for error in errors:
        if not isinstance(error, BookError):
            raise error
    refuse(str(error) for error in errors)
    return [result for result in results if not isinstance(result, BaseException)]
