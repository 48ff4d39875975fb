"""The umpire's say over what a side believes: false contacts, wrong names, and reveals."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..engine.arguments import RangeArg, Scope, SideArg, TargetArg, find_contact, is_track
from ..engine.errors import BadInput
from ..engine.facts import Ruled, UnitPut
from ..engine.fields import Choice, Field, Flag, Number, Text, Value, shown
from ..engine.muster import classes_of, commission
from ..engine.names import matches, pick
from ..engine.pictures import track
from ..engine.play import Play
from ..engine.state import CONTACT_STATES, PHANTOM, PLOTTED, Contact, State, Unit, X, Y
from .doing import Doing
from .line import Command, Word, bind, take
from .wording import track_sentence

_BELIEFS: tuple[Field[Any], ...] = (
    Choice("state", CONTACT_STATES, optional=True),
    *(Text(name, optional=True) for name in ("type", "name", "side", "sensor", "note")),
    Number("bearing", most=360, optional=True),
    RangeArg(),
    Number("x", least=None, optional=True),
    Number("y", least=None, optional=True),
    Flag("lost", optional=True),
)
FIELDS = {field.name: field for field in _BELIEFS}


def named_contact(scope: Scope, words: Sequence[Word]) -> tuple[Contact, Sequence[Word]] | None:
    """Read `T02` or `blue T02` from the front of the words."""
    texts = [word.text for word in words[:2] if not word.name]
    if (
        texts
        and is_track(texts[0])
        and all(u.name.casefold() != texts[0].casefold() for u in scope.state.roster())
    ):
        return find_contact(scope.state, texts[0]), words[1:]
    if len(texts) == 2 and is_track(texts[1]):
        return find_contact(scope.state, texts[1], str(SideArg("side").parse(texts[0], scope))), words[2:]
    return None


def _beliefs(values: Mapping[str, Value], contact: Contact | None) -> dict[str, Any]:
    beliefs: dict[str, Any] = {"flag" if name == "side" else name: value for name, value in values.items()}
    if "x" in beliefs or "y" in beliefs:
        x, y = (contact and contact.at) or (0.0, 0.0)
        beliefs["at"] = (beliefs.pop("x", x), beliefs.pop("y", y))
    return beliefs


def _announce(play: Play, contact: Contact, kind: str, ruling: str, was: Contact | None, why: str) -> None:
    before = (
        f"It was {track_sentence(play.ruleset, track(play.state, was, False))}."
        if was
        else "It had no contact."
    )
    play.emit(Ruled(kind, ruling, before, why, (contact.unit,)))
    play.tell(contact.side, track_sentence(play.ruleset, track(play.state, contact, False)) + ".")


def set_contact(play: Play, contact: Contact, given: Mapping[Field[Any], Value], why: str) -> None:
    values = {field.name: value for field, value in given.items()}
    beliefs = _beliefs(values, contact)
    unit, level = play.unit(contact.unit), values.get("state")
    if level and not unit[PHANTOM]:
        known = CONTACT_STATES.index(str(level))
        truth = {
            "type": unit.type * (known > 0),
            "flag": unit.side * (known > 1),
            "name": unit.name * (known > 1),
        }
        beliefs = truth | beliefs
    elif not level and (values.get("name") or values.get("type")):
        beliefs["state"] = "identified" if values.get("name") or contact.name else "classified"
    changes = ", ".join(f"{name} {shown(value)}" for name, value in values.items())
    _announce(
        play,
        play.believe(contact, **beliefs),
        "set",
        f"{contact.side} {contact.number}: {changes}",
        contact,
        why,
    )


def misidentify(doing: Doing, command: Command) -> None:
    held = named_contact(doing.scope, command.words)
    words = [word for word in held[1] if word.text.casefold() != "as" or word.name] if held else []
    if not held or not words:
        raise BadInput(
            "Give the side, its track and what it takes it for, as in `misidentify SIDE T02 as NAME`."
        )
    values = bind([word for word in words if word.name], _BELIEFS, doing.scope)
    if name := " ".join(word.text for word in words if not word.name):
        like = matches(name, [(unit.name, unit) for unit in doing.state.roster()])
        unit = like[0][1] if len(like) == 1 else None
        values = (
            {"name": unit.name, "type": _known_type(doing.state, unit, held[0]), "side": unit.side}
            if unit
            else {"name": name}
        ) | values
    with doing.ruling() as play:
        set_contact(play, held[0], {FIELDS[name]: value for name, value in values.items()}, command.why)


def _known_type(state: State, unit: Unit, contact: Contact) -> str:
    """The word that detection has used for this unit, which may be finer than its type."""
    known = [c.type for c in state.contacts.values() if c.unit == unit.id and c.name == unit.name and c.type]
    return next(iter(known), contact.type or unit.type)


def plant(doing: Doing, command: Command) -> None:
    side, rest = take(command.words, SideArg("side", "the side that is to be fooled"), doing.scope)
    values = bind(rest, _BELIEFS[1:] + _BELIEFS[:1], doing.scope)
    level = "identified" if values.get("name") else "classified" if values.get("type") else "detected"
    disguise = doing.ruleset.disguise
    # A false contact borrows the sensor of a real one, or its blank would give it away.
    borrowed = next((c.sensor for c in reversed(doing.state.contacts_of(str(side))) if c.sensor), "report")
    beliefs = {"state": level, "sensor": "" if disguise else borrowed, **_beliefs(values, None)}
    with doing.ruling() as play:
        phantom = _phantom(doing, str(side), values)
        play.emit(UnitPut(phantom))
        contact = play.sight(str(side), phantom, **beliefs)
        ruling = f"{side} is given a false contact, {contact.number}"
        if disguise:
            play.emit(Ruled("plant", ruling, "It had no contact.", command.why, (phantom.id,)))
            disguise(play, contact)
        else:
            _announce(play, contact, "plant", ruling, None, command.why)


def _phantom(doing: Doing, side: str, values: Mapping[str, Value]) -> Unit:
    """Something for a false contact to point at, so that it can be fired on like a real one."""
    state: State = doing.state
    types = matches(str(values.get("type", "")), [(name, name) for name in doing.ruleset.types])
    designs = list(classes_of(doing.ruleset, state).values())
    design = next((each for each in designs if types and each.type == types[0][1]), designs[0])
    owner = next((other for other in state.sides if state.hostile(side, other)), side)
    number = 1 + sum(unit_id.startswith("false-") for unit_id in state.units)
    unit = commission(doing.ruleset, state, design, f"false contact {number}", owner)
    place: dict[str, Value] = {
        X.name: values.get("x", 0.0),
        Y.name: values.get("y", 0.0),
        PLOTTED.name: "x" in values,
    }
    return Unit(
        f"false-{number}",
        unit.name,
        owner,
        unit.type,
        {**unit.values, **place, PHANTOM.name: True},
        unit.systems,
    )


def reveal(doing: Doing, command: Command) -> None:
    scope = doing.scope
    if held := named_contact(scope, command.words):
        side, unit_id, rest = held[0].side, held[0].unit, held[1]
    else:
        named, rest = take(
            command.words, SideArg("side", "a side, a unit or track, and side, type or name"), scope
        )
        target, rest = take(rest, TargetArg(help="the unit to reveal"), scope)
        side, unit_id = str(named), str(target)
    unit, was = doing.state.units[unit_id], doing.state.contacts.get((side, unit_id))
    if unit[PHANTOM]:
        raise BadInput(f"That contact is false. `remove {side} {was.number if was else ''}` takes it away.")
    parts = [(name, name) for name in ("side", "type", "name", "all", "position")]
    wanted = {pick(word.text, parts, "thing to reveal called") for word in rest}
    truth = {"side": unit.side, "type": unit.type, "name": unit.name}
    beliefs = _beliefs({name: value for name, value in truth.items() if wanted & {name, "all"}}, was)
    if "position" in wanted:
        beliefs["at"] = (unit[X], unit[Y])
    level = 2 if "name" in beliefs else 1 if "type" in beliefs else 0
    beliefs["state"] = CONTACT_STATES[max(level, CONTACT_STATES.index(was.state) if was else 0)]
    with doing.ruling() as play:
        contact = play.sight(side, unit, sensor=was.sensor if was else "report", **beliefs)
        ruling = f"{unit.name} is revealed to {side}" + (f": {', '.join(sorted(wanted))}" if wanted else "")
        _announce(play, contact, "reveal", ruling, was, command.why)
