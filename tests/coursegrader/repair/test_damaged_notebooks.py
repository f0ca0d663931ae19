import json
import os
import random
import re
import textwrap

import pytest

from tests.classroom import Classroom, new_cell, notebook, position, synthetic, with_cell
from tests.course_files import ROOT
from tests.coursegrader.repair.damage import DAMAGES, damaged

WRITTEN = "The daily rate drifts upwards over the month, so a single rate for all days understates the uncertainty."
RANDOM_STUDENTS = int(os.environ.get("RANDOM_STUDENTS", 80))
BLANK = synthetic().notebook({})


def half_done(rng):
    solutions = synthetic().solutions()
    done = {name: solutions[name] for name in rng.sample(sorted(solutions), rng.choice([0, 5, 8, 11]))}
    expected = {f"{name}_test": (name in done) * found.table.points for name, found in synthetic().exercises.items()}
    return synthetic().notebook(done | {"interpretation": WRITTEN}), expected | {"interpretation": None}


def random_student(seed):
    rng = random.Random(seed)
    handed, expected = half_done(rng)
    return damaged(handed, BLANK, rng.choices(DAMAGES, k=rng.randint(1, 8)), rng), expected


FINDER = (ROOT / "coursegrader/release/first_cell.py.template").read_text("utf-8").replace("$place", "'release/ps3'")


def as_colab_saves_it(handed):
    for cell in handed["cells"]:
        cell["metadata"]["id"] = cell.pop("id")
    handed["metadata"] |= {"colab": {"provenance": []}, "kernelspec": {"name": "python3", "display_name": "Python 3"}}
    return handed | {"nbformat_minor": 0}


def with_long_checks(handed):
    """As the first release has them."""
    for name, source in json.loads((ROOT / "release/ps3/ps3.checks.json").read_text("utf-8")).items():
        handed["cells"][position(handed, f"{name}_test")]["source"] = source.replace("parts=", "rtol=1e-3, parts=")
    return handed


def from_a_partial_handout(handed):
    handed = edited(handed, "title", lambda cell: {"source": re.sub(r"\[(.*?)\]\(.*?\)", r"\1", cell["source"])})
    handed["cells"].insert(2, new_cell(FINDER))
    return handed


def edited(handed, name, change):
    cell = handed["cells"][position(handed, name)]
    cell |= change(cell)
    return handed


def adding(text):
    return lambda cell: {"source": cell["source"].replace("optimize, ", "linalg, optimize, ") + text}


def with_mle(source):
    return {"ps3.ipynb": json.dumps(notebook(exponential_mle=source))}


def with_mle_above(source, old=None):
    handed = notebook(exponential_mle=old or BLANK["cells"][position(BLANK, "exponential_mle")]["source"])
    handed = edited(handed, "exponential_mle", lambda _: {"cell_type": "raw" if old else "code"})
    return {"ps3.ipynb": json.dumps(with_cell(handed, source))}


MLE = "def exponential_mle(waits):\n    return 1 / np.mean(waits)"
LEANING = notebook(exponential_mle="def exponential_mle(waits): return len(waits) / fsum(waits) * one")
STRAY_PROSE = {
    "below": with_cell(notebook(), "It drifts.", "interpretation", "markdown"),
    "above-the-figure": with_cell(notebook(), "It drifts.", "interpretation_prompt", "markdown"),
    "printed": with_cell(notebook(), "print('It drifts.')", "interpretation"),
    "at-the-end": with_cell(notebook(), "It drifts.", "hand_in"),
    "in-the-prompt": edited(notebook(), "interpretation_prompt", adding("\nIt drifts.")),
    "over-the-prompt": edited(notebook(), "figure_caption", lambda _: {"source": "It drifts."}),
    "in-the-figure": edited(notebook(), "figure", adding("\n# It drifts.")),
}
RIGHT = json.dumps(notebook())
MENDED = {
    "renamed": {"Problem Set 3 (1).ipynb": RIGHT},
    "nested": {"ps3/ps3.ipynb.txt": RIGHT},
    "beside-a-blank": {"ps3.ipynb": json.dumps(BLANK), "ps3-Copy1.ipynb": RIGHT},
    "beside-another-set": {"ps3.ipynb": json.dumps(notebook("ps2")), "Untitled.ipynb": RIGHT},
    "kernel": {"ps3.ipynb": RIGHT.replace('"name": "python3"', '"name": "conda-base-py"')},
    "edited-setup": {"ps3.ipynb": json.dumps(edited(LEANING, "setup", adding("\nfrom math import fsum\none = 1")))},
    "magics-above-the-stub": with_mle_above(f"stats.gamma?\n{MLE}\nif True:\n    %time 1"),
    "old-attempt-made-raw": with_mle_above(MLE, old="def exponential_mle(waits): return 0"),
}
UNDAMAGED = {
    "windows": {
        "ps3.ipynb": "\ufeff" + json.dumps(notebook(), indent=1).replace("\\n", "\\r\\n").replace("\n", "\r\n")
    },
    "notepad": {"ps3.ipynb": RIGHT.encode("utf-16")},
    "colab": {"ps3.ipynb": json.dumps(as_colab_saves_it(notebook()))},
    "scratch": {"ps3.ipynb": json.dumps(with_cell(with_cell(notebook(), "%time 1 / 0"), "Hm.", kind="markdown"))},
    "checks-import": {
        "ps3.ipynb": json.dumps(
            with_cell(notebook(exponential_mle="exponential_mle = lambda w: datasets and 1 / w.mean()"), "del datasets")
        )
    },
    "shell-escapes": with_mle(f"!ls\n%pip --version\nfiles = !ls\n{MLE}"),
    "only-on-their-computer": with_mle(f"import not_installed\nopen('C:/notes.txt')\n{MLE}"),
    "data-by-path": with_mle(f"one = len(open('../../data/README.md').read(1))\n{MLE} * one"),
    "with-a-backup": {"ps3.ipynb": RIGHT, "old.ipynb": RIGHT},
    "long-checks": {"ps3.ipynb": json.dumps(with_long_checks(notebook()))},
    "partial-handout": {"ps3.ipynb": json.dumps(from_a_partial_handout(notebook()))},
    "indented": with_mle(textwrap.indent(MLE, "    ")),
    "helper-below": {
        "ps3.ipynb": json.dumps(
            with_cell(notebook(exponential_mle="exponential_mle = lambda w: 1 / avg(w)"), "avg = np.mean", "figure")
        )
    },
}
UNREADABLE = {
    "cut short": {"ps3.ipynb": RIGHT[:5000]},
    "a PDF": {"ps3.pdf": "%PDF-1.7"},
    "is empty": {"ps3.ipynb": ""},
    "it is ps2": {"ps3.ipynb": json.dumps(notebook("ps2"))},
    "none of ps3's exercises": {"ps3.ipynb": json.dumps({"cells": []})},
    "no list of cells": {"ps3.ipynb": "[1]"},
    "over the limit": {"ps3.ipynb": RIGHT + " " * 2_000_000},
    "does not hold a time": {"ps3.ipynb": RIGHT, "timestamp.txt": "soon"},
}


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("damaged"), "c.Grading.submission_mb = 1")
    for student, files in (MENDED | UNDAMAGED | UNREADABLE).items():
        for name, content in files.items():
            path = room.root / "submitted" / student / "ps3" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
    for damage in DAMAGES:
        handed = damaged(notebook(interpretation=WRITTEN), BLANK, [damage], random.Random(2))
        room.submit(damage.__name__, handed)
    for seed in range(RANDOM_STUDENTS):
        room.submit(f"random-{seed}", random_student(seed)[0])
    for student, handed in STRAY_PROSE.items():
        room.submit(student, handed)
    room.output = room.run("nbgrader", "autograde", "ps3", status=1)
    room.rows = room.exported()
    return room


@pytest.mark.parametrize("student", [*MENDED, *(damage.__name__ for damage in DAMAGES)])
def test_damage_is_mended_and_recorded(room, student):
    assert room.total(student) == 90
    assert room.record(student)["repairs"]


@pytest.mark.parametrize("student", UNDAMAGED)
def test_no_repair_is_reported_where_nothing_is_damaged(room, student):
    assert (room.total(student), room.record(student)["repairs"]) == (90, [])


@pytest.mark.parametrize("seed", range(RANDOM_STUDENTS))
def test_after_random_edits_no_right_answer_loses_and_no_blank_gains(room, seed):
    assert room.points(f"random-{seed}") == random_student(seed)[1]


@pytest.mark.parametrize("student", STRAY_PROSE)
def test_a_written_answer_in_another_cell_goes_to_the_marker(room, student):
    assert room.points(student)["interpretation"] is None
    assert "It drifts." in room.record(student)["answers"]["interpretation"]


@pytest.mark.parametrize("cause", UNREADABLE)
def test_what_cannot_be_read_is_named_and_never_exports_as_zero(room, cause):
    assert (room.rows[cause]["status"], room.rows[cause]["score"]) == ("failed", "")
    assert cause in room.rows[cause]["cause"]
    assert room.rows[cause]["cause"] in room.output
