"""Carrying the engine's jobs through an executor. The engine decides what is in them."""

from __future__ import annotations

import os
import pickle
import sys
import threading
import uuid
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from . import _native
from ._options import Settings

# One job runs while the next is on its way, which hides the executor's delay.
_JOBS_PER_WORKER = 2

_KEPT_SECONDS = 1.0

# The caches of a Dask worker's threads take this share of its memory between them.
_SHARE_OF_A_LIMIT = 4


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

    def worker(self, spec: RunSpec, memory: int) -> _native.Worker:
        return self.build().worker(spec.aim, spec.limit, memory)


class RunSpec:
    """What all the jobs of one run have in common."""

    def __init__(self, recipe: Recipe, aim: str, chosen: Settings) -> None:
        self.run, self.version = uuid.uuid4().hex, _native.VERSION
        self.recipe: Recipe | bytes = recipe
        self.aim, self.limit, self.memory = aim, chosen.limit, chosen.memory
        self.max_nodes = chosen.max_nodes
        self.may_cloudpickle = not isinstance(chosen.executor, ProcessPoolExecutor)

    def __getstate__(self) -> dict[str, Any]:
        """Each load of a class that cloudpickle wrote gives its methods new globals, even while a
        job is running them. So the recipe travels as bytes, which a process loads once."""
        cloudpickle = sys.modules.get("cloudpickle")
        if self.may_cloudpickle and cloudpickle and isinstance(self.recipe, Recipe):
            self.recipe = cloudpickle.dumps(self.recipe)
        return vars(self)


class _RunState:
    """What a process keeps between the jobs of a run: for each thread, a problem and its cache."""

    def __init__(self, recipe: Recipe | bytes) -> None:
        self.recipe: Recipe = pickle.loads(recipe) if isinstance(recipe, bytes) else recipe
        self.workers: dict[int, _native.Worker] = {}
        # The running jobs, and the driver if it is in this process.
        self.users = 0
        self.timer: threading.Timer | None = None


class _Store:
    """The runs that this process works for. An executor cannot tell every worker that a run has
    ended, so each forgets a run that has sent it nothing for a moment."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.name, self._lock = uuid.uuid4().hex, threading.Lock()
        self._runs: dict[str, _RunState] = {}

    def enter(self, spec: RunSpec) -> _RunState:
        with self._lock:
            kept = self._runs.get(spec.run) or _RunState(spec.recipe)
            self._runs[spec.run] = kept
            kept.users += 1
            if kept.timer is not None:
                kept.timer.cancel()
            return kept

    def leave(self, run: str, *, is_over: bool = False) -> None:
        with self._lock:
            kept = self._runs[run]
            kept.users -= 1
            if kept.users == 0 and not is_over:
                kept.timer = threading.Timer(_KEPT_SECONDS, self._forget, [run])
                kept.timer.daemon = True
                kept.timer.start()
        if is_over:
            self._forget(run)

    def _forget(self, run: str) -> None:
        with self._lock:
            if run in self._runs and self._runs[run].users == 0:
                del self._runs[run]


_store = _Store()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_store.reset)


class Cluster:
    """The driver's end. It learns the number of workers from their reports."""

    def __init__(self, executor: Executor, recipe: Recipe, aim: str, chosen: Settings) -> None:
        self._executor, self._spec = executor, RunSpec(recipe, aim, chosen)
        self._most = chosen.threads
        self._workers: set[str] = set()
        self._out: set[Future[tuple[str, str]]] = set()
        self._done: SimpleQueue[Future[tuple[str, str]]] = SimpleQueue()

    def __enter__(self) -> Cluster:
        _store.enter(self._spec)
        return self

    def __exit__(self, *_: object) -> None:
        for future in self._out:
            future.cancel()
        with suppress(KeyError):  # A forked process has forgotten it.
            _store.leave(self._spec.run, is_over=True)

    def capacity(self) -> int:
        enough = _JOBS_PER_WORKER * max(1, len(self._workers))
        return min(enough, self._most or enough)

    def send(self, job: str) -> None:
        future = self._executor.submit(_work, self._spec, job)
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


def _work(spec: RunSpec, job: str) -> tuple[str, str]:
    """Does a job. The thread keeps its problem for the next, unless this one raises."""
    if spec.version != _native.VERSION:
        raise RuntimeError(f"a worker has Backtrail {_native.VERSION}, not {spec.version}")
    kept, thread = _store.enter(spec), threading.get_ident()
    try:
        worker = kept.workers.pop(thread, None)
        if worker is None:
            memory = _default_memory() if spec.memory is None else spec.memory
            worker = kept.recipe.worker(spec, memory)
        report = worker.work(job)
        kept.workers[thread] = worker
    finally:
        _store.leave(spec.run)
    return f"{_store.name} {thread}", report


def _default_memory() -> int:
    """The size of one thread's cache. Dask enforces a limit that the system knows nothing of."""
    usual, distributed = _native.default_memory(), sys.modules.get("distributed")
    try:
        worker = distributed and distributed.get_worker()
    except ValueError:  # This thread is not Dask's.
        return usual
    if not worker or not worker.memory_manager.memory_limit:
        return usual
    return min(
        usual, int(worker.memory_manager.memory_limit / _SHARE_OF_A_LIMIT / worker.state.nthreads)
    )
