"""The examples in docstrings."""

import doctest
from importlib import import_module

import pytest
from modules import MODULES, ROOT


@pytest.mark.parametrize("name", [name for name, file in MODULES.items() if ">>> " in (ROOT / file).read_text("utf-8")])
def test_the_examples_give_what_they_show(name):
    failed, attempted = doctest.testmod(import_module(name))
    assert attempted > 0
    assert failed == 0
