"""Pictures: what the umpire, or one side, knows. Everything shown to players is built from one."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import evolve, frozen

from .fields import Field, Value
from .ruleset import START, TURNS, RuleSet
from .sentences import label
from .state import PHANTOM, Attack, Contact, Place, State, Unit, mark_name
from .tables import Table

T = TypeVar("T")


@frozen
class Track:
    """A contact as its holder knows it."""

    side: str
    number: str
    state: str
    flag: str
    type: str
    name: str
    sensor: str
    bearing: float | None
    range: float | None
    at: tuple[float, float] | None
    course: float | None
    age: int
    lost: bool
    note: str
    holders: tuple[str, ...]
    #: What it really is; empty in a side's picture.
    truth: str = ""


@frozen
class Pending:
    actor: str
    target: str
    what: str
    stage: str
    ready: bool
    range: float | None
    band: str
    #: The picture's own side made it.
    own: bool = False
    #: 0 in a side's picture, since the count would give away hidden attacks.
    number: int = 0


@frozen
class Picture:
    title: str
    ruleset: str
    #: None for the umpire's.
    side: str | None
    sides: tuple[str, ...]
    allies: tuple[str, ...]
    enemies: tuple[str, ...]
    place: Place
    turns: int
    clock: str
    briefing: str
    units: tuple[Unit, ...]
    tracks: tuple[Track, ...]
    pending: tuple[Pending, ...]
    marks: Mapping[str, Value]
    tables: Mapping[str, Table]
    options: Mapping[str, Value]
    result: str
    #: For an automatic player alone: a number, the same all game, from which to vary its choices.
    whim: int = 0

    def mark(self, field: Field[T], key: str = "") -> T:
        name = mark_name(field.name, key)
        return field.of({field.name: self.marks[name]} if self.marks.get(name) is not None else {})


def picture(ruleset: RuleSet, state: State, side: str | None = None) -> Picture:
    """The umpire's picture, or with `side`, one built from that side's own units and contacts alone."""
    if side is None:
        units = tuple(state.roster())
        contacts = sorted(state.contacts.values(), key=lambda contact: contact.track)
        attacks = list(state.attacks.values())
        marks = state.marks
    else:
        units = tuple(_own(ruleset, unit) for unit in state.roster(side))
        contacts = state.contacts_of(side)
        attacks = [a for a in state.attacks.values() if side in (state.units[a.actor].side, *a.known_to)]
        names = [mark_name(f.name, key) for f in ruleset.settings if not f.secret for key in ("", side)]
        marks = {name: state.marks[name] for name in names if name in state.marks}
    return Picture(
        title=state.setup.title,
        ruleset=ruleset.name,
        side=side,
        sides=tuple(
            each.name for each in state.setup.sides if not (side and each.neutral) or each.name == side
        ),
        allies=tuple(s for s in state.sides if side and s != side and state.team(s) == state.team(side)),
        enemies=tuple(s for s in state.sides if side and state.hostile(side, s)),
        place=state.place if side is None or attacks else _outside_nested_turns(ruleset, state),
        turns=state.mark(TURNS),
        clock=clock(ruleset, state),
        briefing=next((each.briefing for each in state.setup.sides if each.name == side), ""),
        units=units,
        tracks=tuple(track(state, contact, side is None) for contact in contacts),
        pending=tuple(pending(state, attack, side) for attack in attacks),
        marks=marks,
        tables=state.tables,
        options=state.options,
        result=state.verdict.text if state.verdict else "",
    )


def _outside_nested_turns(ruleset: RuleSet, state: State) -> Place:
    """A nested turn is played only when something attacks, which a side that knows of no attack must not learn."""
    steps = ruleset.steps[: [step.id for step in ruleset.steps].index(state.place.step) + 1]
    if not steps[-1].nested:
        return state.place
    return evolve(
        state.place, step=next((s.id for s in reversed(steps) if not s.nested), steps[0].id), round=0
    )


def _own(ruleset: RuleSet, unit: Unit) -> Unit:
    def known(values: Mapping[str, Value], fields: Any) -> dict[str, Value]:
        return {
            field.name: values[field.name] for field in fields if not field.secret and field.name in values
        }

    kind = ruleset.types[unit.type]
    systems = tuple(evolve(s, values=known(s.values, kind.systems.get(s.kind, ()))) for s in unit.systems)
    return evolve(unit, values=known(unit.values, kind.all_fields.values()), systems=systems)


def track(state: State, contact: Contact, with_truth: bool) -> Track:
    return Track(
        contact.side,
        contact.number,
        contact.state,
        contact.flag,
        contact.type,
        contact.name,
        contact.sensor,
        contact.bearing,
        contact.range,
        contact.at,
        contact.course,
        state.turn - _last_held(state, contact),
        contact.lost,
        contact.note,
        tuple(state.units[holder].name for holder in contact.holders),
        state.units[contact.unit].name if with_truth else "",
    )


def _last_held(state: State, contact: Contact) -> int:
    """A false contact keeps as fresh as the side's real ones, or its age would give it away."""
    if contact.lost or not state.units[contact.unit][PHANTOM]:
        return contact.turn
    real = [
        c.turn for c in state.contacts_of(contact.side) if not c.lost and not state.units[c.unit][PHANTOM]
    ]
    return max(contact.turn, max(real, default=state.turn))


def pending(state: State, attack: Attack, side: str | None) -> Pending:
    own = side is not None and state.units[attack.actor].side == side
    whole = side is None or own
    # A taped range to a unit that the side has not located would locate it.
    other = attack.target if own else attack.actor
    contact = state.contacts.get((side or "", other))
    located = side is None or bool(contact and (contact.range is not None or contact.at))
    return Pending(
        label(state, attack.actor, side),
        label(state, attack.target, side),
        attack.what if whole else attack.seen_as or "attack",
        "half-rolled" if side is None and attack.held and attack.held.answers else attack.stage,
        attack.ready,
        attack.range if located else None,
        attack.band,
        own,
        attack.number if side is None else 0,
    )


def clock(ruleset: RuleSet, state: State) -> str:
    start = re.fullmatch(r"([0-9]{1,2})[:.]?([0-9]{2})", state.mark(START))
    if not start or not ruleset.minutes:
        return ""
    minutes = int(start[1]) * 60 + int(start[2]) + round(ruleset.minutes(state.tables) * (state.turn - 1))
    return f"{minutes // 60 % 24:02}:{minutes % 60:02}"
