"""The step, in the Python that numba compiles."""
