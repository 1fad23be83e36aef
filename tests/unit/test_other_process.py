"""Work in a second process, which never outlives the first."""

import os
import subprocess
import sys
import time

import psutil
import pytest

from lexwalk.loader.server.processes import is_alive
from lexwalk.other_process import in_other_process

SCRIPT = """
import os, sys, threading, time
from lexwalk.other_process import in_other_process

def work():
    with in_other_process(os.getpid) as pid, in_other_process(time.sleep, 600):
        print(pid(), flush=True)
        time.sleep(600)

threading.Thread(target=work).start()
"""


def test_the_work_is_done_elsewhere_and_what_it_prints_does_no_harm():
    with in_other_process(os.getpid) as pid, in_other_process(print, "noise") as printed:
        assert pid() != os.getpid()
        assert printed() is None


def test_an_error_is_raised_here():
    with in_other_process(int, "ten") as number, pytest.raises(ValueError, match="ten"):
        number()


@pytest.mark.parametrize("executable", [None, "/usr/bin/uwsgi", "/absent/python"])
def test_the_work_is_done_here_if_there_is_no_python_to_start(monkeypatch, executable):
    monkeypatch.setattr(sys, "executable", executable)
    with in_other_process(os.getpid) as pid:
        assert pid() == os.getpid()


def test_an_interrupt_ends_the_process():
    before = set(psutil.Process().children())
    with pytest.raises(KeyboardInterrupt), in_other_process(time.sleep, 600):
        (child,) = set(psutil.Process().children()) - before
        raise KeyboardInterrupt
    assert not child.is_running()


def test_it_ends_with_a_script_that_has_no_main_guard_and_is_killed(tmp_path):
    (script := tmp_path / "script.py").write_text(SCRIPT)
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE) as parent:
        pid = int(parent.stdout.readline())
        children = psutil.Process(parent.pid).children()
        parent.kill()
    assert pid in [child.pid for child in children]
    for _ in range(300):
        if not (left := list(filter(is_alive, children))):
            break
        time.sleep(0.1)
    assert not left
