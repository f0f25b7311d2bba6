"""The clock, on a child whose state and time are made up."""

import os
import sys
from types import SimpleNamespace

import pytest

from sudoku_golf.runtime import clock

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


@pytest.mark.parametrize(
    ("state", "cpu", "credit", "received", "is_up"),
    [
        pytest.param(b"R", 1, 0, 0, True, id="computing"),
        pytest.param(b"S", 0, 0, 10, True, id="asleep"),
        pytest.param(b"R", 1, 1, 0, False, id="encoding"),
        pytest.param(b"S", 0.2, 0.2, 65_536, False, id="waiting for a full pipe"),
    ],
)
def test_only_the_entrys_own_time_runs_out(monkeypatch, state, cpu, credit, received, is_up):
    """`cpu` and `credit` are shares of the time that passes, which is 50 times the limit."""
    now = 0

    def status(_):
        return [state, *[0] * 10, int(now * cpu * os.sysconf("SC_CLK_TCK")), *[0] * 10]

    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(clock, "_status", status)
    watch = clock.Clock(os.getpid(), limit=0.1, unreported=0.5)
    for _ in range(40):
        watch.credit, watch.received = now * credit, received
        now += 0.125
        found = watch.is_up()
    assert found == is_up


@pytest.mark.parametrize(
    ("cpu", "seconds", "is_up"),
    [
        pytest.param(0.1, 8, False, id="on a busy machine"),
        pytest.param(0.1, 11, True, id="computing for too long"),
        pytest.param(0, 3, True, id="asleep"),
    ],
)
def test_other_systems_charge_cpu_time_too(monkeypatch, cpu, seconds, is_up):
    """`cpu` is the child's share of the time that passes, and the limit is one second."""
    now = 0
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(clock, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(clock, "usage_from_psutil", lambda _: clock.Usage(now * cpu, 7, None))
    watch = clock.Clock(0, limit=1, unreported=0)
    while (now := now + 0.125) < seconds:
        found = watch.is_up()
    assert (found, watch.memory) == (is_up, 7)


def test_psutil_and_proc_agree():
    ours, theirs = clock.usage_from_proc(os.getpid()), clock.usage_from_psutil(os.getpid())
    assert 0 < ours.cpu <= theirs.cpu
    assert 0.9 * ours.memory < theirs.memory
