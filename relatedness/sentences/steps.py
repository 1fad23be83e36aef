"""Decorators for the kernels that other kernels call."""

from lexwalk.relatedness.compiled import kernel

step = kernel(error_model="numpy")

plain_step = kernel(error_model="numpy", _nrt=False)
"""For a step that makes and returns no array. It counts no references, which would more than double a matrix's time."""
