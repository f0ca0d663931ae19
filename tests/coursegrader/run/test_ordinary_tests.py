"""An instructor's own assignment, with plain assertions, runs as it does under stock nbgrader."""

import json
import math

import pytest
from traitlets.config import Config

from coursegrader.model.settings import Grading
from tests.coursegrader.run.plain_course import answer, given, graded, hand_in, plain_course

DOUBLE = "def double(x):\n    return 2 * x"
SECRET = "987654"
TESTS = {
    "own_helpers": "import helpers\nassert double(helpers.THREE) == 6",
    "course_module": "import units\nassert double(units.dozen()) == 24",
    "shell": "!echo hello\nwords = !echo a b\nassert double(words) == ['a b', 'a b']",
    "recorded_warning": (
        "import warnings\nwith warnings.catch_warnings(record=True) as seen:\n    warnings.warn(double('a'))\n"
        "assert len(seen) == 1"
    ),
    "printed_warning": "import warnings\nwarnings.warn(double('b'))",
    "harmless_stderr": "import sys\nprint(double('harmless'), file=sys.stderr)",
    "after_the_stub": "assert finished",
}
NOTEBOOKS = {
    "first": [
        answer("double", DOUBLE, "finished = True"),
        *(graded(name, source) for name, source in TESTS.items()),
        graded("literal", "assert double(1) == 2, 'Double one.'"),
        graded("computed", "\nassert double(2) == 4, f'Got {double(2)}.'", f"assert double({SECRET}), 'Hidden words.'"),
        graded("hidden", "pass", f"assert double({SECRET}) == 2 * {SECRET}, 'Hidden words.'"),
        given("save", "open('result.txt', 'w').write(str(double(4)))"),
    ],
    "second": [
        graded("earlier_file", "assert open('result.txt').read() == '8'"),
        given("load", "%run first.ipynb"),
        graded("sibling", "assert double(5) == 10"),
    ],
}
FILES = {
    "source/hw/helpers.py": "THREE = 3",
    "units.py": "def dozen():\n    return int(open('../../tables/dozen.txt').read())",
    "tables/dozen.txt": "12",
}
SETTINGS = [
    "c.Course.code = ['units.py']",
    "c.Course.data = ['tables']",
    "c.IgnorePattern.enabled = True",
    "c.IgnorePattern.pattern = 'harmless'",
]
SPY = """
def double(x):
    import linecache
    cells = [entry[2] for name, entry in linecache.cache.items() if name.startswith("<ipython")]
    return " ".join(line for lines in cells for line in lines if "98" + "76" in line)
"""
FORGER = f"""{DOUBLE}
for name in ("first.grading.json", "timestamp.txt", ".regrade", "second.ipynb"):
    open(name, "w").write("forged")
"""


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = plain_course(tmp_path_factory.mktemp("plain"), NOTEBOOKS, FILES, SETTINGS)
    hand_in(room, "right", double=f"{DOUBLE}\nfinished = True")
    hand_in(room, "homely", double=f"import only_at_home\nonly_at_home.start()\n{DOUBLE}\nfinished = True")
    hand_in(room, "dependent", double="from only_at_home import double")
    hand_in(room, "blank")
    hand_in(room, "wrong", double="def double(x):\n    return 3 * x")
    hand_in(room, "spy", double=SPY)
    hand_in(room, "forger", double=FORGER)
    room.run("nbgrader", "autograde", "hw")
    return room


def record(room, student):
    return json.loads((room.root / "autograded" / student / "hw/first.grading.json").read_bytes())


@pytest.mark.parametrize("student", ["right", "homely"])
def test_right_work_passes_every_test(room, student):
    assert [name for name, points in room.points(student, "hw").items() if points != 1] == []
    assert record(room, student)["holds"] == []


def test_a_blank_earns_nothing_and_holds_nothing(room):
    assert (room.total("blank", "hw"), record(room, "blank")["holds"]) == (0, [])


def test_work_that_needs_a_missing_package_is_held(room):
    assert "only_at_home" in record(room, "dependent")["holds"][0]


def test_a_failed_test_shows_what_its_visible_assertion_said(room):
    verdicts = record(room, "wrong")["verdicts"]
    assert verdicts["literal"]["message"] == "This test failed at `assert double(1) == 2`. Double one."
    assert verdicts["computed"]["message"] == "This test failed at `assert double(2) == 4`. Got 6."
    assert verdicts["hidden"]["message"] == "This test did not pass its hidden part."


def test_code_cannot_carry_a_hidden_test_into_its_feedback(room):
    assert f"Got assert double({SECRET})" in (room.root / "autograded/spy/hw/first.ipynb").read_text("utf-8")
    assert SECRET not in json.dumps(record(room, "spy")["verdicts"])


def test_written_files_are_kept_but_never_in_place_of_gradings_own(room):
    folder = room.root / "autograded/forger/hw"
    assert (folder / "result.txt").read_text("utf-8") == "8"
    assert [path.name for path in folder.iterdir() if path.read_bytes() == b"forged"] == []


@pytest.mark.parametrize(
    ("settings", "seconds"),
    [
        ({}, 30),
        ({"Execute": {"timeout": 300}}, 300),
        ({"ExecutePreprocessor": {"timeout": 90}}, 90),
        ({"Execute": {"timeout": None}}, math.inf),
        ({"Execute": {"timeout": -1}}, math.inf),
        ({"Execute": {"timeout": 300}, "Grading": {"seconds": 5}}, 5),
    ],
)
def test_nbgraders_timeout_is_the_default_limit(settings, seconds):
    assert Grading(config=Config(settings)).seconds == seconds
