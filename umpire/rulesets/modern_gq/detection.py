"""Step 6: who gains, keeps and loses which contact (MGQ-24), and the orders that switch sensors."""

from typing import Any

from attrs import frozen

from umpire.engine.kit import (
    COURSE,
    PLOTTED,
    Choice,
    Contact,
    Flag,
    Play,
    Unit,
    UnitArg,
    geometry,
    procedure,
)

from .classification import classify
from .condition import flying, in_order, on_deck
from .contacts import (
    AIRBORNE,
    EYE,
    LISTENING,
    REGAINED,
    SENSORS,
    SUBMERGED,
    SURFACE,
    bearing_only,
    held,
)
from .fields import ACTIVE, AIR, DEPTH, EW, RADAR_ON, SONAR_ON, SUBMARINE
from .measures import cm_text, miles_in_cm
from .sensors import Sensors


@frozen
class Look:
    """One unit's sensor that has the target within its reach."""

    observer: Unit
    cm: float
    #: The target is within half the reach.
    close: bool


@procedure("detect", "MGQ-24")
def detect(play: Play) -> None:
    state, sensors = play.state, Sensors(play)
    targets = [unit for unit in state.present() if not on_deck(unit)]
    for side in state.sides:
        observers = [unit for unit in state.present(side=side) if unit.type not in AIR or flying(unit)]
        found = set()
        for target in targets:
            if state.team(target.side) != state.team(side):
                looks = _looks(play, sensors, observers, target)
                if sensor := _search(play, side, target, looks):
                    _hold(play, side, target, sensor, looks[sensor])
                    found.add(target.id)
        for contact in play.state.contacts_of(side):
            if contact.unit not in found:
                _fade(play, contact)


def _looks(play: Play, sensors: Sensors, observers: list[Unit], target: Unit) -> dict[str, list[Look]]:
    looks: dict[str, list[Look]] = {}
    mile = miles_in_cm(play.state.tables, 1)
    for observer in observers:
        reaches = sensors.reaches(observer, target)
        cm = play.group_range(observer, target) if reaches else 0
        for sensor, miles in reaches.items():
            reach = round(miles * mile, 2)
            if cm <= reach:
                looks.setdefault(sensor, []).append(Look(observer, cm, cm <= reach / 2))
    return looks


def _search(play: Play, side: str, target: Unit, looks: dict[str, list[Look]]) -> str:
    """The best sensor that has the target: one secret roll for each kind, however many units carry it."""
    contact = held(play.state, side, target)
    tracked = bool(contact and contact.holders)
    play.rolling(None, side, target)
    for sensor in (sensor for sensor in SENSORS if sensor in looks):
        if sensor == EYE or (tracked and (sensor == LISTENING or not bearing_only(contact))):
            return sensor
        close = any(look.close for look in looks[sensor])
        needs = play.table("detection", sensor=sensor).whole("close" if close else "far")
        if play.hits(sensor, 1, 10, at_most=needs, words=("contact", "nothing"), note=side, secret=True):
            return sensor
    return ""


def _hold(play: Play, side: str, target: Unit, sensor: str, looks: list[Look]) -> None:
    was = play.state.contact(side, target)
    report = _report(play, target, sensor, min(looks, key=lambda look: look.cm))
    if was and was.lost:
        report["values"] = {**was.values, REGAINED.name: play.state.turn}
    contact = play.sight(side, target, holders=tuple(look.observer.id for look in looks), **report)
    contact = classify(play, contact, target, max(look.observer[EW] for look in looks), sensor == EYE)
    if news := _news(was, contact):
        play.tell(side, f"{contact.number} {news}: {_description(contact)}.")


def _report(play: Play, target: Unit, sensor: str, nearest: Look) -> dict[str, Any]:
    """The console knows bearings and positions only of plotted units; the table shows the rest."""
    located, there = sensor != LISTENING, geometry.position(target)
    bearing = geometry.bearing(geometry.position(nearest.observer), there)
    return {
        "sensor": sensor,
        "note": AIRBORNE if target.type in AIR else SUBMERGED if target.type == SUBMARINE else SURFACE,
        "bearing": float(round(bearing) % 360) if play.plotted(nearest.observer, target) else None,
        "range": float(round(nearest.cm)) if located else None,
        "at": there if located and target[PLOTTED] else None,
        "course": target[COURSE] if located and target[PLOTTED] else None,
    }


def _news(was: Contact | None, now: Contact) -> str:
    if was is None:
        return "is new"
    if was.lost:
        return "is regained"
    if (was.state, was.type) != (now.state, now.type):
        return f"is {now.state}"
    return "is located" if was.range is None and now.range is not None else ""


def _description(contact: Contact) -> str:
    what = " ".join(filter(None, (contact.flag, contact.type, contact.name))) or f"unknown {contact.note}"
    bearing = "" if contact.bearing is None else f", bearing {contact.bearing:03.0f}"
    distance = ", no range" if contact.range is None else f", {cm_text(contact.range)}"
    return f"{what}, by {contact.sensor}{bearing}{distance}"


def _fade(play: Play, contact: Contact) -> None:
    """A sensor's contact is lost at once. A report, which no unit holds, is believed a little longer."""
    age, limits = play.state.turn - contact.turn, play.table("fading")
    if contact.lost:
        if age > limits.whole("forgotten_after") and not _under_attack(play, contact):
            play.drop(contact)
    elif contact.holders or age > limits.whole("report_turns"):
        play.believe(contact, lost=True, holders=())
        play.tell(contact.side, f"{contact.label} is lost.")


def _under_attack(play: Play, contact: Contact) -> bool:
    return any(attack.target == contact.unit for attack in play.state.attacks.values())


ON = Flag("on", "on or off")


@procedure("radar", "MGQ-24", UnitArg(groups=True), ON, example="radar glasgow off")
def radar(play: Play, unit: Unit, on: bool) -> None:
    """Switch radars on or off. A silent unit gives ESM nothing to hear, but has no area defence."""
    if not unit.fitted("radar"):
        play.impossible("MGQ-24", f"{unit} has no radar.")
    play.set(unit, RADAR_ON, on)
    play.say(f"{unit} switches radar {'on' if on else 'off'}.", to=unit)


@procedure("sonar", "MGQ-24", UnitArg(groups=True), ON, example="sonar glasgow on")
def sonar(play: Play, unit: Unit, on: bool) -> None:
    """Start or stop pinging. Active sonar finds a quiet submarine, and is heard from far off."""
    if on and not any(each[ACTIVE] for each in in_order(unit, "sonar")):
        play.impossible("MGQ-24", f"{unit} has no working active sonar.")
    play.set(unit, SONAR_ON, on)
    play.say(f"{unit} {'starts' if on else 'stops'} pinging.", to=unit)


@procedure(
    "depth",
    "MGQ-24",
    UnitArg(types=[SUBMARINE], groups=True),
    Choice("depth", DEPTH.choices, "deep or periscope"),
    example="depth kilo periscope",
)
def depth(play: Play, submarine: Unit, wanted: str) -> None:
    """At periscope depth a submarine can see and use ESM, and radar close by can find its mast."""
    play.set(submarine, DEPTH, wanted)
    play.say(f"{submarine} goes {'deep' if wanted == 'deep' else 'to periscope depth'}.", to=submarine)
