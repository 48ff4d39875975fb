import pytest

from tests.rulesets.modern_gq.sea import blue, breaks, red, sea, value

FAR = red("Far", "Krivak", x=5000)


def position(table, name):
    return value(table, name, "x"), value(table, name, "y")


def in_the_air(*units, **top):
    return sea(*units, FAR, plotted=True, **top).until("move-aircraft")


@pytest.mark.rule("MGQ-1")
def test_a_turn_is_five_minutes_and_a_mile_five_cm():
    table = sea(blue("Glasgow", "Type 42"), FAR, start="06:00").until("move-ships", 3)
    assert "06:10" in table.do("view Blue")
    assert "85 cm" in table.do("range Glasgow Far 17nm")


@pytest.mark.rule("MGQ-2")
def test_the_nine_steps_in_order():
    table, titles = sea(blue("Glasgow", "Type 42"), FAR, plotted=True), []
    while table.state.turn == 1:
        titles.append(table.game.ruleset.step(table.state.place.step).title)
        table.do("next")
    assert titles == [
        *("Move detected subs", "Move ships", "Move undetected subs", "Move aircraft", "Submarines fire"),
        *("Detection", "Launch ASW helicopters", "Fire weapons", "Resolve attacks"),
    ]


@pytest.mark.rule("MGQ-2")
@pytest.mark.parametrize(("known", "step", "other"), [(True, "1", "3"), (False, "3", "1")])
def test_a_submarine_moves_before_the_ships_only_if_detected(known, step, other):
    table = sea(blue("Glasgow", "Type 42"), red("Kilo", "Kilo"), known=known)
    table.do(f"goto {other}")
    assert breaks(table, "move Kilo 0 12") == ["MGQ-2"]
    assert breaks(table, "move Glasgow 0 12") == ["MGQ-2"]
    assert "5 cm" in table.do(f"goto {step}", "move Kilo 0 12")


@pytest.mark.rule("MGQ-4", "MGQ-5")
def test_orders_stand_and_a_turn_is_paid_for_once():
    table = sea(blue("Glasgow", "Type 42"), FAR, plotted=True).until("move-ships")
    assert breaks(table, "move Glasgow 90 31") == ["MGQ-4"]
    assert "12 cm" in table.do("move Glasgow 45 30")
    assert "11 cm" in table.do("move Glasgow 46")
    table.do("move Glasgow 90", "next")
    assert position(table, "Glasgow") == (11, 0)
    table.do("goto 2", "next")
    assert position(table, "Glasgow") == (11, 0)
    assert position(table.until("move-undetected", 2), "Glasgow") == (24, 0)


@pytest.mark.rule("MGQ-5")
@pytest.mark.parametrize("design", ["Nimitz", "Merchant"])
def test_a_cvn_or_merchant_turns_ninety_degrees_at_most(design):
    table = sea(blue("Big", design), FAR).until("move-ships")
    table.do("move Big 270")
    assert breaks(table, "move Big 269") == ["MGQ-5"]


@pytest.mark.rule("MGQ-6", "MGQ-7")
def test_hull_boxes_come_from_the_length_unless_given():
    table = sea(blue("A", "Type 42"), blue("B", "Type 42", length="700 ft", k=1.7), red("C", "Kilo", hull=2))
    assert [value(table, name, "hull") for name in "ABC"] == [3, 9, 2]


@pytest.mark.rule("MGQ-9")
def test_each_type_keeps_to_its_move_and_top_level():
    table = in_the_air(
        blue("Lynx", "Lynx"), blue("Jet", "Tomcat"), blue("Odd", "Tomcat", move=300, top_level=4)
    )
    table.do("fly Lynx 0 40", "fly Jet 0 400", "fly Odd 0 300")
    assert [breaks(table, line) for line in ("fly Lynx 0 41", "fly Jet 0 401", "fly Odd 0 301")] == [
        ["MGQ-9"]
    ] * 3
    table.do("fly Lynx medium", "set Odd level high", "fly Odd very high")
    assert breaks(table, "fly Lynx high") == ["MGQ-9"]


@pytest.mark.rule("MGQ-9")
def test_a_supersonic_type_flying_subsonic_turns_tighter():
    table = in_the_air(blue("Jet", "Tomcat"))
    assert "25 cm apart" in table.do("fly Jet 90 201")
    assert "15 cm apart" in table.do("fly Jet 90 200")
    assert breaks(table, "fly Jet 180 44") == ["MGQ-9"]
    table.do("fly Jet 90 115", "next")
    assert position(table, "Jet") == (110.61, 10.61)


@pytest.mark.rule("MGQ-10")
def test_two_levels_a_turn_at_a_quarter_of_the_move_each():
    table = in_the_air(blue("Jet", "Sea Harrier", level="high"))
    assert breaks(table, "fly Jet very low") == ["MGQ-10"]
    assert breaks(table, "fly Jet 0 101 low") == ["MGQ-10"]
    table.do("fly Jet low")
    assert breaks(table, "fly Jet very low") == ["MGQ-10"]
    table.do("next")
    assert position(table, "Jet") == (0, 100)
    assert position(table.until("submarine-fire", 2), "Jet") == (0, 300)


@pytest.mark.rule("MGQ-11")
def test_each_aircraft_at_very_low_risks_a_crash():
    table = in_the_air(blue("Low", "Skyhawk", aircraft=3, level="very low"), blue("Safe", "Skyhawk"))
    table.do("next", "2 3 50")
    assert (value(table, "Low", "aircraft"), table.state.place.step) == (2, "submarine-fire")


@pytest.mark.rule("MGQ-14")
def test_bombers_go_right_in_and_missile_carriers_stop_to_release():
    ship = red("Target", "Krivak", y=190, speed=0)
    table = in_the_air(blue("Bomber", "Skyhawk"), blue("Shooter", "Super Etendard"), ship)
    table.do("chase Bomber Target", "chase Shooter Target", "next")
    assert position(table, "Bomber") == (0, 190)
    assert position(table, "Shooter")[1] == pytest.approx(190 - 30 * 5, abs=1)


@pytest.mark.rule("MGQ-2")
def test_cap_moves_after_the_attackers():
    table = in_the_air(blue("Cap", "Tomcat"), red("Raid", "Badger", y=500, course=180))
    table.do("chase Cap Raid", "next")
    assert position(table, "Cap") == position(table, "Raid") == (0, 300)


@pytest.mark.rule("MGQ-12")
def test_launch_and_recovery_each_take_a_turn():
    table = in_the_air(blue("Ship", "Type 22", speed=0), blue("Lynx", "Lynx", base="Ship"))
    assert "stern" in table.do("launch Lynx")
    assert breaks(table, "fly Lynx 0 40") == ["MGQ-12"]
    table.until("move-aircraft", 2).do("set Lynx Stingray ammo 0", "recover Lynx")
    assert value(table, "Lynx", "status") == "recovering"
    table.until("move-aircraft", 3)
    assert (value(table, "Lynx", "status"), value(table, "Lynx", "ammo", "Stingray")) == ("on deck", 2)


@pytest.mark.rule("MGQ-12")
def test_a_carrier_heads_within_45_degrees_of_the_wind_unless_it_flies_vstol():
    flights = [blue("Cat", "Tomcat", base="Ship"), blue("Jump", "Sea Harrier", base="Ship")]
    table = in_the_air(blue("Ship", "Nimitz", course=36), *flights, settings={"wind": 350})
    assert breaks(table, "launch Cat") == ["MGQ-12"]
    assert "your call" in table.do("launch Jump")
    assert "bow" in table.do("set Ship course 35", "launch Cat")


@pytest.mark.rule("MGQ-2")
def test_step_seven_is_for_alert_helicopters_against_a_detected_submarine():
    flights = [blue("Ready", "Lynx", base="Ship", alert=True), blue("Stowed", "Lynx", base="Ship")]
    table = sea(blue("Ship", "Type 22"), *flights, red("Kilo", "Kilo"), FAR, known=False)
    table.do("reveal Blue Far", "goto 7")
    assert breaks(table, "launch Ready") == breaks(table, "launch Ready Far") == ["MGQ-2"]
    table.do("reveal Blue Kilo", "rename Ship Renamed")
    assert breaks(table, "launch Stowed") == ["MGQ-2"]
    table.do("launch Ready")
    assert value(table, "Ready", "chasing") == "T02"


def test_aircraft_that_go_home_are_not_losses():
    table = in_the_air(blue("Jet", "Skyhawk"), blue("Ship", "Type 42"))
    table.until("move-aircraft", 2).do("home Jet")
    table.until("resolve", 4)
    assert value(table, "Jet", "fate") == "gone home"
    assert table.game.ruleset.score(table.state) == {"Blue": 0, "Red": 0}
