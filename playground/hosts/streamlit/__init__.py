"""The Streamlit server. Nothing outside this folder knows Streamlit, in Python or in JavaScript."""

import os

# BLAS threads gain nothing on matrices this small, and spin on the cores that other visitors need.
# This has to come before NumPy loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
