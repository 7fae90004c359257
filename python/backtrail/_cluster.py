"""Carrying the engine's jobs through an executor. The engine decides what is in them."""

from __future__ import annotations

import threading
import uuid
from collections.abc import Callable
from concurrent.futures import Executor, Future
from queue import Empty, SimpleQueue
from typing import Any

from . import _native
from ._options import Settings

# One job runs while the next is on its way, which hides the executor's delay.
_JOBS_PER_WORKER = 2

_local = threading.local()


class Recipe:
    """How to build a native search: a function of the native module, by name, and its arguments.

    It is no tuple or dataclass, since Dask would look inside those for tasks of its own.
    """

    def __init__(self, kind: str, *arguments: object) -> None:
        self.kind, self.arguments = kind, arguments

    def build(self) -> _native.Native:
        function: Callable[..., Any] = getattr(_native, self.kind)
        built = function(*self.arguments)
        native: _native.Native = built[0] if isinstance(built, tuple) else built
        return native


class _Errand:
    """What all the jobs of one run have in common."""

    def __init__(self, recipe: Recipe, aim: str, chosen: Settings) -> None:
        self.run, self.version = uuid.uuid4().hex, _native.VERSION
        self.recipe, self.aim, self.limit, self.memory = recipe, aim, chosen.limit, chosen.memory


class Cluster:
    """The driver's end. It learns the number of workers from their reports."""

    def __init__(self, executor: Executor, recipe: Recipe, aim: str, chosen: Settings) -> None:
        self._executor, self._errand = executor, _Errand(recipe, aim, chosen)
        self._most = chosen.threads
        self._workers: set[str] = set()
        self._out: set[Future[tuple[str, str]]] = set()
        self._done: SimpleQueue[Future[tuple[str, str]]] = SimpleQueue()

    def __enter__(self) -> Cluster:
        return self

    def __exit__(self, *_: object) -> None:
        for future in self._out:
            future.cancel()

    def capacity(self) -> int:
        enough = _JOBS_PER_WORKER * max(1, len(self._workers))
        return min(enough, self._most or enough)

    def send(self, job: str) -> None:
        future = self._executor.submit(_work, self._errand, job)
        self._out.add(future)
        future.add_done_callback(self._done.put)

    def receive(self, wait: float) -> str | None:
        try:
            future = self._done.get(timeout=wait)
        except Empty:
            return None
        self._out.discard(future)
        worker, report = future.result()
        self._workers.add(worker)
        return report


def _work(errand: _Errand, job: str) -> tuple[str, str]:
    """Does a job. The thread keeps its problem for the next, unless this one raises."""
    if errand.version != _native.VERSION:
        raise RuntimeError(f"a worker has Backtrail {_native.VERSION}, not {errand.version}")
    run, worker = vars(_local).pop("kept", (None, None))
    if run != errand.run:
        worker = errand.recipe.build().worker(errand.aim, errand.limit, errand.memory)
    report = worker.work(job)
    _local.kept = errand.run, worker
    return vars(_local).setdefault("name", uuid.uuid4().hex), report
