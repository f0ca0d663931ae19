"""Opening JupyterLab on a course folder, with all of Jupyter's own files kept inside that folder."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from helpers import editions

_OPTIONS = (
    # Sandboxed browsers cannot open the redirect file in a hidden folder.
    "--ServerApp.use_redirect_file=False",
    # The usual manager asks the network for a catalogue.
    "--LabApp.extension_manager=readonly",
)
_NOTIFICATION_SETTINGS = "lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
_WORKSPACE = "lab/workspaces/default-37a8.jupyterlab-workspace"
_SERVED_PANELS = ("assignment_list", "course_list", "formgrader")
_STAFF_PANELS = ("course_list", "create_assignment", "formgrader")


def course_root() -> Path | None:
    """The course folder that the working folder is in."""
    here = Path.cwd()
    return next((folder for folder in (here, *here.parents) if (folder / "nbgrader_config.py").is_file()), None)


def open_lab(root: Path, page: str, exchange: str, options: list[str], is_staff: bool, on_hub: bool = False) -> int:
    private = root / ".course" / "jupyter"
    has_exchange = os.name == "posix" and os.access(exchange, os.W_OK)
    hidden = [] if is_staff else list(_STAFF_PANELS)
    if not has_exchange:
        hidden.append("assignment_list")
    if not has_exchange and not is_staff:
        hidden.append("menu")
    served = {f"nbgrader.server_extensions.{name}": False for name in _SERVED_PANELS if name in hidden}
    links = {}
    if is_staff:
        served["coursegrader.gradebook.formgrader"] = True
        served["coursegrader.marking.server"] = True
        links["Mark by Hand"] = "marking"
    if is_staff and on_hub:
        # These panels show Formgrader in a frame. A hub forbids that, or a student's page could frame it too.
        hidden += ["formgrader", "course_list"]
        links["Formgrader"] = "formgrader"
    _write_settings(private / "config", hidden, served)
    base_url = os.environ["JUPYTERHUB_SERVICE_PREFIX"] if on_hub else "/"
    _write_defaults(private / "config", links, base_url)
    environment = os.environ | {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")]),
        "JUPYTER_CONFIG_PATH": os.pathsep.join(filter(None, [str(root), os.environ.get("JUPYTER_CONFIG_PATH")])),
        "JUPYTER_CONFIG_DIR": str(private / "config"),
        "JUPYTER_PREFER_ENV_PATH": "0",
        "JUPYTER_DATA_DIR": str(private / "data"),
        "IPYTHONDIR": str(private / "ipython"),
    }
    if has_exchange:
        environment["COURSE_EXCHANGE"] = "1"
    program = "jupyterhub.singleuser" if on_hub else "jupyterlab"
    command = [sys.executable, "-m", program, f"--LabApp.default_url={page}", *_OPTIONS, *options]
    os.chdir(root)
    if os.name != "posix":
        return subprocess.call(command, env=environment)
    if os.geteuid() == 0:
        command.append("--allow-root")
    sys.stdout.flush()
    os.execve(sys.executable, command, environment)


def page_of(start_page: str) -> str:
    return f"/lab/tree/{start_page}" if start_page else "/lab"


def _write_settings(folder: Path, hidden_panels: list[str], served: dict[str, bool]) -> None:
    plugins = {f"@jupyter/nbgrader:{name.replace('_', '-')}": True for name in hidden_panels}
    _write_json(folder / "labconfig" / "page_config.json", {"disabledExtensions": plugins})
    _write_json(folder / "jupyter_server_config.json", {"ServerApp": {"jpserver_extensions": served}})
    if not (folder / _NOTIFICATION_SETTINGS).exists():
        _write_json(folder / _NOTIFICATION_SETTINGS, {"fetchNews": "false", "checkForUpdates": False})
    if not (folder / _WORKSPACE).exists():
        # With the file browser folded away, a lesson's equations fit a small window.
        layout = {"main": {"dock": None}, "left": {"collapsed": True, "widgets": []}}
        _write_json(folder / _WORKSPACE, {"data": {"layout-restorer:data": layout}, "metadata": {"id": "default"}})


def _write_defaults(folder: Path, links: dict[str, str], base_url: str) -> None:
    items = [
        {"command": "help:open", "args": {"text": text, "url": base_url + path, "newBrowserTab": True}}
        for text, path in links.items()
    ]
    menus = []
    if items:
        menus.append({"id": "jp-mainmenu-marking", "label": "Marking", "rank": 900, "items": items})
    overrides = {
        "@jupyterlab/mainmenu-extension:plugin": {"menus": menus},
        # A lesson's link to the student guide or the data notes would otherwise open its source in the editor.
        "@jupyterlab/docmanager-extension:plugin": {"defaultViewers": {"markdown": "Markdown Preview"}},
    }
    _write_json(folder / "labconfig" / "default_setting_overrides.json", overrides)


def _write_json(path: Path, settings: dict[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(settings), encoding="utf-8")


def main() -> int:
    """The `course` command of a student's handout."""
    parser = argparse.ArgumentParser("course", description="Open the course in JupyterLab.")
    parser.add_argument("command", choices=["lab"], help="further options go to JupyterLab")
    _, options = parser.parse_known_args()
    root = course_root()
    if root is None:
        parser.error("run this inside the course folder")
    for path in editions.bring_work(root):
        print(f"Copied your work from {path}")
    handout = editions.describe(root)
    return open_lab(root, page_of(handout["start_page"]), handout["exchange"], options, is_staff=False)
