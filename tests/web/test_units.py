"""Runs the JavaScript's unit tests, so that pytest alone runs everything."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from deno import find_deno_bin

from playground.text import number

HERE = Path(__file__).parent


def deno(*arguments, **options):
    return subprocess.run([find_deno_bin(), *arguments], capture_output=True, encoding="utf-8", **options)


@pytest.mark.parametrize("file", sorted(HERE.glob("*_test.js")), ids=lambda file: file.name)
def test_javascript(file):
    run = deno("test", "--no-check", file)
    assert run.returncode == 0, run.stdout + run.stderr


def test_both_languages_write_random_numbers_alike():
    random = np.random.default_rng(0)
    values = random.normal(size=2000) * 10.0 ** random.integers(-12, 12, 2000)
    values = [*values, *values.round(4), *np.arange(2000) / 256]
    module = (HERE.parents[1] / "playground/web/page/numbers.js").as_uri()
    script = (
        f"import {{ number }} from '{module}'; console.log(JSON.stringify({json.dumps(values)}.map(number)))"
    )
    assert json.loads(deno("run", "--allow-read", "-", input=script).stdout) == list(map(number, values))
