"""A throw of dice: what to call out, how its faces are read, and how they may be typed."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from itertools import product

from attrs import Factory, frozen

from .errors import BadInput
from .names import counted, listed, pick
from .state import Answer

Modifiers = tuple[tuple[str, int], ...]


@frozen
class Throw:
    """`count` dice alike, and perhaps `others` that are thrown with them and read only on success."""

    name: str
    rule: str
    sides: int
    count: int = 1
    #: Each class of outcome and its lowest modified value, lowest first. Without them, values are read.
    classes: tuple[tuple[str, int], ...] = ()
    wins: tuple[str, ...] = ()
    #: Faces that mean the same whatever the modifiers.
    natural: Mapping[int, str] = Factory(dict)
    others: tuple[tuple[str, int], ...] = ()
    modifiers: Modifiers = ()
    #: The rule can read a value off either end of the die.
    open_ended: bool = False
    needs: str = ""
    note: str = ""
    secret: bool = False
    #: A free modifier goes on the total, once.
    summed: bool = False
    #: The dice that are added up for each of the `count` scores: 2 for a handful of pairs.
    each: int = 1
    #: The score needed has just been read from a house table, though the rule itself is not ours.
    house_score: bool = False

    @property
    def dice(self) -> tuple[int, ...]:
        return (self.sides,) * self.count * self.each + tuple(sides for _, sides in self.others)

    def value(self, face: int, free: int = 0) -> int:
        value = face + sum(amount for _, amount in self.modifiers) + (0 if self.summed else free)
        return value if self.classes or self.open_ended else min(max(value, 1), self.sides)

    def outcome(self, face: int, free: int = 0) -> str:
        value = self.value(face, free)
        if not self.classes:
            return str(value)
        reached = [name for name, lowest in self.classes if value >= lowest]
        return self.natural.get(face) or (reached[-1] if reached else self.classes[0][0])

    def weights(self, free: int = 0) -> Counter[str]:
        falls = product(range(1, self.sides + 1), repeat=self.each)
        return Counter(self.outcome(sum(fall), free) for fall in falls)

    def chance(self, free: int = 0) -> Fraction:
        weights = self.weights(free)
        return Fraction(sum(weights[name] for name in self.wins), weights.total())

    def falls(self, answer: Answer) -> list[tuple[int, ...]]:
        """The faces of each score, in the order thrown; none where the result was given without them."""
        faces = () if answer.counts else answer.faces[: self.count * self.each]
        return [faces[start : start + self.each] for start in range(0, len(faces), self.each)]

    def outcomes(self, answer: Answer) -> list[str]:
        return [self.outcome(sum(fall), answer.modifier) for fall in self.falls(answer)]

    def tally(self, answer: Answer) -> Counter[str]:
        return Counter(answer.counts) + Counter(self.outcomes(answer))

    @property
    def dice_text(self) -> str:
        lead = f"{self.count * self.each if self.count * self.each > 1 else ''}d{self.sides}"
        return ", ".join([lead, *(name for name, _ in self.others)])

    def call_out(self, free: int = 0) -> str:
        """What the players must roll, with the modifiers worked in."""
        if self.each > 1:
            return f"{len(self.dice)} dice (d{self.sides}), read {self.each} at a time"
        dice = self.dice_text if self.count == 1 else f"{self.count} dice (d{self.sides})"
        good = [face for face in range(1, self.sides + 1) if self.outcome(face, free) in self.wins]
        if not self.wins:
            return dice
        if not good or len(good) == self.sides:
            return f"{dice}, {'any face' if good else 'no face'} will do"
        if len(good) == 1:
            return f"{dice}, needing {good[0]}"
        if good == list(range(good[0], self.sides + 1)):
            return f"{dice}, needing {good[0]} or more"
        if good == list(range(1, good[-1] + 1)):
            return f"{dice}, needing {good[-1]} or less"
        return f"{dice}, needing {listed([str(face) for face in good], 'or')}"

    def working(self, answer: Answer) -> str:
        """The arithmetic: `d10 3, needs 1–4: hit`."""
        tally = self.tally(answer)
        lead = ["+".join(map(str, fall)) for fall in self.falls(answer)]
        text = f"{self.dice_text.partition(',')[0]} {' '.join(lead) or '(result given)'}"
        modifiers = self.with_free(answer)
        if modifiers and lead:
            text += " " + " ".join(f"{amount:+} {why}".rstrip() for why, amount in modifiers)
        if self.summed:
            text += f" = {self.total(answer)}"
        elif not self.classes and self.count == 1 and (modifiers or not lead):
            text += f" = {next(iter(tally))}"
        elif modifiers and len(lead) == 1:
            text += f" = {self.value(sum(self.falls(answer)[0]), answer.modifier)}"
        if self.needs:
            text += f", needs {self.needs}" + " (house table)" * self.house_score
        if self.classes and self.count == 1:
            text += f": {next(iter(tally))}"
        elif self.classes:
            names = self.wins or [name for name, _ in self.classes]
            text += ": " + ", ".join(
                f"{name} ×{tally[name]}" for name in names if tally[name] or name == names[0]
            )
        faces = self.other_faces(answer)
        if faces and any(tally[name] for name in self.wins):
            text += "; " + ", ".join(
                f"{name} {face}" for (name, _), face in zip(self.others, faces, strict=True)
            )
        return text

    def with_free(self, answer: Answer) -> Modifiers:
        free = ((answer.why or "umpire's", answer.modifier),) if answer.modifier else ()
        return tuple(modifier for modifier in self.modifiers if modifier[1]) + free

    def other_faces(self, answer: Answer) -> tuple[int, ...]:
        return answer.faces[-len(self.others) :] if self.others else ()

    def total(self, answer: Answer) -> int:
        if "total" in answer.counts:
            return answer.counts["total"]
        return sum(int(value) * times for value, times in self.tally(answer).items()) + answer.modifier


class TooFewFaces(BadInput):
    pass


class TypedDice:
    """Dice as they were typed, to be used up throw by throw."""

    def __init__(self, text: str = "") -> None:
        self._words = text.replace(",", " ").replace("/", " ").replace(";", " ").casefold().split()

    def __bool__(self) -> bool:
        return bool(self._words)

    def __str__(self) -> str:
        return " ".join(self._words)

    def fits(self, throw: Throw) -> bool:
        try:
            TypedDice(str(self)).take(throw, "")
        except BadInput:
            return False
        return True

    def take(self, throw: Throw, key: str) -> Answer | None:
        """The next throw's answer, or None where `r` leaves it to the console."""
        word = self._words[0]
        if word == "r":
            del self._words[0]
            return None
        if word in ("hits", "hit", "result"):
            del self._words[0]
            counts = self._result(throw) if word == "result" else self._hits(throw)
            won = any(counts.get(name) for name in throw.wins)
            others = self._faces(throw, throw.dice[throw.count * throw.each :]) if won and self._words else ()
            return Answer(key, faces=others, counts=counts, by="table")
        return Answer(key, faces=self._faces(throw, throw.dice), by="table")

    def _faces(self, throw: Throw, dice: tuple[int, ...]) -> tuple[int, ...]:
        faces: list[int] = []
        while len(faces) < len(dice):
            if not self._words:
                raise TooFewFaces(
                    f"The throw for {throw.name} is {throw.dice_text}: it needs "
                    f"{counted(len(dice), 'face')}, and got {len(faces)}."
                )
            word, left = self._words.pop(0), dice[len(faces) :]
            if not re.fullmatch(r"[0-9]+", word):
                raise BadInput(f"'{word}' is not a die face. Type the faces, or r for the console to roll.")
            run = len(word) > 1 and len(left) > 1 and left[0] <= 10 and (word, left[0]) != ("10", 10)
            if run and len(word) > len(left):
                raise BadInput(f"'{word}' is {len(word)} faces, but {throw.name} needs only {len(left)}.")
            digits = list(word) if run else [word]
            faces += [_face(digit, sides) for digit, sides in zip(digits, left, strict=False)]
        return tuple(faces)

    def _number(self, wanted: str) -> int:
        word = self._words.pop(0) if self._words else ""
        if not re.fullmatch(r"-?[0-9]{1,6}", word):
            raise BadInput(f"Give {wanted}.")
        return int(word)

    def _hits(self, throw: Throw) -> dict[str, int]:
        if len(throw.classes) != 2 or len(throw.wins) != 1:
            raise BadInput(
                f"The faces matter for {throw.name}, so a count of hits will not do. Type the faces."
            )
        hits = self._number("the number of hits, as in `hits 3`")
        if not 0 <= hits <= throw.count:
            raise BadInput(f"{counted(throw.count, 'die', 'dice')} cannot score {hits} hits.")
        return {name: hits if name in throw.wins else throw.count - hits for name, _ in throw.classes}

    def _result(self, throw: Throw) -> dict[str, int]:
        if throw.summed:
            return {"total": self._number("the total, as in `result 7`")}
        if not throw.classes:
            values = [self._number("the value of each die, as in `result 4`") for _ in range(throw.count)]
            if not throw.open_ended and not all(1 <= value <= throw.sides for value in values):
                raise BadInput(f"The result of {throw.name} must be 1 to {throw.sides}.")
            return dict(Counter(map(str, values)))
        names = [(name, name) for name, _ in throw.classes]
        if throw.count == 1 or (self._words and self._words[0].isalpha()):
            return {pick(self._words.pop(0) if self._words else "", names, "result"): throw.count}
        counts: Counter[str] = Counter()
        while self._words and (given := re.fullmatch(r"(.+)=([0-9]{1,6})", self._words[0])):
            counts[pick(given[1], names, "result")] += int(given[2])
            del self._words[0]
        if not counts or counts.total() > throw.count:
            example = " ".join(f"{name}=1" for name in throw.wins or [names[-1][0]])
            raise BadInput(f"Say how the {throw.count} dice fell, as in `result {example}`.")
        failure = next((name for name, _ in names if name not in throw.wins), names[0][0])
        counts[failure] += throw.count - counts.total()
        return dict(counts)


def _face(word: str, sides: int) -> int:
    if (word, sides) in (("0", 10), ("00", 100)):
        return sides
    if len(word) > 6 or not 1 <= int(word) <= sides:
        again = " Throw a 0 again." if (word, sides) == ("0", 9) else ""
        raise BadInput(f"A d{sides} has no face {word[:12]}.{again}")
    return int(word)
