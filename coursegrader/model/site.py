"""Loading nbgrader's settings: the site's, the user's and the course's."""

import traceback
from pathlib import Path

from jupyter_core.paths import jupyter_config_path
from traitlets.config import Config, JSONFileConfigLoader, PyFileConfigLoader

from coursegrader.model.errors import CourseError

_LOADERS = {"nbgrader_config.py": PyFileConfigLoader, "nbgrader_config.json": JSONFileConfigLoader}


def _config_in(folder: Path) -> Config:
    config = Config()
    for name, loader in _LOADERS.items():
        if (folder / name).is_file():
            try:
                config.merge(loader(name, str(folder)).load_config())
            except CourseError:
                raise
            except Exception as error:
                raise CourseError(_unloadable(folder / name, error)) from error
    return config


def _unloadable(path: Path, error: Exception) -> str:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if Path(frame.filename) == path]
    where = f" at line {lines[-1]}" if lines else ""
    return f"The settings in {path} stop{where} with {type(error).__name__}: {error}"


def site_config(root: Path) -> Config:
    """What nbgrader loads before the settings of the course at `root`."""
    config = Config()
    for folder in map(Path, reversed(jupyter_config_path())):
        if folder.resolve() != root.resolve():
            config.merge(_config_in(folder))
    return config


def course_config(root: Path) -> Config:
    """The course's settings go on top of the user's and the site's."""
    config = site_config(root)
    config.merge(_config_in(root))
    return config
