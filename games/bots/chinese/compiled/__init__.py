"""The hot loops, compiled by numba. They release the GIL, allocate nothing, and use no BLAS and no threads."""
