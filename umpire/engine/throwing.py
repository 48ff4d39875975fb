"""The part of `Play` that throws dice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal

from attrs import evolve

from . import limits
from .asking import Asking, Audience, Caster
from .errors import BadInput
from .facts import Rolled
from .sentences import mentioned, spoken
from .state import Answer, System, Unit
from .throws import Throw

if TYPE_CHECKING:
    pass


class Throwing(Asking):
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
