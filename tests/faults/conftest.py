import os

import pytest


@pytest.fixture
def long_run():
    """UMPIRE_LONG_RUN=1 asks for the long run of each fault test."""
    return bool(os.environ.get("UMPIRE_LONG_RUN"))
