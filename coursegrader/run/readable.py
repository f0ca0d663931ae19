"""The files that confined code may read."""

import os
import site
import sys
import sysconfig
from pathlib import Path

import helpers
from coursegrader.model.errors import CourseError

_SYSTEM = """
    /bin /usr/bin /lib /lib64 /usr/lib /usr/lib64 /usr/libexec /usr/local/lib /usr/share/fonts /usr/share/zoneinfo
    /etc/fonts /etc/ld.so.cache /etc/localtime /etc/mime.types /dev/random /dev/urandom /dev/zero
"""
_LINUX = "/proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu /sys/fs/cgroup/cpu.max /sys/fs/cgroup/cpu"
_MACOS = """
    /System/Library /System/Cryptexes /System/Volumes/Preboot/Cryptexes /Library/Fonts /private/var/db/dyld
    /private/var/db/timezone /private/var/select /private/etc/apache2/mime.types
    /opt/homebrew/Cellar /usr/local/Cellar
"""


def readable_paths(shared: list[Path], private: list[Path]) -> list[Path]:
    """The system's and Python's libraries and the `shared` paths, none of which may hold a `private` one."""
    wanted = [*_SYSTEM.split(), *(_MACOS if sys.platform == "darwin" else _LINUX).split(), *_python()]
    for path in shared:
        wanted += [path, *_links_in(path)]
    readable = {Path(os.path.realpath(path)) for path in wanted if os.path.exists(path)}
    for path in private:
        resolved = path.resolve()
        if exposed := readable.intersection([resolved, *resolved.parents]):
            raise CourseError(f"{path} lies inside {min(exposed)}, which student code may read. Move it out.")
    return sorted(path for path in readable if readable.isdisjoint(path.parents))


def _python() -> list[str | Path]:
    """Not `sys.path`: an editable install puts a whole course on it."""
    folders = {sysconfig.get_path("purelib"), sysconfig.get_path("platlib")}
    folders |= {*site.getsitepackages(), site.getusersitepackages()}
    paths: list[str | Path] = [*folders, sysconfig.get_path("stdlib"), helpers.INSTALLED, sys.executable]
    paths += [Path(sys.base_prefix, "lib"), Path(sys.prefix, "pyvenv.cfg"), Path(sys.executable).parent]
    if sysconfig.get_config_var("PYTHONFRAMEWORK"):
        paths += [Path(sys.base_prefix, "Python"), Path(sys.base_prefix, "Resources")]
    for folder in map(Path, folders):
        paths += _linked_packages(folder)
    return paths


def _linked_packages(folder: Path) -> list[Path]:
    """Where the packages really are, if an installer has linked them in, whole or file by file."""
    paths = [path for path in folder.glob("*") if path.is_symlink()]
    for metadata in folder.glob("*.dist-info/METADATA"):
        if metadata.is_symlink():
            unpacked = metadata.resolve().parent.parent
            # What a wheel installs elsewhere is in its .data folder. A course's wheel has its solutions there.
            paths += [path for path in unpacked.glob("*") if path.suffix != ".data"]
    return paths


def _links_in(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_symlink()]
