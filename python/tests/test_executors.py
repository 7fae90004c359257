import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import backtrail
import problems
import pytest
from backtrail._cluster import _default_memory
from distributed import Client, LocalCluster
from problems import CheapQueens, Corridor, Orders, Queens, Slots, SlowQueens

DRIVER = """
import sys, backtrail, distributed, problems
executor = distributed.Client(sys.argv[1]).get_executor()
search = backtrail.search(problems.SlowQueens(8))
search.count(executor=executor, checkpoint=sys.argv[2], checkpoint_every=0.05)
"""


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1}
    with (
        LocalCluster(host="127.0.0.1", dashboard_address=None, **options) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture(params=["threads", "processes", "dask"])
def executor(request):
    if request.param == "dask":
        yield request.getfixturevalue("client").get_executor()
    elif request.param == "threads":
        with ThreadPoolExecutor(3) as pool:
            yield pool
    else:
        with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
            yield pool


def test_every_answer_is_as_on_one_thread(executor):
    model = backtrail.Model({"x": range(40), "y": [1, 2, 7]}, "x % y", maximize="x % 9 - y")
    with_objectives = [model, backtrail.search(CheapQueens(9))]
    for search in [
        *with_objectives,
        backtrail.queens(9),
        backtrail.permutations([object(), lambda: 0, [], 1]),
        backtrail.sudoku([[0] * 4] * 4),
        backtrail.knight(5, start=(0, 0)),
        backtrail.maze([[0] * 4] * 4),
        backtrail.cover("0:2|a\na\na\na"),
        backtrail.search(Corridor(3000)),
    ]:
        assert search.count(executor=executor) == search.count()
        assert search.count(executor=executor, limit=5) == 5
        assert search.first(executor=executor) == search.first()
        assert list(search.solutions(executor=executor)) == list(search)
    for search in with_objectives:
        assert search.best(executor=executor) == search.best(first=True)


def test_work_is_shared_and_a_task_run_twice_counts_once():
    class Twice(ThreadPoolExecutor):
        tasks = 0

        def submit(self, function, *arguments):
            self.tasks += 1
            return super().submit(lambda: function(*arguments) and function(*arguments))

    with Twice(8) as pool:
        search = backtrail.search(SlowQueens(8))
        assert search.count(executor=pool) == 92 and pool.tasks > 8
        assert list(search.solutions(executor=pool)) == list(backtrail.search(CheapQueens(8)))


def test_a_worker_s_exception_and_a_timeout_arrive():
    with ThreadPoolExecutor(2) as pool:
        with pytest.raises(TypeError):
            backtrail.search(CheapQueens("8")).count(executor=pool)
        with pytest.raises(backtrail.Timeout):
            backtrail.queens(24).count(executor=pool, timeout=0.3)


def test_a_killed_worker_changes_no_count(client):
    victims = list(client.run(os.getpid).values())[:1]

    def kill(progress):
        if progress.nodes > 300 and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    search = backtrail.search(SlowQueens(8))
    assert search.count(executor=client.get_executor(), progress=kill) == 92
    assert not victims


def test_a_killed_driver_changes_no_count(client, tmp_path):
    def saved():
        return json.loads(file.read_text().split("\n")[1])

    file = tmp_path / "saved"
    with subprocess.Popen([sys.executable, "-c", DRIVER, client.scheduler.address, file]) as driver:
        while driver.poll() is None and not (file.exists() and saved()["tally"]["nodes"] > 300):
            time.sleep(0.01)
        driver.kill()
    assert saved()["tasks"]
    search = backtrail.search(SlowQueens(8))
    assert search.count(executor=client.get_executor(), checkpoint=file) == 92


def test_a_sentinel_is_itself_on_a_worker(executor):
    assert backtrail.search(Slots()).count(executor=executor) == 27
    model = backtrail.Model({"slot": [problems.EMPTY, 1, 5]}, problems.is_empty_or_narrow)
    assert model.count(executor=executor) == 2


def test_a_sentinel_is_itself_where_dask_sends_the_class_too(client):
    root = object()

    class Rooted(SlowQueens):
        def __init__(self):
            super().__init__(7)
            self.root = root

        def is_valid(self, column):
            return self.root is root and super().is_valid(column)

    assert backtrail.search(Rooted()).count(executor=client.get_executor()) == 40


def test_a_global_that_a_worker_has_otherwise_is_named(executor, monkeypatch):
    monkeypatch.setitem(problems.SETTINGS, "width", 6)
    model = backtrail.Model({"slot": range(9)}, problems.is_empty_or_narrow)
    for search, count in [(backtrail.search(Slots()), 216), (model, 6)]:
        if isinstance(executor, ThreadPoolExecutor):
            assert search.count(executor=executor) == count
        else:
            with pytest.raises(backtrail.ContractError, match="another value of SETTINGS"):
                search.count(executor=executor)


def test_state_that_workers_would_share_is_refused():
    class Shared(Queens):
        placed = []  # noqa: RUF012

        def __init__(self):
            super().__init__(6)
            del self.placed

    with ThreadPoolExecutor(2) as pool, pytest.raises(backtrail.ContractError, match="placed"):
        backtrail.search(Shared()).count(executor=pool)


def test_an_undo_that_reorders_is_caught_on_workers(executor):
    with pytest.raises((backtrail.ContractError, ValueError), match="order"):
        backtrail.search(Orders(11)).count(executor=executor, timeout=20)


def test_a_worker_keeps_no_problem_after_the_search():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert backtrail.search(Queens(6)).count(executor=pool) == 4
        for _ in range(200):
            if pool.submit(problems.boards_in_memory).result() == 0:
                return
            time.sleep(0.1)
    pytest.fail("the worker still has the problem")


def test_the_default_cache_fits_a_dask_worker():
    options = {"n_workers": 1, "threads_per_worker": 2, "memory_limit": 800_000_000}
    with (
        LocalCluster(host="127.0.0.1", dashboard_address="127.0.0.1:0", **options) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        assert client.submit(_default_memory).result() == 100_000_000
