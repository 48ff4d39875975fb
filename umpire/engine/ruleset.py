"""What a rule set tells the engine about itself."""

from __future__ import annotations

import tomllib
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import Factory, frozen

from .fields import Choice, Field, Flag, Text, Value, Whole
from .geometry import Scale
from .procedures import Procedure
from .sequence import Step
from .state import COMMON_FIELDS, Contact, State, Unit, Verdict
from .tables import Table
from .views import Card, Grid, Ladder

if TYPE_CHECKING:
    from .muster import ListedShip
    from .pictures import Picture
    from .play import Play

STANDINGS = ("source", "reading", "house")

TURNS = Whole("turns", "the last turn; 0 for no limit", default=0)
START = Text("start", "the time of day on turn 1, such as 06:00", default="")
DICE = Choice("dice", ("console", "table"), "who rolls", default="console")
SECRET_DICE = Choice("secret_dice", ("console", "table"), "who makes the secret rolls", default="console")
BLUFF = Flag("bluff", "stop at hidden units' steps even when there are none", default=True)
ENGINE_SETTINGS: tuple[Field[Any], ...] = (TURNS, START, DICE, SECRET_DICE, BLUFF)


@frozen
class Rule:
    id: str
    title: str
    standing: str
    text: str
    #: The parts of a mixed rule that are our reading, or our own.
    reading: str = ""
    house: str = ""


@frozen
class Option:
    name: str
    rule: str
    text: str
    #: The default comes first.
    choices: tuple[Value, ...]

    @property
    def field(self) -> Field[bool] | Field[str]:
        if isinstance(self.choices[0], bool):
            return Flag(self.name, self.text)
        return Choice(self.name, [str(choice) for choice in self.choices], self.text)


@frozen
class UnitType:
    name: str
    fields: tuple[Field[Any], ...]
    #: Each kind of system that it may carry, and that kind's fields.
    systems: Mapping[str, tuple[Field[Any], ...]] = Factory(dict)
    #: Works out derived values, such as hull boxes. Raises BadKey for a unit that makes no sense.
    prepare: Callable[[Unit, State], Unit] | None = None
    #: The field that counts the members of a formation, for `split`.
    strength: Field[int] | None = None

    @property
    def all_fields(self) -> dict[str, Field[Any]]:
        common: tuple[Field[Any], ...] = COMMON_FIELDS
        return {field.name: field for field in common + self.fields}


# Cached properties need a __dict__, and a rule set is compared by identity.
@frozen(slots=False, eq=False)
class RuleSet:
    name: str
    title: str
    #: The game that it is based on, and whose it is.
    credit: str
    #: The folder that holds tables.toml, classes.toml, template.toml and the training files.
    folder: Path
    scale: Scale
    steps: tuple[Step, ...]
    unit_types: tuple[UnitType, ...]
    #: What the umpire can type.
    orders: tuple[Procedure, ...]
    #: What resolves attacks or is queued by `Play.then`. Steps' own procedures need not be listed.
    procedures: tuple[Procedure, ...]
    #: What `umpire resolve` offers.
    calculators: tuple[Procedure, ...]
    card: Callable[[Unit, Mapping[str, Table]], Card]
    score: Callable[[State], Mapping[str, float]]
    #: The automatic player: the commands that a side gives at this step, from its picture alone.
    policy: Callable[[Picture], Iterable[str]]
    #: The scenario keys for a ship on a fleet list, given the library class that it matched, if any.
    enlist: Callable[[ListedShip, Unit | None], Mapping[str, object]]
    #: Values of the game as a whole that a scenario or `set` may give.
    settings: tuple[Field[Any], ...] = ()
    #: Ways of leaving the game that are not losses, such as "arrived".
    safe_fates: tuple[str, ...] = ()
    #: Asked as each turn ends: has somebody won? By default, the last side afloat has.
    decide: Callable[[State], Verdict | None] | None = None
    board: Callable[[Picture], Ladder | Grid | None] | None = None
    #: What `help` adds about this moment, such as the attacks that are possible.
    hints: Callable[[State], Iterable[str]] | None = None
    #: Faults of a scenario as a whole, such as a unit off the board.
    check: Callable[[State], Iterable[str]] | None = None
    #: Brings what follows from a unit's boxes, such as its speed or its sinking, into line after a ruling.
    settle: Callable[[Play, Unit], None] | None = None
    #: Fills in a planted contact, and tells its side of it, just as detection would for a real one.
    disguise: Callable[[Play, Contact], None] | None = None
    #: Every point that a unit has passed, where the track chart needs more than one a turn.
    wake: Callable[[Unit], Iterable[tuple[float, float]]] | None = None
    #: The length of a turn, for the clock.
    minutes: Callable[[Mapping[str, Table]], float] | None = None

    @cached_property
    def _book(self) -> dict[str, Any]:
        return tomllib.loads((self.folder / "tables.toml").read_text(encoding="utf-8"))

    @cached_property
    def rules(self) -> dict[str, Rule]:
        return {name: Rule(name, **_unwrapped(raw)) for name, raw in self._book["rules"].items()}

    @cached_property
    def options(self) -> dict[str, Option]:
        given = self._book.get("options", {}).items()
        return {
            name: Option(name, o["rule"], _unwrapped(o)["text"], tuple(o["choices"])) for name, o in given
        }

    @cached_property
    def tables(self) -> dict[str, Table]:
        return {name: _table(name, _unwrapped(raw)) for name, raw in self._book.get("tables", {}).items()}

    @cached_property
    def types(self) -> dict[str, UnitType]:
        return {unit_type.name: unit_type for unit_type in self.unit_types}

    @cached_property
    def all_settings(self) -> dict[str, Field[Any]]:
        return {field.name: field for field in ENGINE_SETTINGS + self.settings}

    @cached_property
    def runnable(self) -> dict[str, Procedure]:
        hooks = [hook for step in self.steps for hook in (step.enter, step.leave) if hook]
        return {procedure.id: procedure for procedure in (*self.orders, *self.procedures, *hooks)}

    def step(self, step_id: str) -> Step:
        return next(step for step in self.steps if step.id == step_id)

    def step_number(self, step_id: str) -> str:
        """Steps of the turn are numbered from 1; those of the set-up are not."""
        numbered = [step.id for step in self.steps if not step.setup]
        return str(numbered.index(step_id) + 1) if step_id in numbered else ""

    def standing(self, rule_id: str, tables: Mapping[str, Table]) -> str:
        """A rule's standing in a game: one whose table has been replaced is a house rule."""
        if any(table.replaced and table.rule == rule_id for table in tables.values()):
            return "house"
        return self.rules[rule_id].standing if rule_id in self.rules else ""

    def cite(self, rule_id: str, tables: Mapping[str, Table]) -> str:
        """The id and standing, and whether we have added to it: "MGQ-8 source+reading"."""
        rule, standing = self.rules.get(rule_id), self.standing(rule_id, tables)
        if rule is None or standing == "house":
            return f"{rule_id} {standing}".strip()
        own = {table.standing for table in tables.values() if table.rule == rule_id}
        added = (
            "house"
            if rule.house or "house" in own
            else "reading"
            if rule.reading or "reading" in own
            else standing
        )
        return f"{rule_id} {standing}" + f"+{added}" * (added != standing)


def _unwrapped(raw: Mapping[str, Any]) -> dict[str, Any]:
    return {key: " ".join(value.split()) if isinstance(value, str) else value for key, value in raw.items()}


def _table(name: str, raw: Mapping[str, Any]) -> Table:
    columns = raw.get("columns") or raw["values"]
    rows = raw.get("rows") or [raw["values"].values()]
    return Table(
        name,
        raw["rule"],
        raw["standing"],
        raw["text"],
        tuple(columns),
        tuple(tuple(row) for row in rows),
        raw.get("keys", {}),
        {column: tuple(words) for column, words in raw.get("choices", {}).items()},
        tuple(raw.get("positive", ())),
    )
