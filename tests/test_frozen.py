"""Files as each format version wrote them. They are never regenerated: every later release must open them."""

import json
import shutil
from pathlib import Path

import pytest

from tests.table import ROOT, umpire, umpire_json
from umpire.game.game import Game
from umpire.review.debrief import read_notes
from umpire.training.progress import Progress

FROZEN = ROOT / "tests" / "frozen" / "1"


def holds(now, then):
    """Everything that was there is still there; keys may have been added."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("name", ["modern-gq", "range-bands", "ww1", "d6-fleet", "torpedo-grid"])
def test_a_log_opens_verifies_and_plays_on(name):
    log = Path(shutil.copy(FROZEN / f"{name}.jsonl", "game.jsonl"))
    assert holds(umpire_json("show", log), json.loads((FROZEN / f"{name}.json").read_text("utf-8")))
    for argv in (["verify"], ["report", "-o", "game.html"], ["cards", "-o", "cards.html"]):
        assert umpire(*argv, log)[0] == 0
    with Game.resume(log) as game:
        game.strict, turn = True, game.state.turn
        assert "= 12" in game.send("3 4 5").text
        while game.state.turn == turn and not game.state.verdict:
            assert game.send("next").entry


def test_a_scenario_and_a_house_file():
    shown = umpire_json("check", FROZEN / "scenario.toml", "--house", FROZEN / "house.toml")
    assert (len(shown["units"]), shown["sides"]) == (10, ["Blue", "Red", "Neutral"])
    assert shown["options"]["misidentification"] is True
    assert shown["tables"]["scale"]["rows"][0][:2] == [6, 5]


def test_progress_and_debrief_notes():
    progress = Progress.read(FROZEN / "progress.toml")
    assert {rule: (each.asked, each.right, each.streak) for rule, each in progress.rules.items()} == {
        "WW1-1": (2, 1, 0),
        "WW1-2": (1, 1, 1),
    }
    assert [(sitting.lesson, sitting.passed) for sitting in progress.sittings] == [("ww1/final-check", True)]
    assert read_notes(FROZEN / "ww1.jsonl") == {5: ["Too close"]}


def test_the_sample_game_is_finished_and_verifies():
    sample = ROOT / "logs" / "sample.jsonl"
    assert umpire("verify", sample)[0] == 0 and umpire_json("show", sample)["result"]
