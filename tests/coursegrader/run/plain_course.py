"""An instructor's own nbgrader course, with no checks and no `helpers` folder. Its students are synthetic."""

import nbformat
from nbformat import v4

from tests.classroom import CAN_CONFINE, Classroom

CONFIG = f"""from pathlib import Path
from coursegrader.plugins import configure
c = get_config()
configure(c, Path(__file__).resolve().parent)
c.CourseDirectory.course_id = "inference"
c.Grading.confine = {CAN_CONFINE}
"""


def tracked(name, source, **flags):
    cell = v4.new_code_cell(source)
    cell.metadata.nbgrader = {"grade": False, "solution": False, "locked": False, "grade_id": name, "schema_version": 3}
    cell.metadata.nbgrader |= flags
    return cell


def answer(name, solution, after=""):
    return tracked(name, f"### BEGIN SOLUTION\n{solution}\n### END SOLUTION\n{after}", solution=True)


def given(name, source):
    return tracked(name, source, locked=True)


def graded(name, visible, hidden=""):
    if hidden:
        visible += f"\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"
    return tracked(name, visible, grade=True, locked=True, points=1)


def plain_course(root, notebooks, files=None, settings=()):
    """A course whose assignment `hw` has these notebooks. `files` are placed from the course's root."""
    (root / "source/hw").mkdir(parents=True)
    (root / "nbgrader_config.py").write_text(CONFIG, "utf-8")
    for name, text in (files or {}).items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text, "utf-8")
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    for name, cells in notebooks.items():
        nbformat.write(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), root / f"source/hw/{name}.ipynb")
    room = Classroom.at(root)
    room.configure(*settings)
    room.run("nbgrader", "generate_assignment", "hw")
    return room


def hand_in(room, student, **answers):
    folder = room.root / "submitted" / student / "hw"
    folder.mkdir(parents=True)
    for path in (room.root / "release/hw").glob("*.ipynb"):
        notebook = nbformat.read(path, 4)
        for cell in notebook.cells:
            cell.source = answers.get(cell.metadata.get("nbgrader", {}).get("grade_id"), cell.source)
        nbformat.write(notebook, folder / path.name)
    return folder
