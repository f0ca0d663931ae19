"""Synthetic students, whose notebooks are filled from an assignment's solutions and listed mistakes."""

import ast
import json
import random
import re
from pathlib import Path

from coursegrader.authoring.exercises import Exercise, answers_file, read_exercises
from coursegrader.model.notebooks import flags_of, text_of
from helpers.checks import Question
from helpers.checks.statements import binds

WRITTEN = "A synthetic answer. The interval narrows like $1/\\sqrt{n}$, but only if the model holds."
_SOLUTION_MARK = re.compile(r"^.*### (BEGIN|END) SOLUTION.*\n?", re.MULTILINE)


class SyntheticClass:
    def __init__(self, root: Path, assignment: str) -> None:
        self.assignment = assignment
        source = root / "source" / assignment / f"{assignment}.ipynb"
        self.released = (root / "release" / assignment / source.name).read_text("utf-8")
        self.exercises = {exercise.name: exercise for exercise in read_exercises(source)[1]}
        answers = answers_file(source)
        self.module = ast.parse(answers.read_text("utf-8") if answers.exists() else "")

    def solutions(self) -> dict[str, str]:
        return {name: _SOLUTION_MARK.sub("", found.solution_source).rstrip() for name, found in self.exercises.items()}

    def written(self) -> dict[str, str]:
        """A sentence for each written question."""
        cells = [cell for cell in json.loads(self.released)["cells"] if cell["cell_type"] == "markdown"]
        return {flags["grade_id"]: WRITTEN for flags in map(flags_of, cells) if flags.get("solution")}

    def listed_answer(self, exercise: str, member: str) -> str:
        """An answer cell that holds one function of the answers file, after the file's code that it needs."""
        group = next(line for line in self.module.body if isinstance(line, ast.ClassDef) and line.name == exercise)
        function = next(line for line in group.body if isinstance(line, ast.FunctionDef) and line.name == member)
        cell = ast.unparse(function).replace(f"def {member}(", f"def {exercise}(", 1)
        if self.exercises[exercise].is_variable:
            cell += f"\n{exercise} = {exercise}()"
        shared = [line for line in self.module.body if not isinstance(line, ast.ClassDef)]
        for line in reversed(shared):
            if any(re.search(rf"\b{name}\b", cell) for name in binds(line)):
                cell = f"{ast.unparse(line)}\n{cell}"
        return cell

    def wrong_answer(self, exercise: Exercise, rng: random.Random) -> str:
        """The earlier a mistake is listed, the commoner it is."""
        if isinstance(question := exercise.table, Question):
            option = rng.choice([option for option in question.options if option not in question.keys])
            return f'def {exercise.name}():\n    return "{option}"'
        names = list(exercise.mistakes)
        if not names:
            return "pass"
        return self.listed_answer(exercise.name, rng.choices(names, [2.0**-k for k in range(len(names))])[0])

    def partly_right(self, rng: random.Random, skill: float) -> dict[str, str]:
        answers = self.solutions()
        for name, exercise in self.exercises.items():
            if rng.random() > skill:
                answers[name] = self.wrong_answer(exercise, rng)
                if rng.random() < 0.2:
                    del answers[name]
        return answers

    def notebook(self, answers: dict[str, str]) -> dict:
        """The released notebook with these cells filled in."""
        notebook = json.loads(self.released)
        for cell in notebook["cells"]:
            name = flags_of(cell).get("grade_id", "")
            cell["source"] = answers.get(name, text_of(cell))
        return dict(notebook)

    def submit(self, root: Path, student: str, notebook: dict) -> Path:
        folder = root / "submitted" / student / self.assignment
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{self.assignment}.ipynb").write_text(json.dumps(notebook, indent=1), "utf-8")
        return folder
