"""Hints that let the processor load memory before a kernel needs it."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from lexwalk.relatedness.compiled import kernel


@intrinsic
def prefetch(_context: Any, array: Any, _at: Any) -> Any:
    """Ask the processor to start loading `array[at]`. It never faults, whatever the position."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address, flag = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t), cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [address.type, flag, flag, flag])
        builder.call(
            builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind), [address, *map(flag, (0, 3, 1))]
        )

    return types.void(array, types.int64), emit


@kernel(_nrt=False)
def prefetch_edges(indices: np.ndarray, weights: np.ndarray, first: int) -> None:
    """Three cache lines hold all the edges of most nodes."""
    for line in range(3):
        prefetch(indices, first + 16 * line)
        prefetch(weights, first + 16 * line)
