"""numba's compiler, without the work that lexwalk's kernels do not need. That halves its time, for the same code."""

from collections.abc import Callable
from typing import Any

import numba
from numba.core.compiler import Compiler, Flags
from numba.core.registry import CPUDispatcher

from lexwalk.progress import stage_if_slow


def dispatcher(function: Callable[..., Any], **options: Any) -> Any:
    """As `numba.njit(function, **options)`."""
    callee = numba.njit(function, pipeline_class=_CalleeCompiler, **options)
    compiled = _Dispatcher(function, {}, callee.targetoptions, _Compiler)
    compiled.callee = callee
    return compiled


class _Dispatcher(CPUDispatcher):
    """Python calls this, and other kernels call its `callee`."""

    callee: CPUDispatcher

    @property
    def _numba_type_(self) -> Any:
        return self.callee._numba_type_


class _Compiler(Compiler):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.state.flags = _Flags(self.state.flags)
        self.state.flags.no_cfunc_wrapper = True

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        with stage_if_slow("Compiling code for this machine, which is done once"):
            return super().compile_extra(function)


class _CalleeCompiler(_Compiler):
    """Leaves out the code that unpacks Python's arguments, which is often longer than the kernel."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.state.flags.no_cpython_wrapper = True


class _Flags(Flags):
    """numba looks up each operator of a kernel under its flags. Its own all have one hash, and are slow to compare."""

    def _inherited(self) -> tuple[Any, ...]:
        """The flags that reach the code of an operator."""
        return self.nrt, self.error_model, self.forceinline, frozenset(self.fastmath.flags)

    def __hash__(self) -> int:
        return hash(self._inherited())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Flags) and self._inherited() == other._inherited()
