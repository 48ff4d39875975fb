"""WW1-4 and WW1-11: declaring fire. A battery keeps to its target, turn after turn, until told otherwise."""

import re
from collections.abc import Iterator

from attrs import frozen

from ...engine.kit import (
    Attack,
    BadInput,
    Flag,
    Play,
    RangeArg,
    State,
    System,
    SystemArg,
    TargetArg,
    Unit,
    UnitArg,
    Whole,
    counted,
    geometry,
    procedure,
    shown,
)
from .arcs import broadside_guns, guns_bearing, rakes
from .control import face_needed, in_doubt
from .hitting import CANNOT_FIRE, charted, version_of
from .movement import SHIPS
from .salvo import D9_TYPED, DIRECTED, GUNS, PENETRATION, RAKING, THROUGH_SMOKE, salvo
from .ships import (
    BORE,
    DECLARED_IN,
    FIRED_IN,
    HAD,
    ORDERED_AT,
    Tables,
    area,
    guns_left,
    has_fire_control,
    working_batteries,
)
from .sighting import notice

_AS_BEFORE = "as before"
_TARGET = TargetArg(help="the ship fired at")
_BATTERY = SystemArg(help="the battery: one, two or three", kinds=("battery",), optional=True)
_RAKE = Flag("rake", "chart 1.0: within 22° of the target's bow or stern", optional=True)
_SMOKE = Flag("smoke", "chart 1.2: another ship's smoke is in the way", optional=True)


@frozen
class Claims:
    """What the umpire has seen on the table; None where nothing was said."""

    rake: bool | None = None
    smoke: bool | None = None


@procedure(
    "fire",
    "WW1-4",
    SHIPS,
    _TARGET,
    _BATTERY,
    RangeArg(),
    Whole("guns", "how many guns bear", least=1, most=300, optional=True),
    _RAKE,
    _SMOKE,
    steps=["declare"],
    attack=True,
    example="fire Moltke Lion 25 8 / 7 66123451 3 2 4",
)
def fire(
    play: Play,
    ship: Unit,
    target: Unit,
    battery: System | None,
    taped: float | None,
    guns: int | None,
    rake: bool | None,
    smoke: bool | None,
) -> None:
    """Declare one battery's fire: the heaviest, unless you name another. The order stands until changed."""
    claims = Claims(rake, smoke)
    _check(play, ship, target, claims)
    battery = battery or working_batteries(ship)[0]
    left = guns_left(ship, battery.id)
    if not left:
        play.impossible("WW1-7", f"{ship} has no guns left in area {battery}.")
    play.require((guns or 0) <= left, "WW1-7", f"{ship} has only {counted(left, 'gun')} in area {battery}.")
    play.require(battery[FIRED_IN] != play.state.turn, "WW1-4", f"Battery {battery} has fired this turn.")
    inches = play.range(ship, target, taped)
    for rule, reason in _obstacles(play, ship, battery, inches):
        if rule == "WW1-1":
            play.impossible(rule, reason)
        play.require(False, rule, reason)
    if guns is None:
        guns = _guns_that_bear(play, ship, battery, target)
        if not guns and play.plotted(ship, target):
            play.impossible(
                "WW1-11", f"No gun of battery {battery} bears on {target}; `guns=N` overrules that."
            )
    _call_off(play, ship, battery)
    play.set(ship, ORDERED_AT, target.id, battery)
    _declare(play, ship, battery, target, inches, guns, claims)


@procedure(
    "broadside",
    "WW1-4",
    SHIPS,
    _TARGET,
    RangeArg(),
    _RAKE,
    _SMOKE,
    steps=["declare"],
    attack=True,
    example="broadside Moltke Lion 12",
)
def broadside(
    play: Play, ship: Unit, target: Unit, taped: float | None, rake: bool | None, smoke: bool | None
) -> None:
    """Order every battery to fire at one target, now and whenever it reaches and bears."""
    _check(play, ship, target, Claims(rake, smoke))
    batteries = [battery for battery in working_batteries(ship) if battery[FIRED_IN] != play.state.turn]
    if not batteries:
        play.impossible("WW1-4", f"Every battery of {ship} has fired this turn.")
    play.range(ship, target, taped)
    for battery in batteries:
        _call_off(play, ship, battery)
        play.set(ship, ORDERED_AT, target.id, battery)
        play.then(keep_firing, unit=ship, weapon=battery, rake=rake, smoke=smoke)


@procedure("hold", "WW1-4", SHIPS, _BATTERY, example="hold Moltke two")
def hold(play: Play, ship: Unit, battery: System | None) -> None:
    """Cease fire, with one battery or with all. Fire that is declared but not rolled is called off."""
    for each in [battery] if battery else ship.fitted("battery"):
        _call_off(play, ship, each)
        play.set(ship, ORDERED_AT, "", each)
    play.say(f"{ship} holds fire{f' with battery {battery}' if battery else ''}.", to=ship)


def standing_orders(state: State) -> list[tuple[Unit, System, Unit]]:
    """Each ship, battery and target whose order has yet to be declared in this turn."""
    return [
        (ship, battery, target)
        for ship in state.present()
        for battery in ship.fitted("battery")
        if battery[ORDERED_AT] and battery[DECLARED_IN] != state.turn and guns_left(ship, battery.id)
        if (target := _ordered_target(state, ship, battery))
    ]


def _ordered_target(state: State, ship: Unit, battery: System) -> Unit | None:
    target = state.units.get(battery[ORDERED_AT])
    if not (target and target.present):
        return None
    contact = state.contact(ship.side, target)
    return target if contact and not contact.lost else None


@procedure("repeat-orders", "WW1-4")
def repeat_orders(play: Play) -> None:
    for ship, battery, _ in standing_orders(play.state):
        play.then(keep_firing, unit=ship, weapon=battery)


@procedure("keep-firing", "WW1-4", UnitArg(), SystemArg(), _RAKE, _SMOKE)
def keep_firing(play: Play, ship: Unit, battery: System, rake: bool | None, smoke: bool | None) -> None:
    """Carry out a standing order, if it can be. Unlike `fire`, it is never refused."""
    target = play.state.units.get(battery[ORDERED_AT])
    if not (target and target.present and ship.present and guns_left(ship, battery.id)):
        return
    inches = play.range(ship, target)
    for rule, reason in _obstacles(play, ship, battery, inches):
        play.say(f"{ship} waits. {reason}", to=ship, rule=rule, detail=battery.id != "one")
        return
    guns = _guns_that_bear(play, ship, battery, target)
    _declare(play, ship, battery, target, inches, guns, Claims(rake, smoke))


def _check(play: Play, ship: Unit, target: Unit, claims: Claims) -> None:
    """What any order to fire must pass."""
    if claims.rake and version_of(play) != "1.0":
        raise BadInput("A rake belongs to chart 1.0, and this game uses 1.2.")
    if claims.smoke and version_of(play) != "1.2":
        raise BadInput("Smoke belongs to chart 1.2, and this game uses 1.0.")
    if target.id == ship.id:
        play.impossible("WW1-4", f"{ship} cannot fire at herself.")
    if not working_batteries(ship):
        play.impossible("WW1-7", f"{ship} has no guns left.")
    play.require(play.state.hostile(ship.side, target.side), "WW1-4", f"{target} is not an enemy of {ship}.")
    # A ship that was added in this step has not been sighted yet.
    notice(play, ship.side, target)
    if target.side in play.state.sides:
        notice(play, target.side, ship)


def _obstacles(play: Play, ship: Unit, battery: System, inches: float) -> Iterator[tuple[str, str]]:
    """The rule and the reason for each thing that stops this battery firing at this range."""
    reach = area(ship, battery.id).reach
    control = "fc" if has_fire_control(ship) else "lc"
    if inches > reach:
        yield "WW1-7", f"Battery {battery} reaches {reach} in, not {shown(inches)}."
    if play.state.tables["to-hit"].ask:
        # The umpire's own chart is asked for when the salvo is rolled.
        return
    needs = charted(play.state.tables, version_of(play), inches, control)
    if needs == CANNOT_FIRE:
        yield "WW1-3", f"Under local control there is no fire at {shown(inches)} in."
    if not needs:
        yield "WW1-1", f"The chart allows no fire at {shown(inches)} in."


def _guns_that_bear(play: Play, ship: Unit, battery: System, target: Unit) -> int:
    tables, left = play.state.tables, guns_left(ship, battery.id)
    if play.plotted(ship, target):
        guns = guns_bearing(tables, ship, battery.id, geometry.relative_bearing(ship, target))
        if not (tables["arcs"].ask or tables["line"].ask):
            return guns
        hint = "by our arcs"
    else:
        guns, hint = _likely_guns(tables, ship, battery)
    text = f"{ship}, battery {battery}: how many of {counted(left, 'gun')} bear on {target}"
    return play.ask(Whole("guns", most=left), text, guns, hint=hint, steady=hint == _AS_BEFORE)


def _likely_guns(tables: Tables, ship: Unit, battery: System) -> tuple[int, str]:
    """The answer to offer, and where it comes from."""
    abeam = broadside_guns(tables, ship, battery.id)
    if battery[BORE] and battery[HAD] == guns_left(ship, battery.id):
        return battery[BORE], _AS_BEFORE
    if battery[BORE]:
        return min(battery[BORE], abeam), "at most, with a mount lost since"
    return abeam, "as if abeam"


def _call_off(play: Play, ship: Unit, battery: System) -> None:
    for attack in list(play.state.attacks.values()):
        if (attack.actor, attack.weapon, attack.turn) == (ship.id, battery.id, play.state.turn):
            play.close(attack)
            play.say(f"{attack.label} is called off.", detail=True)


def _declare(
    play: Play, ship: Unit, battery: System, target: Unit, inches: float, guns: int, claims: Claims
) -> None:
    play.set(ship, DECLARED_IN, play.state.turn, battery)
    if not guns:
        play.say(f"{ship}, battery {battery}: no gun bears on {target}.", to=ship, rule="WW1-11")
        return
    left = guns_left(ship, battery.id)
    play.update(ship, {BORE: min(guns, left), HAD: left}, battery)
    rake = claims.rake
    if rake is None:
        rake = version_of(play) == "1.0" and play.plotted(ship, target) and rakes(play.table, ship, target)
    what = counted(guns, "gun") + ("" if battery.id == "one" else f" ({battery})")
    directed, smoke = has_fire_control(ship), bool(claims.smoke)
    attack = play.declare(
        salvo,
        ship,
        target,
        what,
        weapon=battery,
        values={
            GUNS: guns,
            PENETRATION: area(ship, battery.id).penetration,
            DIRECTED: directed,
            RAKING: rake,
            THROUGH_SMOKE: smoke,
        },
        known_to=target,
        seen_as="gunfire",
        range=inches,
    )
    odds = _forecast(play, attack) if directed else "local control"
    play.say(f"{attack.label}: {ship}, {what} at {target}, {shown(inches)} in{', raking' * rake}; {odds}.")


def _forecast(play: Play, attack: Attack) -> str:
    """Later fire can make the d9 needless or needed, so note too whether the dice typed ahead have one."""
    face = face_needed(play.state, attack, attack[GUNS], attack[THROUGH_SMOKE])
    lone = [bool(re.fullmatch("[0-9]", word)) for word in re.findall(r"[^\s,;/]+", play.call.dice)]
    play.revise(attack, {D9_TYPED: lone[:1] == [True]})
    if in_doubt(face):
        return f"so far the d9 needs {face}+"
    if attack[GUNS] > 1 and lone[:2] == [True, True]:
        raise BadInput(
            "So far this salvo needs no d9. Type the guns' dice as one run, with or without a d9 before "
            "it, so that neither is taken for the other: `/ 12234556`."
        )
    return f"so far {'on' if face <= 1 else 'off'} target with no d9"
