"""The Streamlit server. Nothing outside this folder knows Streamlit, in Python or in JavaScript."""

import ctypes
import os
import platform

# BLAS threads gain nothing on matrices this small, and spin on the cores that other visitors need.
# This has to come before NumPy loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# glibc gives each thread a heap of its own, and what one visitor's thread has freed is no use to the next.
_M_ARENA_MAX = -8
if platform.libc_ver()[0] == "glibc":
    ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
