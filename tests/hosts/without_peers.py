"""A pytest plugin for Pyodide, where the peers have no wheels. A test is skipped when it first calls one."""

import sys
from types import ModuleType

import pytest

PEERS = """clarabel pandas scipy scipy.optimize scipy.spatial sklearn sklearn.linear_model sklearn.metrics
sklearn.model_selection sklearn.pipeline sklearn.preprocessing sklearn.svm"""


class Missing(ModuleType):
    def __getattr__(self, name):
        # The solver's own import of libsvm must fail, as it does on the site.
        if name.startswith("_"):
            raise AttributeError(name)
        return Missing(f"{self.__name__}.{name}")

    def __call__(self, *_, **__):
        pytest.skip(f"needs {self.__name__}")


sys.modules |= {name: Missing(name) for name in PEERS.split()}
