"""Compiled kernels on disk, each under a hash of the code and the constants that went into it.

numba's own cache is keyed on a kernel's file. It misses an edit to a kernel or a constant of another file, and
compiles again after an edit to a comment.
"""

import hashlib
import sys
from collections.abc import Iterator
from enum import EnumType
from functools import cached_property
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from numba.core import config
from numba.core.caching import CompileResultCacheImpl, FunctionCache, IndexDataCacheFile
from numba.core.runtime import rtsys


class _WithoutImports(CompileResultCacheImpl):
    def reduce(self, compiled: Any) -> tuple[Any, ...]:
        """Loading imports the module of each function that a kernel calls, and numba's numpy imports scipy's BLAS.

        Only a function with Python constants has any use for its module.
        """
        *parts, called = super().reduce(compiled)
        return *parts, [each for each in called if each.consts or not each.globals["__name__"].startswith("numba.np.")]


class KernelCache(FunctionCache):
    _impl_class = _WithoutImports

    def __init__(self, kernel: Any) -> None:
        super().__init__(kernel.py_func)
        self._kernel = kernel
        del self._cache_file  # The hash must wait for the first call, when all that the kernel names is defined.

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """numba would first load its whole compiler. Compiled code needs only the runtime."""
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)

    @cached_property
    def _cache_file(self) -> IndexDataCacheFile:
        name = f"{self._kernel.__name__}-{fingerprint(self._kernel)}"
        return IndexDataCacheFile(config.CACHE_DIR or self.cache_path, name, None)


def fingerprint(kernel: Any) -> str:
    return hashlib.sha256(repr([sys.implementation.cache_tag, *_parts(kernel, set())]).encode()).hexdigest()[:16]


def _parts(value: Any, seen: set[Any]) -> Iterator[Any]:
    """All that decides how a value compiles, following the names in lexwalk's own functions."""
    if isinstance(value, dict | set | frozenset):
        value = sorted(value.items() if isinstance(value, dict) else value)
    if isinstance(value, list | tuple):
        yield from (part for item in value for part in _parts(item, seen))
    elif isinstance(value, np.ndarray):  # Its repr would round the values, and leave out the middle.
        yield value.dtype, value.shape, value.tobytes()
    elif isinstance(value, type):
        members = list(value) if isinstance(value, EnumType) else getattr(value, "_fields", ())
        yield value.__module__, value.__qualname__, members
    elif hasattr(value, "__wrapped__"):  # a kernel or an intrinsic
        yield from _parts([getattr(value, "targetoptions", {}), value.__wrapped__], seen)
    elif isinstance(value, FunctionType):
        yield value.__module__, value.__qualname__
        if value not in seen and value.__module__.startswith(__package__):
            seen.add(value)
            cells = [cell.cell_contents for cell in value.__closure__ or ()]
            yield from _parts([value.__annotations__, value.__defaults__, cells], seen)
            yield from _code_parts(value.__code__, value, seen)
    else:
        yield value.__name__ if isinstance(value, ModuleType) else value


def _code_parts(code: CodeType, function: FunctionType, seen: set[Any]) -> Iterator[Any]:
    yield code.co_code, code.co_names, code.co_varnames[: code.co_argcount]
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _code_parts(constant, function, seen)
        elif constant != function.__doc__:
            yield from _parts(constant, seen)
    named = [function.__globals__[name] for name in code.co_names if name in function.__globals__]
    modules = [each for each in named if isinstance(each, ModuleType) and each.__name__.startswith(__package__)]
    yield from _parts([named, [getattr(module, name, None) for module in modules for name in code.co_names]], seen)
