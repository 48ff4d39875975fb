import pytest
from hypothesis import settings

from umpire import rulesets

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test may touch the checkout's logs or the user's data folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("UMPIRE_HOME", str(tmp_path / "home"))


@pytest.fixture
def toy(monkeypatch):
    """The one line in the registry that a new rule set needs."""
    monkeypatch.setitem(rulesets.REGISTRY, "toy", "tests.toy")
