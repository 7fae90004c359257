import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import backtrail
import pytest
from distributed import Client, LocalCluster
from problems import CheapQueens, Corridor, SlowQueens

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
        assert search.best(executor=executor) == search.best()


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
