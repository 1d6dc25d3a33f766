"""Ctrl-C, and exit while a call runs."""

import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import hoptable
import numpy as np
import pytest

pytestmark = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")

# With so many leaps, one search across a large board takes many seconds.
LEAPER = "[" + ",".join(f"({row},{col})" for row in range(1, 17) for col in range(1, 17)) + "]"
ACROSS = [(0, 0), (2999, 2999)]


@pytest.fixture(scope="module")
def level():
    """A wall too thick to leap, with a gap at the bottom."""
    walls = np.zeros((3000, 3000), bool)
    walls[:-20, 1500:1520] = True
    return hoptable.Map(walls, diagonal=2)


@contextmanager
def interrupted(meanwhile=lambda: None):
    """Expects Ctrl-C. It comes with the second signal, which only a call that looks for them sees."""
    signals = count(1)

    def handler(*_):
        if next(signals) == 2:
            raise KeyboardInterrupt
        meanwhile()
        signal.setitimer(signal.ITIMER_REAL, 0.05)

    previous, start = signal.signal(signal.SIGALRM, handler), time.monotonic()
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        with pytest.raises(KeyboardInterrupt):
            yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert time.monotonic() - start < 30, "the work went on"


def run(program, folder):
    command = [sys.executable, "-W", "ignore", "-c", program]
    return subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True)


def assert_ends_cleanly(process):
    try:
        assert (process.communicate(timeout=120)[1], process.returncode) == ("", 0)
    finally:
        process.kill()


@pytest.mark.parametrize(
    "job",
    [
        lambda path: hoptable.generate(path, ["knight", "camel", "zebra"], 5000),
        lambda path: hoptable.bake(path, "knight", 700),
        lambda path: hoptable.bake(path, "king", hoptable.Map(500, diagonal="sqrt2")),
        lambda path: hoptable.bake(path, "nightrider", 90, threads=1),
    ],
    ids=["generate", "labels", "costs", "dense"],
)
def test_ctrl_c_stops_writing_and_leaves_the_old_file(tmp_path, job):
    file = tmp_path / "level.hop"
    file.write_text("old")
    with interrupted():
        job(file)
    assert file.read_text() == "old"
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize(
    "name", ["distance", "path", "next_step", "distances", "next_steps", "matrix"]
)
def test_ctrl_c_stops_one_long_search(level, name):
    with interrupted():
        getattr(hoptable, name)(*ACROSS, LEAPER, level)
    assert hoptable.distance((0, 0), (1, 2), LEAPER, level) == 1


def test_ctrl_c_stops_a_field():
    with interrupted():
        hoptable.field((0, 0), LEAPER, hoptable.Map(3000, diagonal=2))


def test_ctrl_c_stops_a_count():
    with interrupted():
        hoptable.count((0, 0), (2999, 2999), "wazir", 3000, work_limit=10**15)


def test_ctrl_c_stops_many_short_searches():
    with interrupted():
        hoptable.distances("a1", np.broadcast_to([0, 7], (10**8, 2)), blocked="d4")


def test_ctrl_c_stops_many_lookups():
    with interrupted():
        hoptable.distances("a1", np.broadcast_to([0, 7], (5 * 10**8, 2)))


def test_a_signal_handler_may_ask_a_query(level):
    answers = []
    with interrupted(lambda: answers.append(hoptable.distance((0, 0), (1, 1), "king", level))):
        hoptable.distance(*ACROSS, LEAPER, level)
    assert answers == [2]


IMPORTED_BY_A_THREAD = """
import threading
thread = threading.Thread(target=lambda: __import__("hoptable"))
thread.start()
thread.join()
import test_interrupts
test_interrupts.test_ctrl_c_stops_a_field()
"""
FORKED_BY_A_THREAD = """
import multiprocessing, threading
from test_interrupts import test_ctrl_c_stops_a_field
child = multiprocessing.get_context("fork").Process(target=test_ctrl_c_stops_a_field)
thread = threading.Thread(target=child.start)
thread.start()
thread.join()
child.join()
assert child.exitcode == 0
"""


@pytest.mark.parametrize(
    "program", [IMPORTED_BY_A_THREAD, FORKED_BY_A_THREAD], ids=["import", "fork"]
)
def test_ctrl_c_finds_the_main_thread(program):
    assert_ends_cleanly(run(program, Path(__file__).parent))


# A sleep among C's exit handlers keeps the process alive after Python has ended, for longer than a
# call goes between looks for signals. Without it, a thread that attaches crashes one run in forty.
EXIT_DURING_CALLS = f"""
import ctypes, threading, time
import hoptable, numpy as np

libc = ctypes.CDLL(None)
libc.__cxa_atexit(libc.usleep, ctypes.c_void_p(150_000), None)
many, level = np.broadcast_to([0, 7], (10**8, 2)), hoptable.Map(3000, diagonal=2)
for call, *arguments in [
    (hoptable.distances, "a1", many, "knight", 8, "d4"),
    (hoptable.matrix, (0, 0), [(0, 2999), (2999, 1)], "{LEAPER}", level),
    (hoptable.bake, "level.hop", "nightrider", 90),
]:
    threading.Thread(target=call, args=arguments, daemon=True).start()
time.sleep(0.1)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs __cxa_atexit")
def test_python_exits_cleanly_while_daemon_threads_work(tmp_path):
    for _ in range(8):
        assert_ends_cleanly(run(EXIT_DURING_CALLS, tmp_path))


def test_a_map_stops_baking_and_goes_on():
    board = hoptable.Map(300)
    with interrupted():
        board.bake("knight")
    assert not board.mend()
    assert hoptable.distance((0, 0), (1, 2), "knight", board) == 1
