import os
from pathlib import Path

import pytest

os.environ["MPLBACKEND"] = "agg"


@pytest.fixture(scope="session")
def root() -> Path:
    """The root of the repository."""
    return Path(__file__).parents[2]
