"""The half of `Play` that asks: for rolls, table rows and choices. Who answers decides the use."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NoReturn, Protocol, TypeVar

from attrs import evolve, frozen

from . import limits
from .arguments import Scope
from .errors import BadInput, Breach, Refused
from .facts import Fact, Marked, Rolled, Said, fold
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

    def rolling(
        self,
        actor: Unit | None,
        weapon: System | str | None = None,
        target: Unit | None = None,
        *,
        to: Audience | None = None,
    ) -> None:
        """Say whose throws follow. They key the dice, and by default the actor's side alone sees them."""
        self._caster = Caster(actor, weapon.id if isinstance(weapon, System) else weapon or "", target, to)

    def die(
        self,
        name: str,
        sides: int,
        *,
        rule: str = "",
        modifiers: Mapping[str, int] | None = None,
        note: str = "",
        secret: bool = False,
    ) -> int:
        """One die's modified value. It stays within the die's faces unless `modifiers` is given."""
        throw = Throw(name, rule, sides, modifiers=tuple((modifiers or {}).items()), note=note, secret=secret)
        throw = evolve(throw, open_ended=modifiers is not None)
        return int(next(iter(throw.tally(self.throw(throw)))))

    def values(self, name: str, count: int, sides: int, *, rule: str = "", note: str = "") -> list[int]:
        """Several dice whose every value matters, lowest first."""
        throw = Throw(name, rule, sides, count, note=note)
        return sorted(map(int, throw.tally(self.throw(throw)).elements())) if count else []

    def total(
        self, name: str, count: int, sides: int, *, rule: str = "", note: str = "", secret: bool = False
    ) -> int:
        throw = Throw(name, rule, sides, count, note=note, secret=secret, summed=True)
        return throw.total(self.throw(throw)) if count else 0

    def hits(
        self,
        name: str,
        count: int,
        sides: int,
        *,
        at_least: int | None = None,
        at_most: int | None = None,
        rule: str = "",
        modifiers: Mapping[str, int] | None = None,
        natural: Mapping[int, bool] | None = None,
        words: tuple[str, str] = ("hit", "miss"),
        note: str = "",
        secret: bool = False,
    ) -> int:
        """How many of `count` dice succeed. `natural` names faces that always or never do."""
        throw = evolve(
            _test(name, rule, sides, at_least, at_most, words),
            count=count,
            modifiers=tuple((modifiers or {}).items()),
            natural={face: words[not wins] for face, wins in (natural or {}).items()},
            note=note,
            secret=secret,
        )
        return throw.tally(self.throw(throw))[words[0]] if count > 0 else 0

    def hit_with(
        self,
        name: str,
        sides: int,
        others: Mapping[str, int],
        *,
        at_least: int | None = None,
        at_most: int | None = None,
        rule: str = "",
        modifiers: Mapping[str, int] | None = None,
        note: str = "",
    ) -> tuple[int, ...] | Literal[False]:
        """One die to hit, thrown together with `others`: their faces on a hit, else False."""
        throw = evolve(
            _test(name, rule, sides, at_least, at_most, ("hit", "miss")),
            others=tuple(others.items()),
            modifiers=tuple((modifiers or {}).items()),
            note=note,
        )
        answer = self.throw(throw)
        return throw.other_faces(answer) if throw.tally(answer)["hit"] else False

    def handful(
        self,
        name: str,
        count: int,
        sides: int,
        classes: Mapping[str, int],
        *,
        wins: Sequence[str] = (),
        rule: str = "",
        modifiers: Mapping[str, int] | None = None,
        natural: Mapping[int, str] | None = None,
        note: str = "",
        secret: bool = False,
    ) -> Counter[str]:
        """How many dice fall in each class. `classes` gives each one's lowest value, lowest first."""
        throw = Throw(name, rule, sides, count, tuple(classes.items()), tuple(wins), natural or {})
        needs = f"{min(classes[name] for name in wins)}+" if wins and next(iter(classes)) not in wins else ""
        throw = evolve(
            throw, modifiers=tuple((modifiers or {}).items()), needs=needs, note=note, secret=secret
        )
        return throw.tally(self.throw(throw)) if count > 0 else Counter()

    def pairs(
        self, name: str, count: int, sides: int, classes: Mapping[str, int], *, rule: str = "", note: str = ""
    ) -> list[str]:
        """The class of each pair's total, in the order thrown. `classes` is as for `handful`."""
        if count < 1:
            return []
        throw = Throw(name, rule, sides, count, tuple(classes.items()), note=note, each=2)
        answer = self.throw(throw)
        return throw.outcomes(answer) or list(throw.tally(answer).elements())

    def throw(self, throw: Throw) -> Answer:
        """Make a throw, or use the dice that it has already had."""
        self.uphold()
        if throw.count > limits.DICE_IN_A_ROLL:
            raise BadInput(f"{throw.count} dice is too many: the limit is {limits.DICE_IN_A_ROLL} in a roll.")
        throw = evolve(throw, rule=throw.rule or self.rule)
        if (
            self._read_house_row
            and throw.needs
            and self.ruleset.standing(throw.rule, self._state.tables) != "house"
        ):
            throw = evolve(throw, house_score=True)
        self._read_house_row = False
        caster = self._caster
        ids = [
            caster.actor.id if caster.actor else "",
            caster.weapon,
            caster.target.id if caster.target else "",
        ]
        name = self._numbered(" ".join([*filter(None, ids), f"{throw.name} d{throw.sides}"]))
        kind = "|".join(
            [str(self._state.counters.get("turn", 0) + 1), throw.rule, *ids, throw.name + self.dice_mark]
        )
        known = self.recall(throw, name)
        if known and known.counts and not throw.summed and sum(known.counts.values()) != throw.count:
            known = None
        answer = known or self._new_throw(throw, name, kind)
        self.answers.append(answer)
        if throw.others and not answer.faces and any(answer.counts.get(won) for won in throw.wins):
            return evolve(answer, faces=self._other_dice(throw, name))
        # An amended rule may need more dice than it had, or fewer.
        while not answer.counts and len(answer.faces) < len(throw.dice):
            name += "+"
            short = evolve(throw, count=(len(throw.dice) - len(answer.faces)) // throw.each, others=())
            more = self._known.get(name) or self._new_throw(short, name, kind)
            self.answers.append(more)
            if more.counts:
                had = throw.tally(answer)
                answer = evolve(answer, faces=(), counts=had + Counter(more.counts))
            else:
                answer = evolve(answer, faces=answer.faces + more.faces)
        if known and not self.silent:
            self._say(self._sentence(throw, answer), (), throw.rule, "recalled")
        return answer

    def _other_dice(self, throw: Throw, name: str) -> tuple[int, ...]:
        """A hit that was given without faces still needs the dice that go with it."""
        overruled = self._known.get(name)
        if overruled and overruled.faces:
            self.answers[-1] = evolve(self.answers[-1], faces=throw.other_faces(overruled))
            return self.answers[-1].faces
        singles = (Throw(other, throw.rule, sides) for other, sides in throw.others)
        return tuple(int(next(iter(single.tally(self.throw(single))))) for single in singles)

    def _new_throw(self, throw: Throw, name: str, kind: str) -> Answer:
        if self.silent:
            return self._oracle.throw(throw, name, "")
        key = f"{kind}|{self.state.thrown.get(kind, 0)}"
        answer = self._oracle.throw(evolve(throw, note=spoken(self.state, self._heading(throw))), name, key)
        caster, text = self._caster, self._sentence(throw, answer)
        whole = spoken(self.state, text)
        to = () if throw.secret else caster.to if caster.to is not None else caster.actor or ()
        tally = throw.tally(answer)
        self.emit(
            Rolled(
                key,
                throw.rule,
                spoken(self.state, throw.name),
                throw.dice[throw.count :] if answer.counts and answer.faces else throw.dice,
                answer.faces,
                answer.by,
                whole,
                throw.with_free(answer),
                self._told(text, whole, to),
                mentioned(text),
                caster.actor.side if caster.actor else "",
                throw.secret,
                throw.count if throw.wins else 0,
                sum(tally[name] for name in throw.wins),
                str(throw.chance(answer.modifier)) if throw.wins else "",
            )
        )
        return answer

    def _heading(self, throw: Throw) -> str:
        who = " › ".join(str(unit) for unit in (self._caster.actor, self._caster.target) if unit)
        what = f"{throw.name} ({throw.note})" if throw.note else throw.name
        return f"{who}, {what}" if who else what[:1].upper() + what[1:]

    def _sentence(self, throw: Throw, answer: Answer) -> str:
        return f"{self._heading(throw)}: {throw.working(answer)}."

    def _numbered(self, name: str) -> str:
        self._asked[name] += 1
        return name if self._asked[name] == 1 else f"{name} #{self._asked[name]}"


def _test(
    name: str, rule: str, sides: int, at_least: int | None, at_most: int | None, words: tuple[str, str]
) -> Throw:
    good, bad = words
    floor = -limits.LARGEST_NUMBER
    if at_least is not None:
        return Throw(
            name, rule, sides, classes=((bad, floor), (good, at_least)), wins=(good,), needs=f"{at_least}+"
        )
    assert at_most is not None
    needs = f"1–{at_most}" if at_most > 1 else f"{at_most} or less" if at_most < 1 else "1"
    return Throw(name, rule, sides, classes=((good, floor), (bad, at_most + 1)), wins=(good,), needs=needs)
