"""How a course plugs into nbgrader: `configure` names our classes in nbgrader's own settings."""

import os
import shutil
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

from traitlets.config import Config

import helpers
from coursegrader.model.faults import report_storage_faults
from coursegrader.model.site import site_config

_PLUGINS = "coursegrader.gradebook.plugins"


def configure(c: Config, root: Path) -> None:
    _import_from(root)
    report_storage_faults()
    c.CourseDirectory.root = str(root)
    c.GenerateAssignment.exporter_class = f"{_PLUGINS}.release.GuardedRelease"
    c.GenerateSolution.exporter_class = f"{_PLUGINS}.solution.WorkedSolutions"
    c.ExchangeFactory.collect = f"{_PLUGINS}.collect.CheckedCollect"
    c.ExchangeFactory.release_feedback = f"{_PLUGINS}.feedback.ReleaseCurrentFeedback"
    c.Autograde.exporter_class = f"{_PLUGINS}.autograde.ConfinedAutograde"
    c.AssignLatePenalties.plugin_class = f"{_PLUGINS}.late.LatePenalty"
    c.GenerateFeedback.exporter_class = f"{_PLUGINS}.feedback.DiagnosticFeedback"
    c.ExportApp.plugin_class = f"{_PLUGINS}.export.StatusExport"
    c.HTMLExporter.filters = {"highlight_code": "coursegrader.gradebook.formgrader.colouring.highlight"}
    if "root" not in site_config(root).Exchange:
        _use_own_exchange(c, root)
    # nbgrader starts `alembic` by name when it makes a gradebook.
    if shutil.which("alembic") is None:
        os.environ["PATH"] = os.pathsep.join([os.environ.get("PATH", ""), sysconfig.get_path("scripts")])


def _use_own_exchange(c: Config, root: Path) -> None:
    for folder in ("exchange", "assignments"):
        with suppress(OSError):  # Commands that only read must work in a read-only folder.
            (root / folder).mkdir(exist_ok=True)
    c.Exchange.root = str(root / "exchange")
    c.Exchange.cache = str(root / "exchange" / ".cache")
    c.Exchange.assignment_dir = str(root / "assignments")


def _import_from(root: Path) -> None:
    """Let this process, and the kernels that it starts, import the class folder's own modules."""
    helpers.use_folder(root)
    if str(root) not in sys.path:
        sys.path.append(str(root))
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(root)]))
