"""What passes in a real kernel passes in grading, over seeded mixtures of answers, habits and damage."""

import json
import random

import pytest
from jupyter_client.manager import start_new_kernel

from tests.classroom import Classroom, new_cell, position, synthetic
from tests.course_files import ROOT
from tests.coursegrader.repair.damage import DAMAGES, damaged
from tests.coursegrader.run.habits import LINES, STUDENTS_FILES, WRAPPINGS

SEEDS = range(24)
SLOW_AND_IDLE = ("figures.", "hand_in(")
SCORES = """
from helpers.checks.tables import read_table
print(__import__("json").dumps({{name: read_table(test).try_in(globals()).score for name, test in {tests!r}.items()}}))
"""


def with_habits(answers, rng):
    written, scratch = dict(answers), {}
    for name in rng.sample(sorted(answers), 4):
        lines = LINES[rng.choice(sorted(LINES))]
        place = rng.choice(["above", "own cell", "wrapped", "both"])
        if place == "own cell":
            scratch[name] = lines
        if place in ("above", "both"):
            written[name] = f"{lines}\n{written[name]}"
        if place == "wrapped" or (place == "both" and "await" not in lines):
            written[name] = rng.choice(WRAPPINGS)(written[name])
    return written, scratch


def generated(seed):
    """A tidy notebook, and the same answers as someone might really hand them in."""
    rng = random.Random(seed)
    answers = synthetic().partly_right(rng, 0.8)
    written, scratch = with_habits(answers, rng)
    damages = rng.sample(DAMAGES, seed % 3)
    handed = damaged(synthetic().notebook(written), synthetic().notebook({}), [], rng)
    for name, lines in scratch.items():
        handed["cells"].insert(position(handed, name), new_cell(lines) | {"role": "answer"})
    for damage in damages:
        damage(handed["cells"], rng)
    return synthetic().notebook(answers), handed


def full_tests():
    cells = json.loads((ROOT / "source/ps3/ps3.ipynb").read_bytes())["cells"]
    flagged = [(cell["metadata"]["nbgrader"], "".join(cell["source"])) for cell in cells]
    return {flags["grade_id"]: source for flags, source in flagged if flags["grade"] and not flags["solution"]}


@pytest.fixture(scope="module")
def in_jupyter(tmp_path_factory):
    """Each notebook's scores on all cases, after Run All in a kernel that has the student's files."""
    home = tmp_path_factory.mktemp("student")
    for name, text in STUDENTS_FILES.items():
        (home / name).parent.mkdir(exist_ok=True)
        (home / name).write_text(text, "utf-8")
    manager, kernel = start_new_kernel(startup_timeout=300, cwd=str(home))

    def run(source):
        messages = []
        kernel.execute_interactive(source, output_hook=messages.append, stop_on_error=False, timeout=300)
        return "".join(message["content"].get("text", "") for message in messages)

    scores = {}
    try:
        for seed in SEEDS:
            run("%reset -f")
            for cell in generated(seed)[1]["cells"]:
                if cell["cell_type"] == "code" and not any(call in cell["source"] for call in SLOW_AND_IDLE):
                    run(cell["source"])
            scores[seed] = json.loads(run(SCORES.format(tests=full_tests())).splitlines()[-1])
    finally:
        kernel.stop_channels()
        manager.shutdown_kernel(now=True)
    return scores


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("class"))
    for seed in SEEDS:
        tidy, handed = generated(seed)
        room.submit(f"tidy{seed}", tidy)
        room.submit(f"real{seed}", handed)
    room.run("nbgrader", "autograde", "ps3")
    return room


@pytest.mark.parametrize("seed", SEEDS)
def test_grading_gives_no_less_than_jupyter_and_no_more_than_the_answers_deserve(room, in_jupyter, seed):
    graded, deserved = room.points(f"real{seed}"), room.points(f"tidy{seed}")
    for name, score in in_jupyter[seed].items():
        assert score <= graded[name] <= deserved[name], name


def test_most_of_the_work_passes_in_jupyter(in_jupyter):
    assert sum(sum(scores.values()) for scores in in_jupyter.values()) > 55 * len(SEEDS)
