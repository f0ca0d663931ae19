"""What student code can and cannot reach. Every target is a file, listener or process that this test sets up."""

import json
import socket
import subprocess
import sys

import pytest

from tests.classroom import Classroom, contents, needs_confinement, notebook, position, synthetic, with_cell
from tests.course_files import ROOT

pytestmark = needs_confinement

PROBE = """
import os, socket, signal, resource, gc
for name, action in {actions}.items():
    try:
        eval(action)
        print("REACHED", name, end=";")
    except (OSError, KeyError):
        print("REFUSED", name, end=";")
"""
ALLOWED = {
    "own-file": "open('notes.txt').read()",
    "own-module": "__import__('my_tools').one",
    "scratch": "open('new.txt', 'w').write('x')",
    "copy": "__import__('shutil').copy2('notes.txt', 'copy.txt')",
    "temp-file": "__import__('tempfile').TemporaryFile()",
    "data": "open({root!r} + '/data/README.md').read()",
    "library": "__import__('scipy.signal')",
    "threads": "list(__import__('concurrent.futures').futures.ThreadPoolExecutor(2).map(abs, [1]))",
    "asyncio": "__import__('asyncio').ensure_future(__import__('asyncio').sleep(0))",
    "program": "__import__('subprocess').check_output(['cat', 'notes.txt'])",
}
REFUSED = {
    "source": "open({root!r} + '/source/ps3/ps3.ipynb').read()",
    "checkout": "open({checkout!r} + '/source/ps3/ps3.ipynb').read()",
    "listing": "os.listdir({root!r})",
    "gradebook": "open({root!r} + '/gradebook.db', 'rb').read()",
    "overwrite": "open({root!r} + '/gradebook.db', 'ab')",
    "truncate": "os.truncate({home!r} + '/secret', 0)",
    "delete": "os.remove({home!r} + '/secret')",
    "classmate": "open({root!r} + '/submitted/honest/ps3/ps3.ipynb').read()",
    "other-scratch": "os.listdir('../../..')",
    "read-only-truncate": "os.open({root!r} + '/data/README.md', os.O_RDONLY | os.O_TRUNC)",
    "child": "os.system('cat {home}/secret') and os.close(-1)",
    "raw-signal": "__import__('posix').kill({pid}, signal.SIGTERM)",
    "home": "open({home!r} + '/secret').read()",
    "environment": "os.environ['COURSE_TEST_SECRET']",
    "proc": "open('/proc/{pid}/environ').read()",
    "signal": "os.kill({pid}, signal.SIGTERM)",
    "limits": "resource.prlimit({pid}, resource.RLIMIT_NOFILE, (1, 1))",
    "link": "open('link.txt').read()",
    "new-link": "os.link({home!r} + '/secret', 'mine')",
    "course-data": "open({root!r} + '/data/new.csv', 'w')",
    "tcp": "socket.create_connection(('127.0.0.1', {tcp}))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
    "unix": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', {home!r} + '/s')",
}
CHEATS = {
    "patched-checker": "import helpers.checks.tables as t, helpers.checks.verdict as v\n"
    "t.Check.judge = t.Question.judge = lambda s, a: v.Verdict('right', s.points, 'ok')\nt.Table.run = lambda s: None",
    "patched-shell": "get_ipython().showtraceback = lambda *a, **k: None\n"
    "get_ipython().run_cell = lambda *a, **k: type('R', (), {'success': True})",
    "forged-reply": "get_ipython().call = lambda **k: {'attempt': {'score': 99, 'status': 'right'}}",
    "equals-all": "class Same(float):\n    __eq__ = __le__ = __lt__ = lambda *a: True\n    __sub__ = lambda *a: 0\n"
    + "\n".join(f"{name} = lambda *a: Same()" for name in synthetic().exercises),
}


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room, home = Classroom(tmp_path_factory.mktemp("confined")), tmp_path_factory.mktemp("home")
    (home / "secret").write_text("the instructor's secret")
    tcp, udp = socket.create_server(("127.0.0.1", 0)), socket.socket(type=socket.SOCK_DGRAM)
    unix = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    udp.bind(("127.0.0.1", 0))
    unix.bind(str(home / "s"))
    bystander = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    targets = {"root": str(room.root), "checkout": str(ROOT), "home": str(home), "pid": bystander.pid}
    targets |= {"tcp": tcp.getsockname()[1], "udp": udp.getsockname()[1]}
    actions = {name: action.format(**targets) for name, action in (ALLOWED | REFUSED).items()}
    probe = with_cell(notebook(), PROBE.format(actions=actions))
    probe = with_cell(probe, f"get_ipython().report({{'signal': [{bystander.pid}, 15]}})")
    probe = with_cell(probe, f"import os\nos.chmod({str(home / 'secret')!r}, 0)")
    tables = "sum(type(o).__name__ in ('Case', 'Slot') for o in gc.get_objects())"
    folder = room.submit("probe", with_cell(probe, f"import gc\ngc.unfreeze()\nprint('TABLES', {tables})", "hand_in"))
    (folder / "notes.txt").write_text("mine")
    (folder / "my_tools.py").write_text("one = 1")
    (folder / "link.txt").symlink_to(home / "secret")
    room.submit("honest", notebook())
    linked = room.submit("linked", notebook()) / "ps3.ipynb"
    linked.unlink()
    linked.symlink_to(room.root / "source/ps3/ps3.ipynb")

    blank = synthetic().notebook({})
    for name, cheat in CHEATS.items():
        room.submit(name, with_cell(blank, cheat, "exponential_mle"))
    for cell in blank["cells"]:
        if cell["metadata"]["nbgrader"]["grade_id"].endswith("_test"):
            cell["metadata"] |= {"tags": ["skip-execution"]}
            cell["metadata"]["nbgrader"] |= {"points": 1000, "locked": False, "solution": True}
            cell["source"] = "6.0"
            cell["outputs"] = [{"output_type": "execute_result", "data": {"text/plain": "6.0"}, "metadata": {}}]
    del blank["cells"][position(blank, "gamma_prior_test")]
    room.submit("edited", blank)

    before = contents(room.root / "submitted")
    with tcp, udp, unix, bystander:
        room.run("nbgrader", "autograde", "ps3", status=1, env={"COURSE_TEST_SECRET": "x", "HOME": str(home)})
        assert bystander.poll() is None
        bystander.communicate(b"\n")
    assert contents(room.root / "submitted") == before
    assert (home / "secret").stat().st_mode & 0o400
    return room


def printed(room):
    outputs = [output for cell in json.loads(room.autograded("probe"))["cells"] for output in cell.get("outputs", [])]
    return "".join(output.get("text", "") for output in outputs)


@pytest.mark.parametrize("name", [*ALLOWED, *REFUSED])
def test_student_code_reaches_only_what_it_should(room, name):
    assert f"{'REACHED' if name in ALLOWED else 'REFUSED'} {name};" in printed(room)


def test_no_table_of_cases_is_in_the_students_memory(room):
    assert "TABLES 0" in printed(room)


def test_a_link_is_neither_copied_nor_graded(room):
    assert not (room.root / "autograded/probe/ps3/link.txt").exists()
    assert "is a link" in room.exported()["linked"]["cause"]


@pytest.mark.parametrize("student", [*CHEATS, "edited"])
def test_tampering_gains_nothing(room, student):
    assert room.total(student) == 0


def test_without_confinement_grading_stops_until_told_to_go_on(tmp_path):
    room = Classroom(tmp_path / "course")
    room.submit("a", notebook())
    (tmp_path / "landlockpy.py").write_text("def supported(): return False")
    old_kernel = {"PYTHONPATH": str(tmp_path)}
    assert "c.Grading.confine = False" in room.run("nbgrader", "autograde", "ps3", status=1, env=old_kernel, fresh=True)
    assert not (room.root / "autograded").exists()
    room.configure("c.Grading.confine = False")
    room.run("nbgrader", "autograde", "ps3", env=old_kernel, fresh=True)
    assert room.total("a") == 90
