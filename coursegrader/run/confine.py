"""Confining a process on Linux, without root. Landlock limits its files; seccomp limits its system calls."""

import errno
import fcntl
import os
import site
import sys
import sysconfig
import termios
from collections.abc import Iterable
from pathlib import Path

from coursegrader.model.errors import CourseError

# The first Landlock that also governs truncation. Linux 6.2 has it.
_LANDLOCK_NEEDED = 3
_CLONE_THREAD = 0x10000
_CLONE_NAMESPACES = 0x7E020000
_SYSTEM_PATHS = "/lib /lib64 /usr/lib /usr/lib64 /usr/share/fonts /usr/share/zoneinfo /etc/ld.so.cache /etc/localtime"
# No call here reaches another process or a socket address, or changes a file that Landlock has not let it open.
_ALLOWED_CALLS = """
    read write readv writev pread64 pwrite64 lseek open openat close close_range dup dup2 dup3 pipe pipe2 sendfile
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate fsync fdatasync umask
    brk mmap munmap mremap mprotect madvise mbind futex set_robust_list set_tid_address rseq membarrier arch_prctl
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigtimedwait sigaltstack restart_syscall alarm setitimer getitimer
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2 recvfrom getsockname
    pause nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times getrusage getrlimit
    getpid getppid gettid getuid geteuid getgid getegid getgroups uname sysinfo getrandom getcpu
    sched_yield sched_getaffinity wait4 waitid exit exit_group
"""
# Landlock does not govern these, yet copying a file makes them. They succeed and do nothing.
_IGNORED_CALLS = "chmod fchmod fchmodat utimensat listxattr llistxattr flistxattr flock"


def check_support() -> None:
    if problem := _lack_of_support():
        raise CourseError(
            f"Student code cannot be confined here: {problem}. Nothing was graded. Grade on Linux 6.2 or newer with "
            "Landlock on and libseccomp installed (a virtual machine will do). Or, to let student code do all that "
            "you can do, put `c.Grading.confine = False` in nbgrader_config.py."
        )


def _lack_of_support() -> str:
    if sys.platform != "linux":
        return "this system is not Linux"
    import landlockpy

    if not landlockpy.supported() or landlockpy.abi_version() < _LANDLOCK_NEEDED:
        return "this kernel's Landlock is missing, switched off or too old"
    try:
        import pyseccomp  # noqa: F401
    except (ImportError, OSError, RuntimeError):
        return "the libseccomp library is not installed"
    return ""


def library_paths() -> list[Path]:
    """The installed libraries. Not `sys.path`: an editable install puts a whole course on it."""
    paths = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    paths += [*site.getsitepackages(), site.getusersitepackages(), os.path.join(sys.base_prefix, "lib")]
    paths += [*_SYSTEM_PATHS.split(), "/dev/urandom"]
    return [Path(path).resolve() for path in dict.fromkeys(paths) if os.path.exists(path)]


class Confinement:
    """Prepared once, then entered by each forked process."""

    def __init__(self, readable: Iterable[str], allow_processes: bool) -> None:
        import pyseccomp as seccomp

        self.readable = list(readable)
        self.programs = ["/bin", "/usr/bin", os.path.realpath(sys.executable)] if allow_processes else []
        self.calls = calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

        def rule(action: int, names: str, *conditions: object) -> None:
            for name in names.split():
                calls.add_rule(action, name, *conditions)

        rule(seccomp.ALLOW, _ALLOWED_CALLS)
        rule(seccomp.ERRNO(0), _IGNORED_CALLS)
        rule(seccomp.ERRNO(errno.ENOSYS), "clone3")  # Its flags cannot be filtered; libc then falls back on clone.
        rule(seccomp.ALLOW, "prlimit64", seccomp.Arg(0, seccomp.EQ, 0), seccomp.Arg(2, seccomp.EQ, 0))
        # asyncio talks to itself over a socket pair; a send with no address can reach nothing else.
        rule(seccomp.ALLOW, "socketpair", seccomp.Arg(0, seccomp.EQ, 1))
        rule(seccomp.ALLOW, "sendto", seccomp.Arg(4, seccomp.EQ, 0))
        for command in (
            fcntl.F_DUPFD,
            fcntl.F_DUPFD_CLOEXEC,
            fcntl.F_GETFD,
            fcntl.F_SETFD,
            fcntl.F_GETFL,
            fcntl.F_SETFL,
        ):
            rule(seccomp.ALLOW, "fcntl", seccomp.Arg(1, seccomp.EQ, command))
        for request in (termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO, termios.TCGETS):
            rule(seccomp.ALLOW, "ioctl", seccomp.Arg(1, seccomp.EQ, request))
        if allow_processes:
            rule(seccomp.ALLOW, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_NAMESPACES, 0))
            rule(seccomp.ALLOW, "fork vfork execve")
        else:
            rule(seccomp.ALLOW, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))

    def enter(self, scratch: str) -> None:
        from landlockpy import AccessFS as Access
        from landlockpy import Ruleset

        read = Access.READ_FILE | Access.EXECUTE
        write = Access.READ_FILE | Access.WRITE_FILE | Access.TRUNCATE
        manage = Access.MAKE_REG | Access.MAKE_DIR | Access.REMOVE_FILE | Access.REMOVE_DIR | Access.REFER
        with Ruleset() as rules:
            for path in self.readable + self.programs:
                rules.allow_path(path, read | Access.READ_DIR if os.path.isdir(path) else read)
            rules.allow_path(os.devnull, write)
            rules.allow_path(scratch, write | manage | Access.READ_DIR)
            rules.restrict()
        self.calls.load()
        # Python lists the folders on its path, as when it explains an ImportError, and fails on one that is denied.
        sys.path[:] = [path for path in sys.path if _can_list(path)]


def _can_list(path: str) -> bool:
    try:
        os.scandir(path).close()
    except OSError:
        return False
    return True
