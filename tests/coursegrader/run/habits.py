"""Everyday habits that work on a student's computer. `STUDENTS_FILES` are there, and are not handed in."""

import textwrap

STUDENTS_FILES = {
    "survey.csv": "a,b\n1,2\n",
    "mine.py": "favourite = 7\n",
    "only_at_home/__init__.py": "def set_theme(): pass\ndef mean(values): return sum(values) / len(values)\n",
}

# Lines that may stand above an answer, in its cell or in one of their own.
LINES = {
    "missing-package": "import only_at_home as home\nhome.set_theme()\nimport math",
    "missing-among-others": "import only_at_home, math",
    "missing-file": "import pandas as pd\nsurvey = pd.read_csv('survey.csv')\nsurvey.head()",
    "run-script": "%run mine.py\nprint(favourite)",
    "matplotlib-magic": "%matplotlib inline\n%config InlineBackend.figure_format = 'png'",
    "autosave": "%autosave 60",
    "history": "print(In[1][:5], len(In[-1]))",
    "sqlite": (
        "import sqlite3\ndb = sqlite3.connect('notes.db')\ndb.execute('create table if not exists t (x)')\n"
        "db.execute('insert into t values (1)')\ndb.commit()\ndb.close()"
    ),
    "task": "import asyncio\ntask = asyncio.create_task(asyncio.sleep(0))",
    "await": "import asyncio\nawait asyncio.sleep(0)",
    "shell": "!echo hello | cat\nlisting = !ls",
    "warning": "import warnings\nwarnings.warn('careful')",
    "help": "np.mean?",
    "thread": "import threading\nworker = threading.Thread(target=sum, args=(range(10**5),))\nworker.start()",
    "own-folder": "import os\nos.makedirs('out', exist_ok=True)\nnp.save('out/x.npy', np.ones(3))",
}


def timed(answer):
    return f"%%time\n{answer}"


def captured(answer):
    return f"%%capture\n{answer}"


def indented(answer):
    return textwrap.indent(answer, "    ")


def tried_out(answer):
    return f"{answer}\n\nprint('done')\n1 / 0"


WRAPPINGS = [timed, captured, indented, tried_out]
