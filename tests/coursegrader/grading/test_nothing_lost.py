"""After an interruption each student is wholly graded or visibly not, and the next run finishes."""

import resource
import shutil
import signal
import sqlite3
import time
from contextlib import closing

import psutil
import pytest

from coursegrader.model.stored import write_whole
from tests.classroom import Classroom, notebook, synthetic
from tests.coursegrader.grading.tiny_course import TinyCourse

STUDENTS = [f"s{k:02}" for k in range(16)]


@pytest.fixture(scope="module")
def resubmitted(tmp_path_factory):
    """A class that was graded blank and marked, and has since put all its answers right."""
    room = Classroom(tmp_path_factory.mktemp("course"))
    for student in STUDENTS:
        room.submit(student, synthetic().notebook({"interpretation": "It drifts."}))
    room.run("nbgrader", "autograde", "ps3")
    room.mark("s00", 5)
    room.mark("s15", 5)
    for student in STUDENTS:
        room.submit(student, notebook(interpretation="It drifts."))
    return room


@pytest.fixture
def room(resubmitted, tmp_path):
    return Classroom.at(shutil.copytree(resubmitted.root, tmp_path / "course"))


def assert_whole_or_absent_then_finished(room):
    for student, row in room.exported().items():
        assert (row["status"], row["score"]) == ("ungraded", "") or room.total(student) == 90
    room.run("nbgrader", "autograde", "ps3")
    scores = {student: row["score"] for student, row in room.exported().items()}
    assert scores == dict.fromkeys(STUDENTS, "90.0") | {"s00": "95.0", "s15": "95.0"}
    with closing(sqlite3.connect(room.root / "gradebook.db")) as database:
        assert database.execute("pragma integrity_check").fetchone() == ("ok",)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_after_ctrl_c_or_a_kill(room, how):
    (room.root / "autograded/s01/ps3/ps3.grading.json").unlink()
    grader = room.start(
        "nbgrader", "autograde", "ps3", "--force", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    while not (room.root / "autograded/s01/ps3/ps3.grading.json").exists():
        assert grader.poll() is None
        time.sleep(0.005)
    children = psutil.Process(grader.pid).children(recursive=True)
    grader.send_signal(how)
    assert "Traceback" not in grader.communicate(timeout=60)[0]
    assert grader.returncode != 0
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in psutil.wait_procs(children, timeout=3)[1])
    assert_whole_or_absent_then_finished(room)


def test_after_the_disk_fills(room):
    def no_room_in_the_gradebook():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, resource.RLIM_INFINITY))

    output = room.run("nbgrader", "autograde", "ps3", "--force", status=1, preexec_fn=no_room_in_the_gradebook)
    assert "run the command again" in output
    assert_whole_or_absent_then_finished(room)


def test_two_runs_at_once_take_turns(room):
    runs = [room.start("nbgrader", "autograde", "ps3", "--force") for _ in range(2)]
    outputs = [run.communicate(timeout=200)[0] for run in runs]
    assert all("16 graded" in output for output in outputs)
    assert any("Waiting for another run" in output for output in outputs)
    assert_whole_or_absent_then_finished(room)


@pytest.mark.parametrize("command", ["nbgrader db student add zed", "course deadline hw 2027-02-24"])
def test_with_no_room_to_write_a_command_says_one_sentence(tmp_path, command):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, resource.RLIM_INFINITY))

    tiny = TinyCourse(tmp_path)
    tiny.submit("ada")
    tiny.grade()
    room = Classroom.at(tmp_path)
    room.configure("from coursegrader.plugins import configure", "configure(c, Path(__file__).parent)")
    output = room.run(*command.split(), status=1, preexec_fn=no_room, env={"PYTHONDONTWRITEBYTECODE": "1"})
    (sentence,) = [line for line in output.splitlines() if "INFO" not in line]
    assert sentence.endswith("put that right and run the command again.")


def test_a_file_with_the_longest_name_can_be_written(tmp_path):
    write_whole(tmp_path / ("n" * 255), b"whole")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"whole"]
