"""Make a class folder and, beside it, an unpacked handout in which every exercise is answered."""

import json
import shutil
import sys
from pathlib import Path

from coursegrader.authoring.synthetic import WRITTEN, SyntheticClass
from coursegrader.gradebook.opening import open_course
from coursegrader.release.handout import write_handout
from coursegrader.release.new_course import create_course

scratch = Path(sys.argv[1])
create_course(scratch / "class")
write_handout(open_course(scratch / "class"), scratch / "students.zip", [])
shutil.unpack_archive(scratch / "students.zip", scratch)
(handout,) = scratch.glob("students-*")
for path in handout.glob("release/*/*.ipynb"):
    solutions = SyntheticClass(scratch / "class", path.parent.name).solutions()
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        flags = cell["metadata"].get("nbgrader", {})
        if flags.get("solution"):
            cell["source"] = solutions.get(flags["grade_id"], WRITTEN if cell["cell_type"] == "markdown" else "pass")
    path.write_text(json.dumps(notebook), "utf-8")
handout.rename(scratch / "mes cours été")
