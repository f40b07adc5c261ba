"""A container's limits, read from a made-up /proc and /sys."""

import os
import threading

import pytest

from arffmine import machine, threads
from arffmine.engine.budget import Budget

MB = 1 << 20
V1_UNLIMITED = 9223372036854771712


@pytest.fixture
def system(tmp_path, monkeypatch):
    def install(groups, files):
        named = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
        for name, text in {"proc/self/cgroup": groups, **named}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    monkeypatch.setattr(machine, "ROOT", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 8)
    machine.usable_cores.cache_clear()
    yield install
    machine.usable_cores.cache_clear()


def test_memory_in_cgroup_v2_follows_the_tightest_group_above(system):
    files = {"pod/job/memory.max": "max", "pod/memory.max": 100 * MB, "pod/memory.current": 50 * MB}
    system("0::/pod/job", files | {"pod/memory.stat": f"anon 1\ninactive_file {30 * MB}"})
    assert machine.free_memory() == 80 * MB
    assert Budget().limit == 20 * MB


def test_memory_in_cgroup_v1_with_the_container_mounted_at_the_top(system):
    files = {"memory/memory.limit_in_bytes": 64 * MB, "memory/memory.usage_in_bytes": 4 * MB}
    system("5:cpu,cpuacct:/docker/1f\n4:memory:/docker/1f\n0::/", files)
    assert machine.free_memory() == 60 * MB


def test_no_limit_leaves_what_the_machine_has(system):
    assert machine.usable_cores() == 8
    system("4:memory:/", {"memory/memory.limit_in_bytes": V1_UNLIMITED})
    assert 0 < machine.free_memory() < V1_UNLIMITED


@pytest.mark.parametrize(("quota", "cores"), [(-1, 8), (50_000, 1), (250_000, 3), (10**7, 8)])
@pytest.mark.parametrize("version", [1, 2])
def test_cores_follow_the_quota(system, version, quota, cores):
    if version == 2:
        system("0::/", {"cpu.max": f"{quota if quota > 0 else 'max'} 100000"})
    else:
        files = {"cpu,cpuacct/cpu.cfs_quota_us": quota, "cpu,cpuacct/cpu.cfs_period_us": 100_000}
        system("5:cpu,cpuacct:/", files)
    assert machine.usable_cores() == cores
    used = set(threads.in_threads(lambda _: threading.current_thread(), range(20)))
    assert (used == {threading.current_thread()}) == (cores == 1)
