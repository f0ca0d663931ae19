"""A one-exercise notebook, tabulated and judged as an author and the grader would."""

import json
from pathlib import Path

from nbformat import v4

from coursegrader.authoring.exercises import Exercise
from coursegrader.authoring.tabulate import tabulated
from coursegrader.run.attempts import read_attempt
from helpers.checks.attempt import attempt
from helpers.checks.code import define
from helpers.checks.tables import read_table

IMPORTS = (
    "import matplotlib.pyplot as plt\nimport numpy as np\nimport pandas as pd\nfrom scipy import optimize, stats\n"
)


def function(name, arguments, body):
    return f"def {name}({arguments}):\n    " + body.replace("\n", "\n    ")


def table_of(solution, test, **mistakes):
    source = f"{IMPORTS}from helpers.checks import Check, NewAxes\n{test}\ncheck.run()"
    table = read_table(source)
    answers = {name: define(IMPORTS + code, {})[table.name] for name, code in mistakes.items()}
    cells = [v4.new_code_cell(text) for text in (source, solution, IMPORTS)]
    return read_table(tabulated(Exercise(table, cells[0], cells[1], cells[2:], Path(), answers)))


def judged(table, answer, pictures=False):
    """The attempt crosses as JSON, as it does between processes."""
    calls = [{**call, "picture": call.get("picture") and pictures} for call in table.calls()]
    tried = attempt(define(answer, define(IMPORTS, {})), table.name, json.loads(json.dumps(calls)))
    return table.judge(read_attempt(json.loads(json.dumps(tried.pack()))))
