"""Loading the libraries that notebooks will use, while leaving nothing that a notebook could notice."""

import importlib
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import matplotlib

import helpers
from coursegrader.run.shell import Shell
from coursegrader.run.terms import Terms
from helpers.checks.arguments import pack_argument
from helpers.checks.attempt import Call

_REHEARSAL = """
import matplotlib.pyplot as plt
def half(number):
    '''A function, with a docstring.'''
    return [number / 2, number % 2]
figure, axes = plt.subplots(layout="constrained")
labels = axes.set(title="0123456789 abcdefghijklmnopqrstuvwxyz", xlabel="$x^2$")
"""


class PreloadError(Exception):
    pass


def load(terms: Terms) -> Shell:
    helpers.use_folder(Path(terms.course))
    sys.path += terms.import_path
    _offer_nest_asyncio()
    shell = Shell.start()
    settings = dict(matplotlib.rcParams)
    try:
        exec(terms.preload, {})
    except Exception as error:
        raise PreloadError(f"Course.preload in nbgrader_config.py failed with {error!r}.") from error
    if terms.limits.fork:
        _import_ahead(terms)
        call: Call = {"arguments": {"number": pack_argument(1.0)}}
        shell.rehearse(_REHEARSAL, "half", [call, {**call, "plot": True}])
    dict.update(matplotlib.rcParams, settings)
    return shell


def _offer_nest_asyncio() -> None:
    """Jupyter's kernel long brought this package with it, and now brings its successor."""
    if not find_spec("nest_asyncio") and find_spec("nest_asyncio2"):
        sys.modules["nest_asyncio"] = importlib.import_module("nest_asyncio2")


def _import_ahead(terms: Terms) -> None:
    before = set(sys.modules)
    for module, names in terms.imports.items():
        with suppress(Exception, SystemExit):  # It may be a file of the assignment's own.
            __import__(module, fromlist=names)
    # The course's own modules are imported again by each notebook, since they may look at the folder that it is in.
    for name in set(sys.modules) - before:
        if str(getattr(sys.modules[name], "__file__", "")).startswith(terms.course):
            package, _, attribute = name.rpartition(".")
            del sys.modules[name]
            if package in sys.modules:
                vars(sys.modules[package]).pop(attribute, None)


def unload(names: list[str]) -> None:
    """Forget these modules, so that files of the same names beside the notebook are imported instead."""
    unwanted = set(names) - sys.stdlib_module_names
    for name in list(sys.modules):
        if name.partition(".")[0] in unwanted:
            del sys.modules[name]
