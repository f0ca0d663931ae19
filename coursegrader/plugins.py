"""How a course plugs into nbgrader: `configure` names our classes in nbgrader's own settings."""

import os
import sys
from pathlib import Path

from traitlets.config import Config

import helpers

_PLUGINS = "coursegrader.gradebook.plugins"


def configure(c: Config, root: Path) -> None:
    _import_from(root)
    c.CourseDirectory.root = str(root)
    c.GenerateAssignment.exporter_class = f"{_PLUGINS}.release.GuardedRelease"
    c.ExchangeFactory.collect = f"{_PLUGINS}.collect.CollectWithoutFollowingLinks"
    c.Autograde.exporter_class = f"{_PLUGINS}.autograde.ConfinedAutograde"
    c.AssignLatePenalties.plugin_class = f"{_PLUGINS}.late.LatePenalty"
    c.GenerateFeedback.exporter_class = f"{_PLUGINS}.feedback.DiagnosticFeedback"
    c.ExportApp.plugin_class = f"{_PLUGINS}.export.StatusExport"
    for folder in ("exchange", "assignments"):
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
