"""ISTANBUL_EFFORT multiplies the cases of the tests that can only try a sample."""

import os

import pytest

EFFORT = int(os.environ.get("ISTANBUL_EFFORT", "1"))
with_more_effort = pytest.mark.skipif(EFFORT < 2, reason="slow: set ISTANBUL_EFFORT=2")
