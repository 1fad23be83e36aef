"""A kernel is compiled again when its code changes, and only then."""

import os
import subprocess
import sys
from types import ModuleType

import pytest
from numba.core import config

from lexwalk.relatedness.kernel_cache import fingerprint

SOURCE = '''
import numpy as np
from lexwalk.relatedness.compiled import kernel

FACTOR = 3

@kernel
def inner(x):
    """Add one."""
    return x + 1

@kernel
def outer(x, more=0):
    """Scale the next number."""
    return FACTOR * inner(x) + more
'''


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Define the kernels anew, as another process would, and give the outer one."""
    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path / "kernels"))

    def load(source=SOURCE, modified=1_000_000_000, **names):
        file = tmp_path / "example.py"
        file.write_text(source)
        os.utime(file, (modified, modified))
        module = ModuleType("lexwalk.relatedness.example")
        vars(module).update(names)
        exec(compile(source, file, "exec"), vars(module))
        return module.outer

    return load


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("FACTOR = 3", "FACTOR = 4"),
        ("FACTOR = 3", "FACTOR = 3.0"),
        ("x + 1", "x + 2"),
        ("x + 1", "x - 1"),
        ("more=0", "more=1"),
        ("@kernel\ndef inner", "@kernel(fastmath=True)\ndef inner"),
    ],
)
def test_a_changed_constant_callee_or_option_changes_the_fingerprint(load, old, new):
    assert fingerprint(load(SOURCE.replace(old, new))) != fingerprint(load())


def test_a_change_in_the_middle_of_a_long_table_changes_the_fingerprint(load):
    source = SOURCE.replace("FACTOR = 3", "FACTOR = np.zeros(5000)\nFACTOR[2500] = {}")
    assert len({fingerprint(load(source.format(value))) for value in (1, 1, 2, 1 + 1e-12)}) == 3


def test_the_order_of_a_callees_parameters_counts(load):
    source = SOURCE.replace("inner(x) +", "inner(a=x, b=1) +").replace("inner(x)", "inner({0}, {1})")
    source = source.replace("x + 1", "{0} - {1}")
    assert fingerprint(load(source.format("a", "b"))) != fingerprint(load(source.format("b", "a")))


def test_a_constant_of_another_module_counts(load):
    def with_factor(value):
        other = ModuleType("lexwalk.relatedness.other")
        other.SIZE = value
        return fingerprint(load(SOURCE.replace("FACTOR *", "other.SIZE *"), other=other))

    assert with_factor(3) == with_factor(3) != with_factor(4)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Add one.", "The next."),
        ("Scale the", "Multiply the"),
        ("FACTOR = 3", "# A comment\n\n\nFACTOR = 3\nUNUSED = 1"),
    ],
)
def test_docstrings_comments_and_line_numbers_do_not_count(load, old, new):
    assert fingerprint(load(SOURCE.replace(old, new))) == fingerprint(load())


def test_a_kernel_comes_from_disk_until_its_callee_changes(load):
    def run(outer):
        return outer(1), sum(outer.stats.cache_hits.values())

    assert run(load()) == (3 * 2, 0)
    assert run(load(f"\n\n{SOURCE}", modified=1_500_000_000)) == (3 * 2, 1)
    assert run(load(SOURCE.replace("x + 1", "x + 2"))) == (3 * 3, 0)


def test_a_kernel_from_disk_runs_without_numbas_compiler(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys, numpy as np; from lexwalk.relatedness.compiled import kernel\n"
        "@kernel\ndef total(size): return np.ones(size).sum()\n"
        "print(total(3), 'numba.np.arraymath' in sys.modules)"
    )
    variables = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    runs = [subprocess.check_output([sys.executable, script], env=variables, text=True).split() for _ in range(2)]
    assert runs == [["3.0", "True"], ["3.0", "False"]]


def test_python_can_call_a_kernel_that_another_kernel_has_called(load):
    outer = load()
    assert (outer(1), outer.py_func.__globals__["inner"](1)) == (3 * 2, 2)


def test_a_callee_keeps_its_own_options(load):
    source = SOURCE.replace("x + 1", "1 / x")
    assert load(source.replace("@kernel\ndef inner", '@kernel(error_model="numpy")\ndef inner'))(0.0) == float("inf")
    with pytest.raises(ZeroDivisionError):
        load(source)(0.0)
