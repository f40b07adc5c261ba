"""The memory and cores that this process may use, which in a container are not the host's."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

ROOT = ""  # of the file system
# A control group's limit, its use, and what its statistics put before "active_file": v2, then v1.
MEMORY_FILES = (
    ("memory.max", "memory.current", ""),
    ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_"),
)
CPU_FILES = (("cpu.max",), ("cpu.cfs_quota_us", "cpu.cfs_period_us"))


def free_memory() -> int:
    """In bytes: the least that the machine, the control groups and `ulimit -v` leave."""
    import psutil

    room = [psutil.virtual_memory().available, *_room_in_groups()]
    if allowed := address_space_limit():
        room.append(allowed - psutil.Process().memory_info().vms)
    return max(min(room), 0)


@cache
def usable_cores() -> int:
    cores = [len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1]
    for folder in _control_groups("cpu"):
        for names in CPU_FILES:
            with suppress(OSError, ValueError):  # no such file, or "max"
                quota, period = map(int, " ".join(_read(folder, n) for n in names).split())
                cores += [math.ceil(quota / period)] if quota > 0 else []
    return min(cores)


@cache
def keep_freed_memory() -> None:
    """Free one large block before a job of many. It is never touched, so it costs nothing.

    Until then glibc hands each array's memory back to the system, and a third of a kernel's time
    goes on getting it again. Any program that has freed a large array is in this state already.
    """
    with suppress(MemoryError):
        bytes(30 << 20)


def address_space_limit() -> int | None:
    """What `ulimit -v` allows, in bytes."""
    if sys.platform == "win32":
        return None
    import resource

    allowed = resource.getrlimit(resource.RLIMIT_AS)[0]
    return None if allowed == resource.RLIM_INFINITY else allowed


def _room_in_groups() -> Iterator[int]:
    """Cached files count as used, but the kernel gives them up when it must."""
    for folder in _control_groups("memory"):
        for limit, used, total in MEMORY_FILES:
            room = None
            with suppress(OSError, ValueError):  # no such file, or "max"
                room = int(_read(folder, limit))
                room -= int(_read(folder, used))
                stat = dict(map(str.split, _read(folder, "memory.stat").splitlines()))
                room += int(stat.get(f"{total}active_file", 0))
                room += int(stat.get(f"{total}inactive_file", 0))
            if room is not None:
                yield room


def _control_groups(controller: str) -> Iterator[str]:
    """The folders of this process's group and of those above it, whose limits hold as well.

    A container may see its own group at the top, and then the deeper folders do not exist.
    """
    with suppress(OSError):
        for line in _read("proc/self", "cgroup").splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                steps = ["sys/fs/cgroup", controllers, *filter(None, path.split("/"))]
                yield from ("/".join(steps[:depth]) for depth in range(2, len(steps) + 1))


def _read(folder: str, name: str) -> str:
    with open(f"{ROOT}/{folder}/{name}", encoding="utf-8", errors="surrogateescape") as file:
        return file.read()
