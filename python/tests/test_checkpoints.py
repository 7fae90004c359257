"""Which problem a checkpoint belongs to, and what an iteration resumes with."""

import itertools
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import backtrail
import pytest
import saved_searches
from problems import Queens, SlowQueens

PROGRAM = '''
import dataclasses, enum, functools, math, os, sys, typing, backtrail, config
from fractions import Fraction

WIDTH = 4
UNREAD = 1
WORDS = {"one", "two", "three"}

class Colour(enum.Enum):
    RED = 1

class Pair(typing.NamedTuple):
    left: int

@dataclasses.dataclass(frozen=True)
class Weight:
    grams: Fraction
    def __call__(self):
        return self.grams * 1

def above(floor):
    return lambda total: total > floor

@functools.cache
def cached(total, *, scale=1):
    return total * scale + 0

class Base:
    step = 1
    def is_solution(self):
        """A docstring."""
        return len(self.made) == WIDTH and self.fits(self.total)
    @property
    def total(self):
        return sum([bit * self.step for bit in self.made])

class Bits(Base):
    fits = staticmethod(above(0))
    def __init__(self):
        self.made, self.unread = [], UNREAD * 0
        self.things = Colour.RED, Pair(1), Weight(Fraction(1, 3)), object()
    def choices(self):
        return (0, 1) if len(self.made) < 4 else ()
    def make(self, bit):
        self.made.append(bit)
    def undo(self, bit):
        self.made.pop()
    def is_solution(self):
        from late import LATE
        extra = config.EXTRA + LATE + int(os.environ.get("MORE", 0)) + math.floor(0.5)
        return super().is_solution() and cached(self.total) + extra < len(WORDS) + 9
    def solution(self):
        return f"{self.made!r:>20}"

rules = [lambda x: x < WIDTH, lambda x: x in {1, 2, 3, 8} and cached(x) != config.EXTRA]
os.environ["MORE"] = "0"
print(backtrail.search(Bits()).count(checkpoint="class"), flush=True)
print(backtrail.Model({"x": range(9)}, rules).count(checkpoint="model"))
'''


def run(program, *, extra=0, late=0, seed=0, python=sys.executable, how=("program.py",)):
    Path("program.py").write_text(program)
    Path("config.py").write_text(f"EXTRA = {extra}")
    Path("late.py").write_text(f"LATE = {late}")
    paths = [str(Path(backtrail.__file__).parent.parent), "."]
    environment = {**os.environ, "PYTHONHASHSEED": str(seed), "PYTHONPATH": os.pathsep.join(paths)}
    line = [python, "-B", *how]
    return subprocess.run(line, input=program, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("WIDTH = 4", "WIDTH = 3"),
        ("step = 1", "step = 5"),
        ("== WIDTH", "<= WIDTH"),
        ("bit * self.step", "bit + self.step"),
        ("above(0)", "above(1)"),
        ("scale=1", "scale=9"),
        ("scale + 0", "scale + 9"),
        ("grams * 1", "grams * 2"),
        ("RED = 1", "RED = 2"),
        ('"MORE"] = "0"', '"MORE"] = "9"'),
        ("x < WIDTH", "x > WIDTH"),
    ],
)
def test_a_change_to_code_or_to_what_it_reads_is_refused(old, new):
    assert run(PROGRAM).stdout == "15\n3\n"
    assert "another search" in run(PROGRAM.replace(old, new)).stderr


@pytest.mark.parametrize("change", [{"extra": 9}, {"late": 9}], ids=str)
def test_a_change_in_another_module_is_refused(change):
    assert run(PROGRAM).stdout == "15\n3\n"
    assert "another search" in run(PROGRAM, **change).stderr


def test_comments_layout_unread_names_and_the_hash_seed_do_not_matter():
    run(PROGRAM)
    edited = PROGRAM.replace("A docstring", "Other words").replace("UNREAD = 1", "\n\nUNREAD = 2")
    edited = edited.replace("make(self, bit):", "make(self, bit: int) -> None:  # Why.")
    assert run(edited, seed=1).stdout == "15\n3\n"
    assert run(edited, seed=2, how=["-c", edited]).stdout == "15\n3\n"


def test_code_with_no_source_is_known_by_its_bytecode():
    assert run(PROGRAM, how=["-"]).stdout == run(PROGRAM, how=["-"], seed=1).stdout == "15\n3\n"
    assert "another search" in run(PROGRAM.replace("== WIDTH", "<= WIDTH"), how=["-"]).stderr


def test_a_file_that_was_edited_while_it_ran_is_not_taken_for_the_code():
    edit = "Path('program.py').write_text(Path('edited.py').read_text())\n"
    edited = PROGRAM.replace("== WIDTH", "<= WIDTH")
    Path("edited.py").write_text(edited)
    assert run(f"from pathlib import Path; {edit}{PROGRAM}").stdout == "15\n3\n"
    assert "another search" in run(edited).stderr


@pytest.mark.skipif("BACKTRAIL_OTHER_PYTHON" not in os.environ, reason="it needs a second Python")
def test_another_version_of_python_resumes():
    run(PROGRAM)
    resumed = run(PROGRAM, python=os.environ["BACKTRAIL_OTHER_PYTHON"])
    assert (resumed.stdout, resumed.stderr) == ("15\n3\n", "")


def test_a_harmless_change_resumes_under_the_name_in_the_message():
    class Edited(Queens):
        pass

    backtrail.search(Queens(6)).count(checkpoint="saved")
    with pytest.raises(ValueError, match="name=") as raised:
        backtrail.search(Edited(6)).count(checkpoint="saved")
    name = str(raised.value).split('"')[1].partition(" choices")[0]
    assert backtrail.search(Edited(6), name=name).count(checkpoint="saved", max_nodes=0) == 4


def test_a_checkpoint_gets_no_answers_from_before_a_change():
    limit = 3
    model = backtrail.Model({"x": range(9)}, lambda x: x < limit)
    limit = 5
    assert model.count(checkpoint="saved") == 5


def released(name):
    return shutil.copy(Path(__file__).parent / "saved" / f"{name}.ckpt", ".")


def test_checkpoints_of_release_0_1_0_resume(monkeypatch):
    search = backtrail.search(saved_searches.Bits())
    named = backtrail.search(saved_searches.Bits(), name="bits")
    # A search from the start has 985 nodes.
    assert search.count(checkpoint=released("class"), max_nodes=600) == 377
    assert named.count(checkpoint=released("named"), max_nodes=600) == 377
    assert search.best(checkpoint=released("best"), max_nodes=600) == (0, 1) * 6
    assert list(search.solutions(checkpoint=released("iterator"))) == list(search)[100:]
    assert search.count(checkpoint=released("finished"), max_nodes=0) == 377
    # From then on they know the code too.
    monkeypatch.setattr(saved_searches.Bits, "is_solution", lambda self: True)
    with pytest.raises(ValueError, match="another search"):
        search.count(checkpoint="finished.ckpt")


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="the file holds a hash of bytecode")
def test_a_model_s_checkpoint_of_release_0_1_0_resumes():
    assert saved_searches.model().count(checkpoint=released("model")) == 275


@pytest.fixture(params=["one thread", "threads", "class", "executor"])
def resumed(request):
    """Gives an iterator over the boards of size 8, from where the last one was left."""
    is_native = "thread" in request.param
    search = backtrail.queens(8) if is_native else backtrail.search(Queens(8))
    with ThreadPoolExecutor(2) as pool:
        options = {
            "threads": 1 if request.param == "one thread" else 3,
            "executor": pool if request.param == "executor" else None,
        }
        yield list(search), lambda: search.solutions(checkpoint="saved", **options)


def test_the_solution_in_hand_comes_again(resumed):
    (boards, solutions), done = resumed, []

    def take(until, error):
        for board in solutions():
            if len(done) == until:
                raise error
            done.append(board)

    for until, error in [(0, KeyboardInterrupt), (1, KeyboardInterrupt), (40, OSError)]:
        with pytest.raises(error):
            take(until, error)
    with pytest.raises(KeyboardInterrupt), closing(solutions()) as open_ones:
        next(open_ones)
        raise KeyboardInterrupt
    for board in solutions():
        if len(done) == 91:
            break
        done.append(board)
    assert done + list(solutions()) == boards


def test_a_finished_iteration_says_so(resumed):
    boards, solutions = resumed
    assert list(solutions()) == boards
    with pytest.raises(ValueError, match="finished iteration, which gave 92"):
        list(solutions())


@pytest.mark.parametrize("method", ["is_valid", "is_solution", "choices", "solution"])
def test_ctrl_c_inside_the_search_neither_loses_nor_repeats_a_solution(method):
    calls, done = itertools.count(1), []
    period = {"is_valid": 1500, "solution": 7}.get(method, 301)

    def interrupted(self, *arguments):
        if next(calls) % period == 0:
            raise KeyboardInterrupt
        return getattr(Queens, method)(self, *arguments)

    problem = type("Interrupted", (Queens,), {method: interrupted})(8)
    for _ in range(1000):
        with suppress(KeyboardInterrupt):
            for board in backtrail.search(problem, name="8").solutions(checkpoint="saved"):
                done.append(board)
            break
    assert done == list(backtrail.search(Queens(8)))


@pytest.mark.skipif(os.name != "posix", reason="it forks")
def test_a_forked_worker_does_not_keep_the_lock_of_its_dead_parent():
    script = """
import concurrent.futures, multiprocessing, os, signal, backtrail, problems
def die(progress):
    print(*(child.pid for child in multiprocessing.active_children()), flush=True)
    os.kill(os.getpid(), signal.SIGKILL)
pool = concurrent.futures.ProcessPoolExecutor(2, multiprocessing.get_context("fork"))
backtrail.search(problems.SlowQueens(7)).count(executor=pool, checkpoint="saved", progress=die)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        workers = list(map(int, parent.stdout.readline().split()))
    try:
        assert workers and parent.returncode == -signal.SIGKILL
        assert backtrail.search(SlowQueens(7)).count(checkpoint="saved") == 40
    finally:
        for worker in workers:
            os.kill(worker, signal.SIGKILL)


def test_a_checkpoint_serves_one_search_at_a_time():
    with closing(backtrail.queens(8).solutions(checkpoint="saved")) as solutions:
        next(solutions)
        with pytest.raises(ValueError, match="in use"):
            next(backtrail.queens(8).solutions(checkpoint="saved"))
