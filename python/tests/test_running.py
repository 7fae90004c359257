import itertools
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections import deque

import backtrail
import pytest
from problems import CheapQueens, Queens

ENDLESS = {
    "count": lambda **options: backtrail.queens(25).count(**options),
    "one thread": lambda **options: backtrail.queens(25).count(threads=1, **options),
    "first": lambda **options: backtrail.queens(200).first(**options),
    "iteration": lambda **options: list(backtrail.queens(60).solutions(**options)),
    "quick iteration": lambda **options: deque(backtrail.queens(18).solutions(**options), 0),
    "sweep": lambda **options: backtrail.knight(8, closed=True).count(**options),
    "batch": lambda **options: backtrail.solve_sudokus(["." * 625] * 5000, **options),
    "class": lambda **options: backtrail.search(Queens(30)).count(**options),
}


def command(*arguments):
    line = [sys.executable, "-m", "backtrail", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True)


@pytest.mark.parametrize("run", ENDLESS.values(), ids=ENDLESS)
def test_a_timeout_is_no_answer(run):
    with pytest.raises(backtrail.Timeout) as raised:
        run(timeout=0.05)
    assert pickle.loads(pickle.dumps(raised.value)).partial == raised.value.partial


@pytest.mark.parametrize("run", ENDLESS.values(), ids=ENDLESS)
def test_ctrl_c_from_another_thread_is_heard(run):
    # The timer can fire only if the search lets go of the GIL.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        run()


@pytest.mark.parametrize("name", ["count", "sweep", "batch", "class"])
def test_progress_comes_on_the_caller_s_thread_and_may_raise(name):
    def report(progress):
        raise LookupError(progress, threading.current_thread())

    with pytest.raises(LookupError) as raised:
        ENDLESS[name](progress=report)
    progress, thread = raised.value.args
    assert progress.elapsed > 0 and thread is threading.current_thread()


def test_a_partial_count_is_carried():
    with pytest.raises(backtrail.NodeLimit) as raised:
        backtrail.search(Queens(8)).count(max_nodes=1000)
    assert 0 < raised.value.partial < 92


@pytest.mark.parametrize("search", [backtrail.queens(8), backtrail.search(Queens(8))], ids=repr)
def test_an_iterator_that_is_left_resumes_after_its_last_solution(search, tmp_path):
    taken = []
    for _ in range(4):
        solutions = search.solutions(checkpoint=tmp_path / "saved")
        taken += itertools.islice(solutions, 30)
        solutions.close()
    assert taken == list(search)


def test_the_command_resumes_what_python_began(tmp_path):
    with pytest.raises(backtrail.NodeLimit):
        backtrail.queens(14).count(checkpoint=tmp_path / "saved", max_nodes=50)
    resumed = command("queens", 14, "--count", "--checkpoint", tmp_path / "saved")
    assert (resumed.returncode, resumed.stdout) == (0, "365596\n")
    assert command("queens", 3).returncode == 1


def test_a_checkpoint_that_cannot_be_written_is_an_os_error(tmp_path):
    with pytest.raises(FileNotFoundError):
        backtrail.queens(4).count(checkpoint=tmp_path / "missing" / "saved")


@pytest.mark.skipif(os.name != "posix", reason="it needs a pseudo-terminal")
@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_it_asks_for_none(no_color, is_coloured):
    ours, theirs = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
    line = [sys.executable, "-m", "backtrail", "queens", "4"]
    subprocess.run(line, stdout=theirs, env=environment, check=True)
    assert (b"\x1b[" in os.read(ours, 9999)) == is_coloured
    assert "\x1b" not in command("queens", 4).stdout


@pytest.mark.skipif(os.name != "posix", reason="it forks")
def test_open_searches_let_a_process_end_quietly():
    script = """
import os, sys, threading, time, backtrail, problems
boards = iter(backtrail.queens(15))
next(boards)
if os.fork() == 0:
    sys.exit()
os.wait()
threading.Thread(target=backtrail.search(problems.Queens(30)).count, daemon=True).start()
time.sleep(0.1)
"""
    ended = subprocess.run([sys.executable, "-Wignore", "-c", script], capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"")


class Tiring(CheapQueens):
    """Its nodes are quick at first. It counts the slow calls, each of which takes 0.05 s."""

    calls = slow_calls = 0

    def is_valid(self, column):
        self.calls += 1
        if self.calls > 20_000:
            self.slow_calls += 1
            time.sleep(0.05)
        return super().is_valid(column)

    bound = None


@pytest.mark.parametrize("method", ["count", "best", "solutions"])
def test_a_timeout_is_heeded_when_nodes_suddenly_slow_down(method):
    problem = Tiring(9)
    with pytest.raises(backtrail.Timeout) as raised:
        list(getattr(backtrail.search(problem), method)(timeout=0.5))
    assert problem.slow_calls <= 30 and raised.value.partial and not problem.placed


def test_ctrl_c_is_heard_when_nodes_suddenly_slow_down():
    problem = Tiring(9)
    threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        backtrail.search(problem).count()
    assert problem.slow_calls <= 30
