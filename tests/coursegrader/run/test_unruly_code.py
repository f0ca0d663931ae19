"""Unruly code costs its own exercise, says why, and costs nothing in a scratch cell."""

import textwrap

import psutil
import pytest

from tests.classroom import Classroom, needs_confinement, notebook, with_cell

pytestmark = needs_confinement

UNRULY = {
    "loop": ("while True: pass", "more than 0.8 seconds"),
    "stubborn": (
        "import signal\nfor s in (2, 14, 15, 24): signal.signal(s, signal.SIG_IGN)\n"
        "while True:\n    try:\n        while True: pass\n    except BaseException: pass",
        "more than 0.8 seconds",
    ),
    "sleep": ("import time\ntime.sleep(1000)", "more than 0.8 seconds"),
    "crash": ("import ctypes\nctypes.string_at(0)", "crashed"),
    "hard-exit": ("import os\nos._exit(0)", "ended Python"),
    "exit": ("exit()", "not exit"),
    "interrupt": ("raise KeyboardInterrupt", "ended Python"),
    "input": ("input('n?')", "input()"),
    "memory": ("global hoard\nhoard = []\nwhile True: hoard.append(bytearray(10**7))", "MB of memory"),
    "processes": (
        "import subprocess\nfor _ in range(30): subprocess.Popen(['sleep', '600'])\nimport os\nos.wait()",
        "more than 8 processes",
    ),
    "left-running": (
        "import os\nfor _ in range(9): os.posix_spawnp('sleep', ['sleep', '600'], os.environ)",
        "more than 8 processes",
    ),
    "orphan": ("import os, time\nos.system('setsid sleep 600 &')\ntime.sleep(1000)", "more than 0.8 seconds"),
    "big-file": ("f = open('big', 'wb')\nwhile True: f.write(bytes(10**6))", "wrote more than"),
    "many-files": ("for k in range(10**9): open(f'f{k}', 'w').close()", "wrote more than"),
    "self-kill": ("import os, time\nos.kill(os.getpid(), 9)\ntime.sleep(1000)", "ended Python"),
    "deep-folders": ("import os\nfor _ in range(1500): os.mkdir('a'); os.chdir('a')\nwhile True: pass", "wrote more"),
    "output": ("while True: print('x' * 1000)", "printed more than"),
}


def as_answer(code):
    return "def exponential_mle(waits):\n" + textwrap.indent(code, "    ") + "\n    return 1 / np.mean(waits)"


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    limits = ["seconds = 0.8", "memory_mb = 200", "files_mb = 20", "files = 200", "output_mb = 5", "processes = 8"]
    room = Classroom(tmp_path_factory.mktemp("unruly"), *(f"c.Grading.{limit}" for limit in limits))
    leaning = notebook(exponential_mle="def exponential_mle(waits): return one / np.mean(waits)")
    for name, (code, _) in UNRULY.items():
        room.submit(f"answer-{name}", notebook(exponential_mle=as_answer(code)))
        room.submit(f"scratch-{name}", with_cell(leaning, f"one = 2\n{code}\none -= 1"))
    slow_figure = "import matplotlib.pyplot as plt, time\nplt.figure().draw = lambda renderer: time.sleep(1000)"
    room.submit("artist", with_cell(leaning, f"{slow_figure}\none = 1"))
    room.submit("dawdler", with_cell(leaning, "import time\n" + "one = time.sleep(0.4) or 1\n" * 4))
    room.submit("chatty", notebook(exponential_mle=as_answer("print('x' * 200_000); np.log(0)")))
    room.submit(
        "vandal", with_cell(notebook(), "np.sum = stats.gamma = None\nopen('left.txt', 'w').close()", "hand_in")
    )
    room.submit("victim", with_cell(notebook(), "import os\nif os.listdir('.'): np.sum = None"))
    dice = "np.random.default_rng().random() + np.random.rand() + __import__('random').random() + hash('a') % 97"
    room.submit("gambler", notebook(exponential_mle=f"def exponential_mle(waits): return waits[0] + {dice}"))
    room.scratch = tmp_path_factory.mktemp("scratch")
    room.run("nbgrader", "autograde", "ps3", env={"TMPDIR": str(room.scratch)})
    return room


@pytest.mark.parametrize("name", UNRULY)
def test_in_an_answer_it_costs_that_exercise_alone(room, name):
    assert (room.total(f"answer-{name}"), room.record(f"answer-{name}")["holds"]) == (90 - 6, [])
    assert UNRULY[name][1] in room.record(f"answer-{name}")["verdicts"]["exponential_mle_test"]["message"]


@pytest.mark.parametrize("name", UNRULY)
def test_in_a_scratch_cell_it_costs_nothing(room, name):
    assert room.total(f"scratch-{name}") == 90


def test_a_stopped_figure_takes_no_statement_with_it(room):
    assert (room.total("artist"), len(room.record("artist")["stops"])) == (90, 1)


def test_each_statement_has_the_whole_time(room):
    assert (room.total("dawdler"), room.record("dawdler")["stops"]) == (90, [])


def test_prints_and_warnings_cost_nothing_and_no_submission_affects_another(room):
    assert [room.total(student) for student in ("chatty", "vandal", "victim")] == [90, 90, 90]


def test_grading_twice_gives_the_same_result_even_with_unseeded_randomness(room):
    first = room.record("gambler")
    room.run("nbgrader", "autograde", "ps3", "--student", "gambler", "--force")
    assert room.record("gambler")["verdicts"] == first["verdicts"]
    assert first["verdicts"]["exponential_mle_test"]["cause"] == "unrecognised"


def test_no_process_or_scratch_file_outlives_the_run(room):
    assert not list(room.scratch.iterdir())
    assert not [p for p in psutil.process_iter(["cwd"]) if str(room.scratch) in (p.info["cwd"] or "")]


def test_waiting_for_a_busy_machine_is_not_counted(tmp_path):
    room = Classroom(tmp_path, "c.Grading.seconds = 1", "c.Grading.workers = 8")
    work = "import time\nstart = time.process_time()\nwhile len(waits) == 3 and time.process_time() - start < 0.5: pass"
    for k in range(8):
        room.submit(f"s{k}", notebook(exponential_mle=as_answer(work)))
    one_core = psutil.Process().cpu_affinity()[:1]
    room.run("nbgrader", "autograde", "ps3", preexec_fn=lambda: psutil.Process().cpu_affinity(one_core))
    assert [room.total(f"s{k}") for k in range(8)] == [90] * 8
