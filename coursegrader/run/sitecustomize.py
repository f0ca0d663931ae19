"""Process pools under Linux's confinement. Every Python that runs student code there imports this as it starts.

Python keeps its locks and shared memory in /dev/shm, which all of a machine's programs share. Here they are files in
the process's own temporary folder. This only makes things work: confinement does not rest on it.
"""

import _multiprocessing
import _posixshmem
import ctypes
import mmap
import os
import sys
from typing import Any

_NATIVE: Any = _multiprocessing.SemLock
_SEMAPHORE_BYTES = 64


def _path(name: str) -> str:
    return os.path.join(os.environ.get("TMPDIR", "/tmp"), "shared-" + name.lstrip("/"))


def _open(name: str, flags: int, mode: int = 0o600) -> int:
    return os.open(_path(name), flags, mode)


def _unlink(name: str) -> None:
    os.unlink(_path(name))


def _mapped(name: str, flags: int) -> mmap.mmap:
    with open(_open(name, os.O_RDWR | flags), "r+b") as file:
        file.truncate(_SEMAPHORE_BYTES)
        return mmap.mmap(file.fileno(), _SEMAPHORE_BYTES)


def _address(memory: mmap.mmap) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(memory))


class FileSemLock(_NATIVE):
    def __new__(cls, kind: int, value: int, maxvalue: int, name: str, unlink: bool) -> Any:
        memory = _mapped(name, os.O_CREAT | os.O_EXCL)
        ctypes.CDLL(None).sem_init(ctypes.c_void_p(_address(memory)), True, value)
        if unlink:
            _unlink(name)
        return cls._around(memory, kind, maxvalue, None if unlink else name)

    @classmethod
    def _rebuild(cls, handle: int, kind: int, maxvalue: int, name: str) -> Any:
        return cls._around(_mapped(name, 0), kind, maxvalue, name)

    @classmethod
    def _around(cls, memory: mmap.mmap, kind: int, maxvalue: int, name: str | None) -> Any:
        lock = super()._rebuild(_address(memory), kind, maxvalue, None)  # Given no name, it opens nothing.
        lock.memory = memory
        lock.name = name
        return lock

    name = None


def _install() -> None:
    vars(_multiprocessing).update(SemLock=FileSemLock, sem_unlink=_unlink)
    vars(_posixshmem).update(shm_open=_open, shm_unlink=_unlink)
    if os.path.exists("/proc/self/stat") and not _can_read("/proc/self/stat"):
        # A pool's worker may not read about itself. Libraries do without psutil, but not with one that fails.
        sys.modules["psutil"] = None  # type: ignore[assignment]


def _can_read(path: str) -> bool:
    try:
        os.close(os.open(path, os.O_RDONLY))
    except PermissionError:
        return False
    return True


if __name__ == "sitecustomize":
    _install()
