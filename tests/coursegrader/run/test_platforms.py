"""The runner on other systems, as far as this one can stand in for them, and its proof of itself."""

import os
import signal
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest

from coursegrader.gradebook.opening import open_course
from coursegrader.grading.batch import grade_class
from coursegrader.model.errors import CourseError
from coursegrader.model.settings import Grading
from coursegrader.run import pool as pool_module
from coursegrader.run import readable
from coursegrader.run.confine import check_support
from coursegrader.run.limits import Reason
from coursegrader.run.pool import Pool
from coursegrader.run.probe import prove
from coursegrader.run.session import Session
from coursegrader.run.terms import OnError
from tests.classroom import CAN_CONFINE, needs_confinement

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="grading does not run on Windows")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="this is about Linux")

EARLY_LANDLOCK = """
import os, sys
import landlockpy._syscall
landlockpy._syscall.abi_version = lambda: int(sys.argv[1])
from coursegrader.run.linux import Landlock
Landlock(["shared.txt"], allow_processes=True).enter("scratch")
for name in ("shared.txt", "private.txt"):
    for flags in (os.O_RDONLY, os.O_WRONLY, os.O_RDWR, os.O_ACCMODE):
        try: os.open(name, flags | os.O_TRUNC)
        except PermissionError: pass
    try: os.truncate(name, 0)
    except PermissionError: pass
open("scratch/own.txt", "w").write(open("shared.txt").read())
"""


def configured(root, *lines):
    config = [
        "c = get_config()",
        f"c.CourseDirectory.root = {str(root)!r}",
        f"c.Grading.confine = {CAN_CONFINE}",
        *lines,
    ]
    (root / "nbgrader_config.py").write_text("\n".join(config), "utf-8")
    return open_course(root)


def started(root, *lines, **settings):
    return closing(Pool(configured(root, *lines), "hw", Grading(confine=CAN_CONFINE, **settings)))


def printed(session, source):
    ran, stops = session.run(source, OnError.FAIL_TEST)
    assert ran.finished and not stops, ran.outputs
    return "".join(output.get("text", "") for output in ran.outputs).strip()


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    with started(tmp_path_factory.mktemp("course")) as pool:
        yield pool


@pytest.fixture(scope="module")
def unforked(tmp_path_factory):
    with started(tmp_path_factory.mktemp("course"), fork=False, seconds=1, memory_mb=100) as pool:
        yield pool


def test_without_forking_the_parent_loads_no_library_and_the_proof_passes(unforked, tmp_path):
    prove(unforked, tmp_path)
    if sys.platform == "linux":
        assert not [region for region in psutil.Process(unforked.parent.pid).memory_maps() if "numpy" in region.path]


def test_without_forking_limits_hold_with_no_status_or_address_limit(unforked, monkeypatch):
    monkeypatch.setattr("psutil.Process.status", lambda process: "running")
    hoard = "hoard = [b'x' * 10**7 for _ in range(30)]"
    with closing(Session(unforked, {}, [], list)) as session:
        assert printed(session, "import resource as r\nprint(r.getrlimit(r.RLIMIT_AS)[0] == r.RLIM_INFINITY)") == "True"
        _, stops = session.run(f"import time\ntime.sleep(1000)\n{hoard}\nlast = 1", OnError.GO_ON)
        assert stops == [Reason.TIME, Reason.MEMORY]
        assert printed(session, "print(last)") == "1"


def test_a_process_that_the_system_kills_is_told_from_one_that_crashes(pool):
    with closing(Session(pool, {}, [], list)) as session:
        assert session.run("import os\nos._exit(1)", OnError.GO_ON)[1] == [Reason.CRASH]
        assert not session.was_killed
        os.kill(session.sandbox.pid, signal.SIGKILL)
        session.run("pass", OnError.GO_ON)
        assert session.was_killed


def test_processes_that_a_notebook_starts_give_way_to_the_grader(pool):
    with closing(Session(pool, {}, [], list)) as session:
        child = printed(session, "import subprocess\nprint(subprocess.Popen(['sleep', '600']).pid)")
        assert os.getpriority(os.PRIO_PROCESS, int(child)) == 19


def test_n_jobs_works_confined(pool):
    pytest.importorskip("joblib")
    work = """import joblib, numpy, os
def job(values): return os.getpid(), values.sum()
pids, sums = zip(*joblib.Parallel(n_jobs=2)(joblib.delayed(job)(numpy.ones(10**6)) for _ in range(4)))
print(os.getpid() in pids, sum(sums), joblib.cpu_count() > 0)"""
    with closing(Session(pool, {}, [], list)) as session:
        assert printed(session, work) == "False 4000000.0 True"


@needs_confinement
def test_a_hole_in_confinement_is_found_before_anything_is_graded(tmp_path, monkeypatch):
    monkeypatch.setattr(pool_module, "readable_paths", lambda *_: [*readable.readable_paths([], []), tmp_path])
    with started(tmp_path) as pool, pytest.raises(CourseError, match=r"could read a private file.*Nothing was graded"):
        prove(pool, tmp_path)


@needs_confinement
@on_linux
@pytest.mark.parametrize("version", [1, 2])
def test_early_landlock_lets_no_file_be_truncated(tmp_path, version):
    (tmp_path / "scratch").mkdir()
    for name in ("shared.txt", "private.txt"):
        (tmp_path / name).write_text("whole", "utf-8")
    subprocess.run([sys.executable, "-c", EARLY_LANDLOCK, str(version)], cwd=tmp_path, check=True)
    assert [path.read_text("utf-8") for path in tmp_path.rglob("*.txt")] == ["whole"] * 3


def test_packages_linked_from_a_cache_are_readable_but_a_wheels_data_is_not(tmp_path, monkeypatch):
    cache, packages = tmp_path.resolve() / "cache", tmp_path / "site-packages"
    for name in ("pkg/__init__.py", "pkg-1.dist-info/METADATA"):
        for folder in (cache, packages):
            (folder / name).parent.mkdir(parents=True)
        (cache / name).touch()
        (packages / name).symlink_to(cache / name)
    (cache / "pkg-1.data").mkdir()
    monkeypatch.setattr("site.getsitepackages", lambda: [str(packages)])
    allowed = readable.readable_paths([], [cache / "pkg-1.data"])
    assert cache / "pkg" in allowed


def test_sharing_a_folder_that_holds_solutions_is_refused(tmp_path):
    with pytest.raises(CourseError, match="which student code may read"):
        readable.readable_paths([tmp_path], [tmp_path / "source"])


def test_a_listed_package_that_is_missing_is_named_with_its_remedy(tmp_path):
    with pytest.raises(CourseError, match='uv pip install "only-at-home>=1"`'):
        started(tmp_path, "c.Course.packages = ['numpy', 'only-at-home>=1', 'absent; python_version < \"3\"']")


def test_on_a_full_temporary_disk_nothing_is_graded_and_the_remedy_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda folder: SimpleNamespace(free=0))
    with pytest.raises(CourseError, match=r"after 0 of 1 .* No space left.*TMPDIR"):
        grade_class(configured(tmp_path), "hw", ["synthetic"], force=True)


def test_with_nothing_due_no_process_is_started(tmp_path, monkeypatch):
    monkeypatch.setattr("coursegrader.grading.batch.find_due", lambda *_: [])
    monkeypatch.delattr("coursegrader.grading.batch.Pool")
    assert grade_class(configured(tmp_path), "hw", ["synthetic"]).skipped == 1


def test_a_broken_preload_is_named(tmp_path):
    with started(tmp_path, "c.Course.preload = '1 / 0'") as pool, pytest.raises(CourseError, match=r"Course\.preload"):
        prove(pool, tmp_path)


def test_on_windows_grading_points_to_wsl(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(CourseError, match="WSL"):
        check_support(confine=False)
