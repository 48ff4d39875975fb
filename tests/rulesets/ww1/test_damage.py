"""Areas, armour, criticals and sinking in a game."""

import pytest

from tests.rulesets.ww1.sea import boxes_lost, cross_off, land, sea, ship


def with_belt(armour, **options):
    return sea(goeben=f'six = "HHHHH, armour {armour}"', **options)


@pytest.mark.rule("WW1-7")
@pytest.mark.parametrize(
    ("inches", "on_armour", "on_penetration"),
    [(9.9, 10, 8), (10, 9, 9), (29.9, 9, 9), (30, 8, 10), (40, 8, 10)],
)
def test_the_thickest_armour_that_a_nine_beats(inches, on_armour, on_penetration):
    for option, thickest in (("armour", on_armour), ("penetration", on_penetration)):
        beaten, proof = (with_belt(armour, modifier_on=option) for armour in (thickest, thickest + 1))
        land(beaten, "6 1", inches=inches)
        assert "no damage" in land(proof, "6", inches=inches)
        assert (boxes_lost(beaten)[5], boxes_lost(proof)) == (1, [0] * 6)


@pytest.mark.rule("WW1-7")
def test_plunging_fire_can_be_left_to_the_umpire():
    table = with_belt(11, plunging="ask")
    land(table, "", inches=45)
    assert table.prompt.wanted.default == 1
    table.do("-2", "6 1")
    assert boxes_lost(table)[5] == 1


@pytest.mark.rule("WW1-8")
@pytest.mark.parametrize(
    ("before", "die", "after"),
    [
        ({"one": 5}, 1, [5, 0, 0, 1, 0, 0]),
        ({"two": 4}, 2, [0, 4, 0, 1, 0, 0]),
        ({"three": 4}, 3, [0, 0, 4, 1, 0, 0]),
        ({"four": 5}, 4, [0, 0, 1, 5, 0, 0]),
        ({"four": 5, "three": 4}, 4, [0, 1, 4, 5, 0, 0]),
        ({"four": 5, "three": 4, "two": 4}, 4, [1, 4, 4, 5, 0, 0]),
        ({"four": 5, "one": 5}, 1, [5, 0, 1, 5, 0, 0]),
        ({"five": 5}, 5, [0, 0, 0, 0, 5, 1]),
        ({"one": 5, "two": 4, "three": 4, "four": 5}, 2, [5, 4, 4, 5, 1, 0]),
        ({"one": 5, "two": 4, "three": 4, "four": 5, "five": 5}, 4, [5, 4, 4, 5, 5, 1]),
    ],
)
def test_a_hit_on_a_used_up_area_passes_on(before, die, after):
    # A first hit on six takes the critical die, whose 6 there costs no box.
    table = sea(fight_to="sunk")
    cross_off(table, **before)
    land(table, f"6 {die} 6", hits=2)
    assert boxes_lost(table) == [*after[:5], after[5] + 1]


@pytest.mark.rule("WW1-8")
def test_a_passed_hit_meets_the_armour_where_it_ends():
    table = sea()
    cross_off(table, four=5)
    assert "so three (3 v armour 5): no damage" in land(table, "4", battery="three")


@pytest.mark.rule("WW1-9")
@pytest.mark.parametrize(
    ("version", "dice", "lost", "values"),
    [
        ("1.2", "1 5", [1, 0, 0, 1, 0, 0], {}),
        ("1.2", "2 6", [0, 1, 0, 1, 0, 0], {}),
        ("1.2", "1 6", [1, 0, 0, 0, 0, 0], {"fate": "blown up"}),
        ("1.2", "5 6", [0, 0, 0, 0, 1, 0], {"jammed": 2}),
        ("1.2", "6 6", [0, 0, 0, 0, 0, 1], {"control_hit": True}),
        ("1.0", "1 5", [2, 0, 0, 0, 0, 0], {}),
        ("1.0", "3 6 6", [0, 0, 2, 5, 0, 0], {}),
        ("1.0", "4 6", [0, 0, 0, 1, 0, 0], {"slowed": 2}),
    ],
)
def test_each_critical_in_play(version, dice, lost, values):
    table = sea(version=version)
    land(table, dice)
    assert boxes_lost(table) == lost and values.items() <= table.unit("Goeben").values.items()


@pytest.mark.rule("WW1-9")
def test_the_critical_die_goes_with_the_first_hit_or_by_option_every_hit():
    first, every = sea(criticals="first"), sea(criticals="every")
    land(first, "5 1 6", hits=2)
    land(every, "5 1 6 6", hits=2)
    assert first.unit("Goeben").present and first.unit("Goeben").values["jammed"]
    assert every.unit("Goeben").values["fate"] == "blown up"


@pytest.mark.rule("WW1-9")
def test_jammed_steering_holds_her_for_two_moves():
    table = sea(goeben="speed = 10")
    land(table, "5 6")
    table.do("hold Moltke")
    for _ in range(2):
        assert table.until("plot").refused("turn Goeben port 30").rules == ("WW1-9",)
        table.do("next")
    table.until("plot").do("turn Goeben port 30", "next", "next")
    assert table.unit("Goeben").values["course"] == 330


@pytest.mark.rule("WW1-10")
def test_a_save_when_six_is_used_up_and_for_each_hull_hit_after():
    table = sea()
    cross_off(table, six=3)
    land(table, "6 1")
    assert table.do("next") and table.prompt.kind == "step"
    land(table, "6 1")
    table.do("next")
    assert "d6, needing 3 or more" in table.prompt.text
    assert "stays afloat" in table.do("3")
    land(table, "4 1")
    assert table.do("next") and table.prompt.kind == "step"
    land(table, "5 6 1", hits=2)
    table.do("next")
    assert "2 dice" in table.prompt.text
    assert "Goeben sinks" in table.do("6 2")
    table.do("next")
    assert table.state.verdict.winner == "Blue" and table.state.verdict.scores["Blue"] == 100


@pytest.mark.rule("WW1-10")
def test_a_wrecked_top_and_a_destroyer():
    table = sea(more=ship("Beagle", "Red", "Beagle"))
    cross_off(table, one=5, two=4, three=4, four=5, six=5)
    cross_off(table, "Beagle", six=1)
    table.until("sinking")
    assert "needing 4 or more" in table.prompt.text
    assert "Beagle sinks" in table.do("4") and table.unit("Goeben").present
