"""nbgrader's settings outside the course folder: the site's, and the user's."""

from pathlib import Path

from jupyter_core.paths import jupyter_config_path
from traitlets.config import Config, JSONFileConfigLoader, PyFileConfigLoader

_LOADERS = {"nbgrader_config.py": PyFileConfigLoader, "nbgrader_config.json": JSONFileConfigLoader}


def config_in(folder: Path) -> Config:
    config = Config()
    for name, loader in _LOADERS.items():
        if (folder / name).is_file():
            config.merge(loader(name, str(folder)).load_config())
    return config


def site_config(root: Path) -> Config:
    """What nbgrader loads before the settings of the course at `root`."""
    config = Config()
    for folder in map(Path, reversed(jupyter_config_path())):
        if folder.resolve() != root.resolve():
            config.merge(config_in(folder))
    return config
