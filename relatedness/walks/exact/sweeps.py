"""Kernels that solve for several seeds at once. A node's values, one lane for each seed, are one CPU vector.

numba's own loops over lanes are several times slower, hence the small vector type. LLVM splits it to fit any CPU.
The arithmetic is strict and no lane reads another, so a seed gets the same bits in any company and at any width.
The argument `lanes` is a tuple as long as a row of x, which makes that length a compile-time constant.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from lexwalk.relatedness.compiled import kernel

SETTLED = 1 / 64
"""A node has settled when a sweep moves it by less than this share of its value."""

Matrix = tuple[np.ndarray, np.ndarray, np.ndarray]
"""Compressed sparse rows: where each starts, the columns, and the weights."""


class _Vector(types.Type):
    def __init__(self, dtype: Any, width: int) -> None:
        self.dtype, self.width = dtype, width
        super().__init__(f"Vector({dtype}, {width})")


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: _Vector) -> None:
        super().__init__(manager, vector, ir.VectorType(manager.lookup(vector.dtype).get_value_type(), vector.width))


def _address(context: Any, builder: Any, signature: Any, arguments: Any, vector: _Vector) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    row = context.cast(builder, arguments[1], signature.args[1], types.intp)
    first = builder.gep(data, [builder.mul(row, row.type(vector.width))])
    return builder.bitcast(first, context.get_value_type(vector).as_pointer())


@intrinsic
def _load(_: Any, x: Any, row: Any, lanes: Any) -> Any:
    vector = _Vector(x.dtype, len(lanes))

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments, vector), align=4)

    return vector(x, row, lanes), generate


@intrinsic
def _store(_: Any, x: Any, row: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments, vector), align=4)

    return types.void(x, row, vector), generate


def _lanewise(operation: Callable[[Any, Any, Any], Any]) -> Any:
    """A function of a vector and either another or a number."""

    def typed(_: Any, first: Any, second: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            left, right = arguments
            if second != first:
                number, right = context.cast(builder, right, second, first.dtype), left
                for lane in range(first.width):
                    right = builder.insert_element(right, number, ir.IntType(32)(lane))
            return operation(builder, left, right)

        return first(first, second), generate

    return intrinsic(typed)


def _select_larger(builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", second, first), second, first)


def _lift_positives(builder: Any, values: Any, floor: Any) -> Any:
    positive = builder.fcmp_ordered(">", values, values.type(None))
    return builder.select(positive, _select_larger(builder, values, floor), values)


_plus, _minus, _times = map(_lanewise, (ir.IRBuilder.fadd, ir.IRBuilder.fsub, ir.IRBuilder.fmul))
_larger, _floored = map(_lanewise, (_select_larger, _lift_positives))


@kernel(inline="always")
def _pulled(total: Any, pull: Matrix, node: int, x: np.ndarray, lanes: tuple[int, ...]) -> Any:
    starts, sources, weights = pull
    for edge in range(np.uint64(starts[node]), np.uint64(starts[node + 1])):
        total = _plus(total, _times(_load(x, sources[edge], lanes), weights[edge]))
    return total


@kernel
def push_seeds(push: Matrix, pivot: np.ndarray, x: np.ndarray, seeded: np.ndarray, floor: float, lanes: Any) -> None:
    """Forward substitution, in place. `seeded` marks the rows of x that are not zero."""
    starts, targets, weights = push
    for node in range(len(x)):
        if seeded[node]:
            mass = _floored(_load(x, node, lanes), floor)
            _store(x, node, _times(mass, 1 / pivot[node]))
            for edge in range(starts[node], starts[node + 1]):
                seeded[targets[edge]] = True
                _store(x, targets[edge], _plus(_load(x, targets[edge], lanes), _times(mass, weights[edge])))


@kernel
def sweep(
    pull: Matrix,
    core: int,
    x: np.ndarray,
    seeds: np.ndarray,
    b: np.ndarray,
    relax: np.ndarray,
    floor: float,
    lanes: Any,
) -> np.ndarray:
    """One Gauss-Seidel sweep of the core, over-relaxed by `relax`. A lane with 0 there stays as it is.

    `b` holds the right-hand side at the sorted nodes `seeds`. Returns three rows: the L1 change, the mass, and a
    number that is above 0 unless every node has settled.
    """
    report = np.zeros((3, len(lanes)), x.dtype)
    zero, omega = _load(report, 0, lanes), _load(relax, 0, lanes)
    change = mass = unsettled = zero
    least_share = _times(omega, 0.25)  # An overshoot must not reach 0, which means unreachable.
    seed = 0
    for node in range(core, len(x)):
        total = zero
        if seed < len(seeds) and seeds[seed] == node:
            total = _load(b, seed, lanes)
            seed += 1
        total, old = _pulled(total, pull, node, x, lanes), _load(x, node, lanes)
        new = _floored(_larger(_plus(old, _times(omega, _minus(total, old))), _times(total, least_share)), floor)
        _store(x, node, new)
        step = _larger(_minus(new, old), _minus(old, new))
        change, mass = _plus(change, step), _plus(mass, new)
        unsettled = _larger(unsettled, _minus(step, _times(new, SETTLED)))
    _store(report, 0, change)
    _store(report, 1, mass)
    _store(report, 2, unsettled)
    return report


@kernel
def substitute_back(pull: Matrix, core: int, x: np.ndarray, floor: float, lanes: Any) -> None:
    """Fill in the eliminated nodes, last first."""
    starts = pull[0]
    for node in range(core - 1, -1, -1):
        if starts[node] < starts[node + 1]:
            _store(x, node, _floored(_pulled(_load(x, node, lanes), pull, node, x, lanes), floor))


@kernel
def by_lane(x: np.ndarray, nodes: np.ndarray, values: np.ndarray, lanes: Any) -> np.ndarray:
    """values[lane, i] = x[nodes[i], lane], by tiles that stay in the cache. Gives each lane's sum as a double."""
    sums = np.zeros(len(lanes))
    for first in range(0, len(nodes), 256):
        tile = nodes[first : first + 256]
        for node in tile:
            for lane in range(len(lanes)):
                sums[lane] += x[node, lane]
        for lane in range(len(values)):
            out = values[lane, first : first + 256]
            for i in range(len(tile)):
                out[i] = x[tile[i], lane]
    return sums


@kernel
def spread(values: np.ndarray, scale: float, columns: np.ndarray, out: np.ndarray) -> None:
    for i in range(len(columns)):
        out[columns[i]] = values[i] * scale
