"""The system calls that student code may make on Linux.

The list asks no more of Landlock than its first version gives. It alone keeps code from sockets, from other
processes, from devices' controls, and from truncating a file that it may only read.
"""

import ctypes
import errno
import fcntl
import os
import socket
import tempfile
import termios

import pyseccomp as seccomp
from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arg

from coursegrader.run.limits import LOWEST_PRIORITY

_PR_SET_NAME = 15
_PR_SET_SECCOMP = 22
_FILTER_MODE = 2
_INSTRUCTION_BYTES = 8
_CLONE_THREAD = 0x10000
_CLONE_NAMESPACES = 0x7E020000

# No call here reaches another process or a socket address, or changes a file that Landlock has not let it open.
_ALLOWED = """
    read write readv writev pread64 pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2 sendfile copy_file_range
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate fsync fdatasync umask
    brk mmap munmap mremap mprotect madvise mbind msync fadvise64
    futex set_robust_list set_tid_address rseq membarrier arch_prctl
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigtimedwait rt_sigsuspend sigaltstack restart_syscall
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd2
    recvfrom getsockname getpeername getsockopt shutdown
    alarm setitimer getitimer pause nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times
    getpid getppid gettid getpgid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups
    getrusage getrlimit uname sysinfo getrandom getcpu sched_yield sched_getaffinity wait4 waitid exit exit_group
"""
# These succeed and do nothing. Landlock does not govern the first line, yet copying a file or opening a database
# makes those calls. The second line would take a process out of the group that the grader watches and ends.
_IGNORED = """
    chmod fchmod fchmodat chown fchown lchown fchownat utimensat listxattr llistxattr flistxattr flock
    setsid setpgid
"""
_ATTRIBUTES = "getxattr lgetxattr fgetxattr setxattr lsetxattr fsetxattr"
_FILE_COMMANDS = "F_DUPFD F_DUPFD_CLOEXEC F_GETFD F_SETFD F_GETFL F_SETFL F_GETLK F_SETLK F_SETLKW"
_DEVICE_REQUESTS = "FIOCLEX FIONCLEX FIONBIO FIONREAD TCGETS TIOCGWINSZ"


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


class CallFilter:
    """Compiled once, since that takes longer than many a notebook does."""

    def __init__(self, allow_processes: bool) -> None:
        with tempfile.TemporaryFile() as file:
            _rules(allow_processes).export_bpf(file)
            file.seek(0)
            instructions = file.read()
        self.program = _Program(len(instructions) // _INSTRUCTION_BYTES, instructions)
        self.prctl = ctypes.CDLL(None, use_errno=True).prctl

    def load(self) -> None:
        """The process must have given up new privileges, as it does on entering Landlock."""
        if self.prctl(_PR_SET_SECCOMP, ctypes.c_ulong(_FILTER_MODE), ctypes.byref(self.program)):
            raise OSError(ctypes.get_errno(), "The kernel refused the seccomp filter")


def _rules(allow_processes: bool) -> seccomp.SyscallFilter:
    calls = seccomp.SyscallFilter(ERRNO(errno.EPERM))

    def rule(action: int, names: str, *conditions: Arg) -> None:
        for name in names.split():
            if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) != -1:  # An old libseccomp lacks the newest names.
                calls.add_rule(action, name, *conditions)

    rule(ALLOW, _ALLOWED)
    rule(ERRNO(0), _IGNORED)
    rule(ERRNO(errno.ENOTSUP), _ATTRIBUTES)
    rule(ERRNO(errno.ENOSYS), "clone3")  # Its flags cannot be filtered; libc then falls back on clone.
    rule(ALLOW, "prlimit64", Arg(0, EQ, 0), Arg(2, EQ, 0))
    rule(ALLOW, "setpriority", Arg(0, EQ, os.PRIO_PROCESS), Arg(1, EQ, 0), Arg(2, EQ, LOWEST_PRIORITY))
    rule(ALLOW, "prctl", Arg(0, EQ, _PR_SET_NAME))
    # Before Linux 6.2, Landlock sees a truncation only if the file is also opened for writing.
    for name, flags in (("open", 1), ("openat", 2)):
        rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC | os.O_ACCMODE, os.O_TRUNC | mode))
    # asyncio and process pools talk over socket pairs; a send with no address can reach nothing else.
    rule(ALLOW, "socketpair", Arg(0, EQ, socket.AF_UNIX))
    rule(ALLOW, "sendto", Arg(4, EQ, 0))
    for command in _FILE_COMMANDS.split():
        rule(ALLOW, "fcntl", Arg(1, EQ, getattr(fcntl, command)))
    for request in _DEVICE_REQUESTS.split():
        rule(ALLOW, "ioctl", Arg(1, EQ, getattr(termios, request)))
    if allow_processes:
        rule(ALLOW, "clone", Arg(0, MASKED_EQ, _CLONE_NAMESPACES, 0))
        rule(ALLOW, "fork vfork execve")
    else:
        rule(ALLOW, "clone", Arg(0, MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    return calls
