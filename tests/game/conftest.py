import pytest

from tests.table import POND, Table


@pytest.fixture
def table(toy, tmp_path):
    """Rowing boats with table dice, at the step in which stones are thrown."""
    table = Table(POND, dice="table", log=tmp_path / "game.jsonl").until("throw")
    yield table
    table.game.close()
