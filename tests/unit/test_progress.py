"""Remarks on steps that turn out to be slow."""

import queue
import threading

import pytest

from lexwalk import progress
from lexwalk.progress import stage_if_slow


@pytest.fixture
def said(monkeypatch):
    lines = queue.SimpleQueue()
    monkeypatch.setattr(progress, "say", lines.put)
    monkeypatch.setattr(progress, "_wait", progress._Wait())
    return lines


def await_timers():
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.join()


def test_a_quick_step_says_nothing(said, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 30)
    with stage_if_slow("Counting"):
        pass
    await_timers()
    assert said.empty()


def test_a_slow_step_is_announced_while_it_runs_and_once_in_a_wait(said, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 0.01)
    with stage_if_slow("Indexing"):
        assert said.get(timeout=30) == "Indexing ..."
        for _ in range(2):
            with stage_if_slow("Compiling"):
                await_timers()
    assert (said.get_nowait(), said.empty()) == ("Compiling ...", True)
