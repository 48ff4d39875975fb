"""Who answers a rule in a live game: typed dice first, then the console's, else the umpire is asked."""

from collections.abc import Mapping

from attrs import evolve

from ..engine import dice
from ..engine.asking import Question, Waiting
from ..engine.fields import Value
from ..engine.play import RANGES_STAND
from ..engine.ruleset import DICE, SECRET_DICE
from ..engine.state import Answer, Call, State
from ..engine.throws import Throw, TypedDice


class Nobody:
    """Answers nothing, so a rule stops at the first thing that it still needs."""

    def throw(self, throw: Throw, name: str, key: str) -> Answer:
        raise Waiting(throw, name)

    def answer(self, question: Question) -> Value:
        raise Waiting(question)

    def outcome(self, success: bool, result: Mapping[str, Value]) -> None:
        """Only odds stop here."""


class AtTheTable(Nobody):
    def __init__(
        self, seed: str, state: State, call: Call, *, hurry: bool = False, rolls: bool = True
    ) -> None:
        """In a `hurry`, questions take their defaults and the console rolls. Without `rolls`, it never does."""
        self.typed = TypedDice(call.dice)
        self.modifier = call.modifier
        #: A sentence for each default that was taken unasked.
        self.assumed: list[tuple[Question, Value]] = []
        self._why = call.why
        self._seed = seed
        self._state = state
        self._hurry = hurry
        self._rolls = rolls

    def is_secret(self, throw: Throw) -> bool:
        return throw.secret and self._state.mark(SECRET_DICE) == "console"

    def throw(self, throw: Throw, name: str, key: str) -> Answer:
        secret = self.is_secret(throw)
        answer = None
        if self.typed and not secret:
            answer = self.typed.take(throw, name)
        elif not (secret or self._hurry or (self._state.mark(DICE) == "console" and not throw.secret)):
            raise Waiting(throw, name)
        if answer is None:
            if not self._rolls:
                raise Waiting(throw, name)
            answer = Answer(name, faces=dice.faces(self._seed, key, throw.dice), by="console")
        if self.modifier and not secret:
            answer, self.modifier = evolve(answer, modifier=self.modifier, why=self._why), 0
        return answer

    def answer(self, question: Question) -> Value:
        stands = question.steady and self._state.marks.get(RANGES_STAND) == self._state.spell
        if question.default is None or not (stands or self._hurry):
            raise Waiting(question)
        if not stands:
            self.assumed.append((question, question.default))
        return question.default
