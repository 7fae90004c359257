"""The processes of `-j`, which end when their command does."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager


@contextmanager
def processes(count: int | None) -> Iterator[Executor | None]:
    if count is None:
        yield None
        return
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(count, initializer=_follow_parent)
    try:
        # If they were forked later, they would hold the checkpoint's lock too.
        pool.submit(int).result()
        yield pool
    finally:
        # A task may have seconds to go, and its report is no longer wanted.
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()


def _follow_parent() -> None:
    """Terminals and schedulers signal every process, and only the parent can stop in good order."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
