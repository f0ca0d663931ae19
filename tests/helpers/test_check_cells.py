"""Test cells: how a check is recognised, and what it says in a student's own notebook."""

import json

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from helpers.checks.released import short_cell
from helpers.checks.tables import read_table

CASE = "c.visible(x=2).gives(4)"


@pytest.mark.parametrize(
    "source",
    [
        f'from helpers import checks\nc = checks.Check("f")\n{CASE}\nc.run()',
        f'import helpers.checks as h\nc = h.Check("f")\n{CASE}\nh.Check.run(c);  # Done.',
        f'from helpers.checks import Check as C\nc = C("f")\n{CASE}\ngo = c.run\ngo()',
        f'%%time\nc = __import__("helpers.checks").checks.Check("f")\n{CASE}\nc.run()',
        f'c = Check("f")\n{CASE}\nc.run()',
    ],
)
def test_a_check_is_recognised_however_it_is_imported_and_run(source):
    assert read_table(source).name == "f"


@pytest.mark.parametrize(
    "source", ["assert f(2) == 4  # helpers.checks", "model = Model()\nmodel.run()", "not python!"]
)
def test_an_ordinary_test_is_not_a_check(source):
    assert read_table(source) is None


@pytest.mark.parametrize("ending", ["", "c.run()\nc.run()", "open('absent.csv')\nc.run()"])
def test_a_broken_check_is_not_taken_for_an_ordinary_test(ending):
    with pytest.raises((ValueError, OSError)):
        read_table(f'from helpers import checks\nc = checks.Check("f")\n{ending}')


@pytest.fixture
def notebook(tmp_path, monkeypatch):
    """Runs cells beside a file of checks, and returns what the last one showed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NBGRADER_EXECUTION", raising=False)
    (tmp_path / "x.txt").write_text("2")
    source = 'from helpers.checks import Check\ngaps = int(open("x.txt").read())\nc = Check("f")\n'
    (tmp_path / "set.checks.json").write_text(json.dumps({"f": source + "c.visible(x=gaps).gives(4)\nc.run()"}))
    shell = InteractiveShell(config=Config({"HistoryManager": {"enabled": False}}))
    monkeypatch.setattr(InteractiveShell, "_instance", shell)

    def run(*cells):
        for cell in cells:
            with capture_output() as shown:
                shell.run_cell(cell, store_history=True)
        return shown.outputs[0].data["text/plain"]

    run.names = shell.user_ns
    yield run
    shell.restore_sys_module_state()


CHECK, RIGHT = short_cell("set", "f"), "def f(x):\n    return x * x"


def test_a_released_check_is_short_and_leaves_the_students_names_alone(notebook):
    assert len(CHECK.splitlines()) <= 3
    assert notebook(RIGHT, "gaps = 'mine'\nimport os\nos.chdir('..')", CHECK).startswith("✓")
    assert notebook.names["gaps"] == "mine"
    assert not {"c", "Check", "run_check"} & set(notebook.names)


def test_a_missing_file_of_checks_is_named(notebook, tmp_path):
    (tmp_path / "set.checks.json").unlink()
    assert "needs the file `set.checks.json`" in notebook(RIGHT, CHECK)


def test_a_cell_that_holds_only_a_letter_is_not_called_unattempted(notebook):
    question = 'from helpers.checks import Question\nQuestion("q").run()'
    assert "not attempted" in notebook("def q():\n    raise NotImplementedError()", question)
    assert 'return "c"' in notebook('"c"', question)


@pytest.mark.parametrize("earlier", ["", RIGHT, "def f(x):\n    raise NotImplementedError()"])
def test_a_broken_cell_is_not_judged_by_its_older_version(notebook, earlier):
    assert "syntax error at line 2" in notebook(earlier, "def f(x):\n    return (x * x", CHECK)
    assert notebook(RIGHT, CHECK).startswith("✓")
    assert "stopped with an error" in notebook(f"import absent_module\n{RIGHT}", CHECK)
    assert notebook(f"%%time\n{RIGHT}", CHECK).startswith("✓")
