"""`Play`: all that a rule can ask for and all that it can do. It knows no screen, file or dice."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar, cast

from attrs import evolve

from . import geometry
from .arguments import RangeArg
from .asking import Audience, Question
from .facts import (
    AttackClosed,
    AttackPut,
    ContactDropped,
    ContactPut,
    Marked,
    Measured,
    Moved,
    UnitPut,
    UnitSet,
)
from .fields import Field, Value, Values
from .procedures import Procedure
from .state import FATE, GROUP, PHANTOM, PLOTTED, Attack, Call, Contact, System, Unit, X, Y, mark_name
from .throwing import Throwing

T = TypeVar("T")

#: The mark that says in which spell the umpire answered that no range has changed.
RANGES_STAND = "ranges_stand"


def stored(values: Mapping[Field[Any], object]) -> dict[str, Value]:
    return {field.name: cast("Value", value) for field, value in values.items()}


def pair(first: str, second: str) -> str:
    return "|".join(sorted((first, second)))


def group_key(unit: Unit) -> str:
    return f"{unit.side}:{unit[GROUP]}" if unit[GROUP] else unit.id


class Play(Throwing):
    """A rule sees its own changes in `state` at once; the game sees them when it returns."""

    def unit(self, unit: Unit | str) -> Unit:
        """The unit as it is now. A `Unit` in hand is a snapshot, and does not follow `set`."""
        return self.state.units[unit if isinstance(unit, str) else unit.id]

    def set(self, unit: Unit, field: Field[T], value: T, system: System | None = None) -> Unit:
        return self.update(unit, {field: value}, system)

    def update(self, unit: Unit, values: Mapping[Field[Any], object], system: System | None = None) -> Unit:
        now = self.unit(unit)
        holder = now.system(system.id) if system else now
        changed = stored({field: value for field, value in values.items() if holder[field] != value})
        if changed:
            self.emit(UnitSet(unit.id, changed, system.id if system else ""))
        return self.unit(unit)

    def place(self, unit: Unit, point: geometry.Point) -> Unit:
        return self.update(unit, {X: float(point[0]), Y: float(point[1])})

    def lose(self, unit: Unit, fate: str) -> Unit:
        """Take a unit out of the game: "sunk", "shot down"."""
        return self.set(unit, FATE, fate)

    def enter(self, parent: Unit, name: str, unit_type: str, values: Mapping[Field[Any], object]) -> Unit:
        """Bring in a new unit that comes from another, such as a flight from its carrier."""
        born = sum(unit_id.rpartition("+")[0] == parent.id for unit_id in self.state.units)
        unit = Unit(f"{parent.id}+{born + 1}", name, parent.side, unit_type, stored(values))
        self.emit(UnitPut(unit))
        return unit

    def mark(self, field: Field[T], value: T, key: str = "") -> None:
        """Set a value of the game as a whole. A side sees one that is not secret, if keyed by it or not at all."""
        if self.state.mark(field, key) != value:
            self.emit(Marked(mark_name(field.name, key), cast("Value", value)))

    def then(self, procedure: Procedure, **args: Value | Unit | System) -> None:
        """Run another rule when this one has finished, so that this one's results show first."""
        ids = {name: arg.id if isinstance(arg, Unit | System) else arg for name, arg in args.items()}
        self.follow_ups.append(Call(procedure.id, ids))

    def range(self, first: Unit, second: Unit, taped: float | None = None) -> float:
        """The range between two units: as taped, as computed between plotted ones, or as asked now."""
        key = pair(first.id, second.id)
        if taped is not None or self.amended_range is not None:
            distance = self.amended_range if self.amended_range is not None else cast(float, taped)
            self.emit(Measured(key, distance))
            return distance
        text = f"Range from {first} to {second}"
        return self._range(first, second, key, text, pair(group_key(first), group_key(second)))

    def group_range(self, first: Unit, second: Unit) -> float:
        """As `range`, but asked only once for each pair of groups. Within a taped group it is 0."""
        groups = group_key(first), group_key(second)
        taped = self.state.ranges.get(pair(first.id, second.id))
        if taped and taped.spell == self.state.spell:
            return taped.value
        if groups[0] == groups[1] and not self.plotted(first, second):
            return 0.0
        text = f"Range from {first[GROUP] or first} to {second[GROUP] or second}"
        return self._range(first, second, pair(*groups), text, None)

    def plotted(self, *units: Unit) -> bool:
        return all(self.unit(unit)[PLOTTED] for unit in units)

    def moved(self) -> None:
        """Models have moved within the turn, so taped ranges must be asked again."""
        self.emit(Moved())

    def _range(self, first: Unit, second: Unit, key: str, text: str, wider: str | None) -> float:
        state = self.state
        last = state.ranges.get(key)
        if last and last.spell == state.spell:
            return last.value
        computed = geometry.distance(
            geometry.position(self.unit(first)), geometry.position(self.unit(second))
        )
        if self.plotted(first, second):
            return computed
        between_groups = state.ranges.get(wider or "")
        planted = state.contact(first.side, second) if second[PHANTOM] else None
        hidden = [unit for unit in (first, second) if self.plotted(unit)]
        text += "".join(f" ({unit} is plotted at {unit[X]:.0f},{unit[Y]:.0f})" for unit in hidden)
        if planted and planted.range is not None and not last:
            hint, source = planted.range, "as planted"
        elif last:
            hint, source = last.value, "as before"
        elif between_groups:
            hint, source = between_groups.value, "between their groups"
        else:
            hint, source = computed, "as set up"
        question = Question(
            f"range {key}", text, RangeArg(), hint, self.rule, hint=source, steady=bool(last) or wider is None
        )
        distance = self.answer(question)
        assert isinstance(distance, int | float)
        self.emit(Measured(key, float(distance)))
        return float(distance)

    def sight(self, side: str, unit: Unit, **beliefs: Any) -> Contact:
        """Gain or renew a side's contact on a unit, as of this turn. `beliefs` are fields of `Contact`."""
        state = self.state
        known = state.contact(side, unit) or Contact(
            side, state.counters.get(f"track/{side}", 0) + 1, unit.id, first_turn=state.turn
        )
        return self.believe(known, **{"turn": state.turn, "lost": False, **beliefs})

    def believe(self, contact: Contact, **beliefs: Any) -> Contact:
        """Change a contact without renewing it."""
        known = self.state.contacts.get((contact.side, contact.unit))
        changed = evolve(known or contact, **beliefs)
        if changed != known:
            self.emit(ContactPut(changed))
        return changed

    def identify(self, side: str, unit: Unit, **beliefs: Any) -> Contact:
        """`sight`, with the unit's true side, type and name revealed."""
        truth = {"state": "identified", "flag": unit.side, "type": unit.type, "name": unit.name}
        return self.sight(side, unit, **{**truth, **beliefs})

    def drop(self, contact: Contact) -> None:
        self.emit(ContactDropped(contact.side, contact.unit))

    def declare(
        self,
        resolver: Procedure,
        actor: Unit,
        target: Unit,
        what: str,
        *,
        weapon: System | None = None,
        values: Mapping[Field[Any], object] | None = None,
        known_to: Audience = (),
        **details: Any,
    ) -> Attack:
        """Make an attack pending. `details` are further fields of `Attack`, such as `range` and `ready`."""
        attack = Attack(
            self.state.counters.get("attack", 0) + 1,
            resolver.id,
            actor.id,
            target.id,
            weapon.id if weapon else "",
            what,
            known_to=tuple(self.hearers(known_to)),
            turn=self.state.turn,
            values=stored(values or {}),
            **details,
        )
        self.emit(AttackPut(attack))
        self.declared.append(attack.number)
        return attack

    def revise(
        self, attack: Attack, values: Mapping[Field[Any], object] | None = None, **details: Any
    ) -> Attack:
        """Change a pending attack. One that its resolver revises stays pending; otherwise it is closed."""
        now = self.state.attacks[attack.number]
        merged: Values = {**now.values, **stored(values or {})}
        changed = evolve(now, values=merged, **details)
        self.revised.add(attack.number)
        if changed != now:
            self.emit(AttackPut(changed))
        return changed

    def close(self, attack: Attack) -> None:
        if attack.number in self.state.attacks:
            self.emit(AttackClosed(attack.number))

    def resolve(self, attacks: Iterable[Attack]) -> None:
        """Resolve these attacks as soon as this rule has finished."""
        self.follow_ups += [Call(attack.procedure, attack=attack.number) for attack in attacks]
