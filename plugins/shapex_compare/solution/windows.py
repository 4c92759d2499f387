"""A process and all that it starts, on Windows: a job object holds them together."""

import ctypes
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ctypes.wintypes import BOOL, DWORD, HANDLE, LARGE_INTEGER
from typing import Any

assert sys.platform == "win32"

_CREATE_SUSPENDED = 0x4
_PROCESS_TERMINATE, _PROCESS_SET_QUOTA, _PROCESS_SUSPEND_RESUME = 0x1, 0x100, 0x800
_EXTENDED_LIMIT_INFORMATION = 9
# The first spares the user a dialog for each crash. The second holds even if we are killed.
_DIE_ON_UNHANDLED_EXCEPTION, _KILL_ON_JOB_CLOSE = 0x400, 0x2000

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = HANDLE
_kernel.OpenProcess.argtypes = DWORD, BOOL, DWORD


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("times", LARGE_INTEGER * 2),
        ("flags", DWORD),
        ("working_set_sizes", ctypes.c_size_t * 2),
        ("active_processes", DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", DWORD * 2),
    )


class _ExtendedLimits(ctypes.Structure):
    _fields_ = (
        ("basic", _BasicLimits),
        ("io_counters", ctypes.c_uint64 * 6),
        ("memory_sizes", ctypes.c_size_t * 4),
    )


@contextmanager
def process_tree(command: list[str] | str, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """Start a process. When the block ends, so do that process and its descendants."""
    with ExitStack() as stack:
        job = _owned(stack, _kernel.CreateJobObjectW(None, None))
        limits = _ExtendedLimits()
        limits.basic.flags = _DIE_ON_UNHANDLED_EXCEPTION | _KILL_ON_JOB_CLOSE
        pointer, size = ctypes.byref(limits), ctypes.sizeof(limits)
        _check(_kernel.SetInformationJobObject(job, _EXTENDED_LIMIT_INFORMATION, pointer, size))

        # It must not start anything before it is in the job, nor get the Ctrl-C that is for us.
        flags = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
        process = subprocess.Popen(command, creationflags=flags, **options)
        stack.callback(process.wait)
        stack.callback(process.kill)
        stack.callback(_kernel.TerminateJobObject, job, 1)
        rights = _PROCESS_TERMINATE | _PROCESS_SET_QUOTA | _PROCESS_SUSPEND_RESUME
        handle = _owned(stack, _kernel.OpenProcess(rights, False, process.pid))
        _check(_kernel.AssignProcessToJobObject(job, handle))
        # Popen has closed the handle of the thread, which ResumeThread would need.
        if status := ctypes.WinDLL("ntdll").NtResumeProcess(handle):
            raise OSError(0, f"it could not be resumed ({status & 0xFFFFFFFF:#x})")
        yield process


def _owned(stack: ExitStack, value: int | None) -> HANDLE:
    _check(value)
    handle = HANDLE(value)
    stack.callback(_kernel.CloseHandle, handle)
    return handle


def _check(result: int | None) -> None:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
