"""Steps 5 and 8: the orders to fire, who may give them, and which weapon is meant."""

from ...engine.kit import (
    PHANTOM,
    Choice,
    Play,
    RangeArg,
    System,
    SystemArg,
    TargetArg,
    Unit,
    UnitArg,
    Whole,
    procedure,
)
from .air_combat import intercept
from .air_defence import fire_at_aircraft
from .bombing import begin_strafing, drop_bombs
from .condition import armed_with, fighting_strength, level_of, on_deck, working
from .contacts import bearing_only, gained_on, held
from .fields import (
    AIR,
    AIR_BANDS,
    AMMO,
    CRIPPLED,
    FIRED,
    FIRED_EARLY,
    GUNS,
    LEVEL,
    SALVO,
    SHIP,
    STATUS,
    SUBMARINE,
    WEAPONS,
)
from .flight import FLIGHT
from .gunnery import open_fire
from .measures import charts, cm_text, reach_cm
from .missiles import fire_missiles
from .underwater import attack_submarine, fire_torpedoes

SUBMARINE_FIRE, WEAPONS_FIRE = "submarine-fire", "fire"
#: The kinds of weapon that can attack each type of vessel, the obvious one first.
SUITED = {SHIP: ("gun", "torpedo", "missile", "bomb"), SUBMARINE: ("torpedo", "asw")}
_LAUNCH = {"missile": fire_missiles, "torpedo": fire_torpedoes, "asw": attack_submarine, "bomb": drop_bombs}
WEAPON = SystemArg(help="the weapon, if not the obvious one", kinds=WEAPONS, optional=True)


def _check_attacker(play: Play, unit: Unit) -> None:
    state = play.state
    early = state.place.step == SUBMARINE_FIRE
    play.require(not unit[CRIPPLED], "MGQ-22", f"{unit} is crippled, and cannot fire.")
    if unit.type != SUBMARINE:
        play.require(not early, "MGQ-2", f"Only submarines fire in step 5; {unit} fires in step 8.")
    elif early:
        play.set(unit, FIRED_EARLY, state.turn)
    else:
        play.require(unit[FIRED_EARLY] != state.turn, "MGQ-3", f"{unit} fired in step 5, so not in step 8.")
    if unit.type in AIR:
        play.require(unit[STATUS] == "flying", "MGQ-12", f"{unit} is {unit[STATUS]}.")
        play.require(fighting_strength(unit), "MGQ-13", f"{unit} is dispersed, and must head home.")


def _check_target(play: Play, unit: Unit, target: Unit) -> None:
    state = play.state
    if target.id == unit.id:
        play.impossible("MGQ-2", f"{unit} cannot fire on itself.")
    play.require(not on_deck(target), "MGQ-12", f"{target} is on deck: attack its ship.")
    if state.team(target.side) == state.team(unit.side) and not target[PHANTOM]:
        play.say(f"Take care: {target} is a friend of {unit}.", rule="MGQ-26")
        return
    contact = held(state, unit.side, target)
    replying = any(
        (a.actor, a.target) == (target.id, unit.id) and a.band in AIR_BANDS for a in state.attacks.values()
    )
    play.require(contact or replying, "MGQ-24", f"{unit.side} holds no contact on {target}.")
    snap_shot = play.option("snap_shots") and state.place.step != SUBMARINE_FIRE
    if contact and unit.type == SUBMARINE and not snap_shot:
        fresh = gained_on(contact) >= state.turn
        play.require(not fresh, "MGQ-2", f"{target} was gained this turn; a submarine waits until the next.")
    if target.side not in state.sides:
        play.say(f"For you alone: {target} is neutral.", rule="MGQ-26")


def _check_located(play: Play, unit: Unit, target: Unit) -> None:
    blind = bearing_only(play.state.contact(unit.side, target))
    play.require(not blind, "MGQ-24", f"ESM gives only a bearing on {target}: not enough for this weapon.")


def _candidates(play: Play, unit: Unit, target: Unit, named: System | None) -> list[System]:
    kinds = SUITED[target.type]
    if named is None:
        return [weapon for kind in kinds for weapon in armed_with(unit, kind)]
    if named.kind not in kinds:
        play.impossible("MGQ-25", f"{named} cannot attack a {target.type}.")
    play.require(working(named), "MGQ-22", f"{named} on {unit} is knocked out.")
    return [named]


def _obvious(play: Play, weapons: list[System], cm: float) -> System:
    """The first that can fire. A ship with guns never spends a missile unless it is named."""
    if weapons[0].kind == "gun":
        return weapons[0]
    tables, turn = charts(play), play.state.turn
    able = (w for w in weapons if w.kind == "bomb" or (cm <= reach_cm(tables, w) and w[FIRED] != turn))
    return next(able, weapons[0])


def _launch(play: Play, unit: Unit, target: Unit, weapon: System, cm: float, count: int | None) -> None:
    if weapon.kind != "bomb":
        reach = reach_cm(charts(play), weapon)
        rule = "MGQ-14" if unit.type in AIR and weapon.kind == "missile" else "MGQ-25"
        play.require(cm <= reach, rule, f"{weapon} reaches {cm_text(reach)}, not {cm_text(cm)}.")
    if weapon.kind in ("torpedo", "asw"):
        play.require(
            weapon[FIRED] != play.state.turn, "MGQ-25", f"{unit} has already fired {weapon} this turn."
        )
    if weapon.kind == "asw" and unit.type in AIR:
        low = level_of(unit) <= play.table("sonar").whole("highest_level")
        play.require(low, "MGQ-25", f"{unit} is at {unit[LEVEL]}, too high to attack a submarine.")
    usual = weapon[AMMO] if weapon.kind == "bomb" else min(weapon[SALVO], weapon[AMMO])
    _LAUNCH[weapon.kind](play, unit, target, weapon, cm, count or max(1, usual))


def _attack_vessel(
    play: Play, unit: Unit, target: Unit, named: System | None, taped: float | None, count: int | None
) -> None:
    weapons = _candidates(play, unit, target, named)
    if not weapons and not (unit[GUNS] and target.type == SHIP):
        play.impossible("MGQ-25", f"{unit} has no weapon left that can attack a {target.type}.")
    cm = play.range(unit, target, taped)
    weapon = _obvious(play, weapons, cm) if weapons else None
    if weapon is None or weapon.kind != "missile":
        _check_located(play, unit, target)
    if weapon is None:
        begin_strafing(play, unit, target, cm)
    elif weapon.kind == "gun":
        open_fire(play, unit, target, named, cm, count)
    else:
        _launch(play, unit, target, weapon, cm, count)


def _attack(
    play: Play, unit: Unit, target: Unit, weapon: System | None, taped: float | None, count: int | None
) -> None:
    _check_attacker(play, unit)
    _check_target(play, unit, target)
    if target.type not in AIR:
        _attack_vessel(play, unit, target, weapon, taped, count)
        return
    if unit.type in AIR:
        intercept(play, unit, target, None, play.range(unit, target, taped), count or 1)
    elif unit.type == SHIP:
        _check_located(play, unit, target)
        # A whole group fires in one roll, so the range between the groups will do.
        cm = play.group_range(unit, target) if taped is None else play.range(unit, target, taped)
        fire_at_aircraft(play, unit, target, weapon, cm)
    else:
        play.impossible("MGQ-13", "A submarine cannot fire at aircraft.")


@procedure(
    "fire",
    "MGQ-3",
    UnitArg(groups=True),
    TargetArg(),
    WEAPON,
    RangeArg(),
    Whole("count", "rounds to fire, or mounts that bear", least=1, most=99, optional=True, keyword=True),
    steps=[WEAPONS_FIRE, SUBMARINE_FIRE],
    attack=True,
    example="fire glasgow krivak 40 / 3 5 2",
)
def fire(
    play: Play, unit: Unit, target: Unit, weapon: System | None, taped: float | None, count: int | None
) -> None:
    """Attack anything with the obvious weapon: guns at a ship, air defence at aircraft, ASW at a submarine."""
    _attack(play, unit, target, weapon, taped, count)


@procedure(
    "salvo",
    "MGQ-25",
    UnitArg(groups=True),
    TargetArg(),
    Whole("count", "how many to fire; from aircraft, how many each", least=1, most=99),
    WEAPON,
    RangeArg(),
    steps=[WEAPONS_FIRE, SUBMARINE_FIRE],
    attack=True,
    example="salvo amazon krivak 2",
)
def salvo(
    play: Play, unit: Unit, target: Unit, count: int, weapon: System | None, taped: float | None
) -> None:
    """Fire a number of missiles or torpedoes."""
    if target.type in AIR:
        play.impossible("MGQ-13", "Aircraft are attacked with `fire` or `engage`.")
    if weapon is None and unit.type == SHIP and target.type == SHIP:
        weapon = next(iter(armed_with(unit, "missile", "torpedo")), None)
        if weapon is None:
            play.impossible("MGQ-25", f"{unit} has no anti-ship missile left.")
    _attack(play, unit, target, weapon, taped, count)


@procedure(
    "engage",
    "MGQ-17",
    FLIGHT,
    TargetArg(types=AIR),
    Choice("band", AIR_BANDS, "one band only; else every band passed through", optional=True),
    RangeArg(help="the closest that they came this turn"),
    Whole("attacks", "attacks in each band", least=1, most=9, default=1, keyword=True),
    steps=[WEAPONS_FIRE],
    attack=True,
    example="engage tomcats T03 long attacks=2",
)
def engage(
    play: Play, flight: Unit, target: Unit, band: str | None, taped: float | None, attacks: int
) -> None:
    """Air combat: one attack in each band that the two passed through this turn, or in the band named."""
    if target.type not in AIR:
        play.impossible("MGQ-17", f"{target} is not in the air: use `fire`.")
    _check_attacker(play, flight)
    _check_target(play, flight, target)
    intercept(play, flight, target, band, play.range(flight, target, taped), attacks)


@procedure(
    "strafe",
    "MGQ-15",
    FLIGHT,
    TargetArg(types=[SHIP]),
    RangeArg(),
    steps=[WEAPONS_FIRE],
    attack=True,
    example="strafe harriers krivak 0",
)
def strafe(play: Play, flight: Unit, target: Unit, taped: float | None) -> None:
    """A gun pass on a ship, from Low or Very Low and in contact."""
    _check_attacker(play, flight)
    _check_target(play, flight, target)
    begin_strafing(play, flight, target, play.range(flight, target, taped))
