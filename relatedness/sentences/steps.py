"""Kernels that only other kernels call. With no entry from Python, they compile in half the time."""

from lexwalk.relatedness.compiled import kernel

_INNER = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}

step = kernel(**_INNER)

plain_step = kernel(**_INNER, _nrt=False)
"""For a step that makes and returns no array. It counts no references, which would take most of its time."""
