"""Step 6: who gains, keeps and loses which contact (MGQ-24), and the orders that switch sensors."""

from typing import Any

from ...engine.kit import (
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
from .condition import in_order, on_deck
from .contacts import (
    AIRBORNE,
    EYE,
    LISTENING,
    PASSIVE_SONAR,
    RADAR,
    REGAINED,
    SUBMERGED,
    SURFACE,
    bearing_only,
    held,
)
from .fields import ACTIVE, AIR, DEPTH, RADAR_ON, SONAR_ON, SUBMARINE
from .lookouts import Look, Lookouts
from .measures import cm_text
from .sensors import Sensors


@procedure("detect", "MGQ-24")
def detect(play: Play) -> None:
    state, sensors = play.state, Sensors(play)
    targets = [unit for unit in state.present() if not on_deck(unit)]
    for side in state.sides:
        lookouts, found = Lookouts(play, sensors, side), set()
        friends = {other for other in state.sides if not state.hostile(side, other)}
        for target in (unit for unit in targets if unit.side not in friends):
            looks = lookouts.looks(target)
            if sensor := _search(play, side, target, looks):
                _hold(play, side, target, sensor, looks[sensor])
                found.add(target.id)
        for contact in play.state.contacts_of(side):
            if contact.unit not in found:
                _fade(play, contact)


def _search(play: Play, side: str, target: Unit, looks: dict[str, Look]) -> str:
    """The best sensor that has the target: one secret roll for each kind, however many units carry it."""
    contact = held(play.state, side, target)
    tracked = bool(contact and contact.holders)
    play.rolling(None, side, target)
    for sensor, look in looks.items():
        if sensor == EYE or (tracked and (sensor == LISTENING or not bearing_only(contact))):
            return sensor
        needs = play.table("detection", sensor=sensor).whole("close" if look.close else "far")
        if play.hits(sensor, 1, 10, at_most=needs, words=("contact", "nothing"), note=side, secret=True):
            return sensor
    return ""


def _hold(play: Play, side: str, target: Unit, sensor: str, look: Look) -> None:
    was = play.state.contact(side, target)
    report = _report(play, target, sensor, look) | classify(play, was, target, look.ew, sensor == EYE)
    if was and was.lost:
        report["values"] = {**was.values, REGAINED.name: play.state.turn}
    contact = play.sight(side, target, **report)
    if news := _news(was, contact):
        play.tell(side, f"{contact.number} {news}: {_description(contact)}.")


def _report(play: Play, target: Unit, sensor: str, look: Look) -> dict[str, Any]:
    """The console knows bearings and positions only of plotted units; the table shows the rest."""
    located, there, nearest = sensor != LISTENING, geometry.position(target), look.holders[0]
    plotted = nearest[PLOTTED] and target[PLOTTED]
    return {
        "sensor": sensor,
        "holders": tuple(holder.id for holder in look.holders),
        "note": AIRBORNE if target.type in AIR else SUBMERGED if target.type == SUBMARINE else SURFACE,
        "bearing": float(round(geometry.bearing(geometry.position(nearest), there)) % 360)
        if plotted
        else None,
        "range": float(round(look.cm)) if located else None,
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
    what = (
        " ".join(filter(None, (contact.flag, contact.type, contact.name)))
        or f"unknown {contact.note} contact"
    )
    bearing = "" if contact.bearing is None else f", bearing {contact.bearing:03.0f}"
    distance = ", no range" if contact.range is None else f", {cm_text(contact.range)}"
    return f"{what}, by {contact.sensor}{bearing}{distance}"


def disguise(play: Play, contact: Contact) -> None:
    kind = play.unit(contact.unit).type
    realm = AIRBORNE if kind in AIR else SUBMERGED if kind == SUBMARINE else SURFACE
    if contact.type in (SURFACE, SUBMERGED, AIRBORNE):
        realm, contact = contact.type, play.believe(contact, type="", state="detected")
    sensor = (
        PASSIVE_SONAR
        if realm == SUBMERGED
        else LISTENING
        if contact.range is None and contact.bearing is not None
        else RADAR
    )
    contact = play.believe(contact, note=contact.note or realm, sensor=contact.sensor or sensor)
    play.tell(contact.side, f"{contact.number} {_news(None, contact)}: {_description(contact)}.")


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
