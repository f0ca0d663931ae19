"""Running an installed command in a fork that has the libraries loaded, which saves two seconds each time."""

import atexit
import multiprocessing
import os
import sys
import tempfile
import time
from importlib import metadata
from pathlib import Path

_LIBRARIES = ["nbgrader.apps.nbgraderapp", "sqlalchemy.dialects.sqlite", "pandas", "scipy.stats", "matplotlib.pyplot"]


def run_forked(program, arguments, cwd, env, seconds=500):
    """The exit status and all that was printed."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_LIBRARIES)
    with tempfile.NamedTemporaryFile() as output:
        process = context.Process(target=_become, args=(program, arguments, cwd, env, output.name))
        process.start()
        process.join(seconds)
        process.kill()
        return process.exitcode, Path(output.name).read_text("utf-8")


def _become(program, arguments, cwd, env, output):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    time.tzset()
    tempfile.tempdir = None
    descriptor = os.open(output, os.O_WRONLY | os.O_APPEND)
    os.dup2(descriptor, 1)
    os.dup2(descriptor, 2)
    sys.argv = [program, *arguments]
    (entry_point,) = set(metadata.entry_points(group="console_scripts", name=program))
    try:
        sys.exit(entry_point.load()())
    finally:
        atexit._run_exitfuncs()
