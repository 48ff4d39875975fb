"""The part of `Play` that speaks, forbids, and asks for table rows and choices. Who answers decides the use."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn, Protocol, TypeVar

from attrs import evolve, frozen

from .arguments import Scope
from .errors import Breach, Refused
from .facts import Fact, Marked, Said, fold
from .fields import Field, Value, shown
from .house import cell_field
from .sentences import mentioned, spoken
from .state import Answer, Call, State, System, Unit
from .tables import Row, Table, describe
from .throws import Throw

if TYPE_CHECKING:
    from .ruleset import RuleSet

T = TypeVar("T")
EVERYONE = "*"
#: The marks that hold what the umpire has read from a printed chart.
CHART = "chart"
#: Who may hear: sides, units standing for their sides, or EVERYONE.
Audience = str | Unit | Iterable[str | Unit]


@frozen
class Question:
    key: str
    text: str
    field: Field[Any]
    default: Value = None
    rule: str = ""
    #: Where the default comes from: "as before".
    hint: str = ""
    #: Its default holds if the umpire says that nothing has changed.
    steady: bool = False
    #: It asks for an argument that was left off the order.
    argument: bool = False


class Oracle(Protocol):
    """Whoever answers a rule."""

    def throw(self, throw: Throw, name: str, key: str) -> Answer:
        """`name` is what the answer is stored under, and `key` is what console dice are drawn from."""

    def answer(self, question: Question) -> Value: ...

    def outcome(self, success: bool, result: Mapping[str, Value]) -> None: ...


class Waiting(Exception):
    """The rule cannot go on until the umpire answers."""

    def __init__(self, wanted: Question | Throw, name: str = "") -> None:
        self.wanted = wanted
        self.name = name


@frozen
class Caster:
    """Whose throw it is, and who may see it."""

    actor: Unit | None = None
    weapon: str = ""
    target: Unit | None = None
    to: Audience | None = None


class Asking:
    def __init__(self, ruleset: RuleSet, state: State, oracle: Oracle, call: Call, rule: str) -> None:
        self.ruleset = ruleset
        self.call = call
        self.rule = rule
        self.facts: list[Fact] = []
        self.answers: list[Answer] = []
        self.breaches: list[Breach] = []
        self.follow_ups: list[Call] = []
        self.declared: list[int] = []
        self.revised: set[int] = set()
        self.amended_range: float | None = None
        #: The dice that a throw has already had. An amendment puts its own choice here.
        self.recall: Callable[[Throw, str], Answer | None] = lambda throw, name: self._known.get(name)
        #: Sets an amendment's dice apart from all others.
        self.dice_mark = ""
        #: Nobody will read the sentences: odds are being counted.
        self.silent = False
        self._oracle = oracle
        self._opening = self._state = state
        self._folded = 0
        self._known = {answer.key: answer for answer in call.answers}
        self._asked: Counter[str] = Counter()
        self._caster = Caster()
        self._read_house_row = False

    @property
    def state(self) -> State:
        if self._folded < len(self.facts):
            self._state = fold(self._state, self.facts[self._folded :])
            self._folded = len(self.facts)
        return self._state

    def emit(self, fact: Fact) -> None:
        self.facts.append(fact)

    def restart(self) -> None:
        """Forget the facts emitted so far."""
        self.facts, self._state, self._folded = [], self._opening, 0

    def option(self, name: str) -> Value:
        return self._state.options[name]

    def hearers(self, to: Audience) -> list[str]:
        named = [to] if isinstance(to, str | Unit) else list(to)
        sides = {who.side if isinstance(who, Unit) else who for who in named}
        return [side.name for side in self._state.setup.sides if side.name in sides or EVERYONE in sides]

    def say(self, text: str, *, to: Audience = (), rule: str | None = None, detail: bool = False) -> None:
        """Log a sentence, which the sides in `to` hear too. Write units into it as `f"{unit}"`, never by name.

        A `detail` is left out of the console's small log panel.
        """
        self._say(text, to, self.rule if rule is None else rule, "detail" if detail else "")

    def tell(self, side: str | Unit, text: str, *, rule: str = "") -> None:
        """Give the umpire a line to say aloud to one side, in that side's own terms."""
        for name in () if self.silent else self.hearers(side):
            self.emit(Said(spoken(self.state, text, name), rule, {name: ""}, mentioned(text), "aloud"))

    def _say(self, text: str, to: Audience, rule: str, kind: str) -> None:
        if not self.silent:
            whole = spoken(self.state, text)
            self.emit(Said(whole, rule, self._told(text, whole, to), mentioned(text), kind))

    def _told(self, text: str, whole: str, to: Audience) -> dict[str, str]:
        heard = {side: spoken(self.state, text, side) for side in self.hearers(to)}
        return {side: "" if words == whole else words for side, words in heard.items()}

    def require(self, allowed: object, rule: str, reason: str) -> None:
        """Note a breach unless `allowed`. All breaches are given together, and `force` overrides them."""
        if not allowed:
            self.breaches.append(Breach(rule, spoken(self.state, reason)))

    def impossible(self, rule: str, reason: str) -> NoReturn:
        """Refuse what could not be carried out even if forced."""
        raise Refused(*self.breaches, Breach(rule, spoken(self.state, reason)), forceable=False)

    def uphold(self) -> None:
        """Refuse now if any rule has been broken. Every question and throw does this first."""
        if self.breaches and not self.call.forced:
            raise Refused(*self.breaches)

    def outcome(self, success: bool, **result: Value) -> None:
        """The point at which the attack's result is known. Odds count up to here and no further."""
        self._oracle.outcome(success, result)

    def ask(
        self, field: Field[T], text: str, default: T | None = None, *, hint: str = "", steady: bool = False
    ) -> T:
        """Put a question to the umpire. Give a default wherever one makes sense.

        A `steady` default is last turn's answer, and holds unasked once the umpire says that nothing has changed.
        """
        given: Any = default.id if isinstance(default, Unit | System) else default
        key = self._numbered(" ".join([field.name, *mentioned(text)]))
        value = self.answer(Question(key, text, field, given, self.rule, hint, steady))
        actor = self._caster.actor
        return field.load(value, Scope(self.ruleset, self.state, {"unit": actor.id if actor else None}))

    def answer(self, question: Question) -> Value:
        self.uphold()
        answer = self._known.get(question.key)
        if answer is None:
            asked = evolve(question, text=spoken(self.state, question.text))
            answer = self._known[question.key] = Answer(question.key, self._oracle.answer(asked))
        if answer not in self.answers:
            self.answers.append(answer)
        return answer.value

    def table(self, name: str, /, **keys: Value) -> Row:
        """A row of a table in force, which is logged. Where the table is set to `ask`, its cells are asked for."""
        table = self._state.tables[name]
        if not table.ask:
            row = table.row(**keys)
            if keys and not self.silent:
                self._read_house_row = table.standing == "house"
                cells = {column: row.cell(column) for column in table.columns if column not in keys}
                self._say(f"Table {name}, {describe(keys)}: {describe(cells)}.", (), table.rule, "row")
            return row
        return Row(partial(self._chart_cell, table, keys))

    def _chart_cell(self, table: Table, keys: Mapping[str, Value], column: str) -> Value:
        """Asked once in a step. After that the umpire's own last answer is offered in place of ours."""
        key, place = f"{table.id} {describe(keys)} {column}", self.state.place
        now = f"{place.turn} {place.step} {place.side} {place.round}"
        last = self.state.marks.get(f"{CHART}/{key}")
        if isinstance(last, tuple) and last[1] == now:
            return last[0]
        ours = table.find(**keys)
        default, hint = (
            (last[0], "as before")
            if isinstance(last, tuple)
            else (ours.cell(column) if ours else None, "in our table")
        )
        text = f"Your {table.id} chart{', ' if keys else ''}{describe(keys)}: {column.replace('_', ' ')}"
        field = cell_field(self.ruleset.tables.get(table.id, table), column)
        value = self.answer(Question(key, text, field, default, table.rule, hint))
        self.emit(Marked(f"{CHART}/{key}", (value, now)))
        self._say(f"{text} {shown(value)}.", (), "", "row")
        return value

    def find(self, name: str, /, **keys: Value) -> Row | None:
        """As `table`, but None where the keys are past the table's last limit."""
        table = self._state.tables[name]
        return self.table(name, **keys) if table.ask or table.find(**keys) else None

    def _numbered(self, name: str) -> str:
        self._asked[name] += 1
        return name if self._asked[name] == 1 else f"{name} #{self._asked[name]}"
