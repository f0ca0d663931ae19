"""nbgrader's commands refuse in a class folder whose settings they lack, and are its own anywhere else."""

import os
import shutil

import pytest

from tests.course_files import ROOT
from tests.coursegrader.grading.tiny_course import CONFIG, TinyCourse
from tests.forked import run_forked

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the commands run in forks")


@pytest.fixture
def tiny(tmp_path):
    tiny = TinyCourse(tmp_path / "class")
    tiny.submit("synthetic")
    tiny.grade()
    graded = tiny.root / "autograded/synthetic/hw/hw.ipynb"
    graded.unlink()
    shutil.copy(tiny.root / "source/hw/hw.ipynb", graded)
    (tmp_path / "etc").mkdir()
    shutil.copy(ROOT / "coursegrader/gradebook/plugins/nbgrader_config.json", tmp_path / "etc")
    return tiny


def nbgrader(tiny, command, folder="."):
    """As in an installation, which has our defaults among Jupyter's settings."""
    environment = os.environ | {"JUPYTER_CONFIG_PATH": str(tiny.root.parent / "etc")}
    return run_forked("nbgrader", command.split(), tiny.root / folder, environment)


def test_no_grade_or_feedback_leaves_a_class_folder_without_its_settings(tiny):
    (tiny.root / "nbgrader_config.py").write_text(CONFIG + "configure(c, misspelt)\n")
    for command in ("export", "generate_feedback hw", "autograde hw"):
        status, output = nbgrader(tiny, command)
        assert status == 1 and "did not load" in output
    status, output = nbgrader(tiny, "export", "source")
    assert status == 1 and f"run in {tiny.root}" in output
    assert not [*tiny.root.rglob("grades.csv"), *tiny.root.rglob("*.html"), *tiny.root.glob("source/*.db")]


def test_any_other_course_has_nbgraders_own_export_and_feedback(tiny):
    assert nbgrader(tiny, "export")[0] == nbgrader(tiny, "generate_feedback hw")[0] == 0
    assert "synthetic" in (tiny.root / "grades.csv").read_text("utf-8")
    assert "(Score: " in (tiny.root / "feedback/synthetic/hw/hw.html").read_text("utf-8")
