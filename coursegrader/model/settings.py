"""The settings that the grader adds to `nbgrader_config.py`."""

import math
import os
import sys

from traitlets import Bool, Float, Integer, List, Unicode, default
from traitlets.config import Configurable


class Grading(Configurable):
    confine = Bool(True, help="Confine student code. If False, it can do all that you can.").tag(config=True)
    fork = Bool(sys.platform == "linux", help="Load libraries once, and fork for each notebook.").tag(config=True)
    workers = Integer(0, min=0, help="Submissions run at once; 0 means two more than the cores.").tag(config=True)
    seconds = Float(min=0.1, help="Time that one cell, or one exercise's cases, may use.").tag(config=True)
    memory_mb = Integer(2048, min=16, help="Memory beyond that of the loaded libraries.").tag(config=True)
    files_mb = Integer(100, min=1, help="Size of the files that a notebook may write.").tag(config=True)
    files = Integer(2000, min=1, help="Files that a submission may hold, and may write.").tag(config=True)
    output_mb = Integer(50, min=1, help="Text that one cell or exercise may print.").tag(config=True)
    processes = Integer(min=0, help="Further processes that student code may start.").tag(config=True)
    submission_mb = Integer(50, min=1, help="Size of all the files in one submission.").tag(config=True)

    @default("seconds")
    def _nbgraders_timeout(self) -> float:
        timeout = self.config.Execute.get("timeout", self.config.ExecutePreprocessor.get("timeout", 30))
        if timeout in (None, "None") or float(timeout) <= 0:
            return math.inf
        return float(timeout)

    @default("processes")
    def _room_for_pools(self) -> int:
        """A pool has a worker for each core unless it is told otherwise."""
        return 64 * math.ceil((os.cpu_count() or 1) / 32)


class Deadlines(Configurable):
    timezone = Unicode("", help="An IANA name such as America/Chicago; empty for this computer's.").tag(config=True)


class Course(Configurable):
    title = Unicode("", help="The heading of the handout's README; empty for the course id.").tag(config=True)
    start_page = Unicode("", help="The file that JupyterLab opens on.").tag(config=True)
    lessons = List(Unicode(), ["notebooks"], help="Files and folders that students get as they are.").tag(config=True)
    code = List(Unicode(), ["helpers"], help="Modules and packages that notebooks import.").tag(config=True)
    data = List(Unicode(), ["data"], help="Folders of data that notebooks read.").tag(config=True)
    packages = List(Unicode(), help="Further libraries that students use, such as 'seaborn>=0.13'.").tag(config=True)
    preload = Unicode("", help="Python code that is run once before grading, to load libraries.").tag(config=True)
    drafts = List(Unicode(), help="Assignments that no handout includes.").tag(config=True)
