"""One rule with no game, by the very code that games use."""

from collections.abc import Mapping, Sequence

from attrs import frozen

from ..engine import dice
from ..engine.arguments import Scope
from ..engine.asking import Question, Waiting
from ..engine.errors import BadInput
from ..engine.facts import Fact
from ..engine.fields import Value
from ..engine.names import exactly
from ..engine.odds import Odds, count_odds
from ..engine.play import Play
from ..engine.procedures import Procedure, Result
from ..engine.ruleset import RuleSet
from ..engine.running import perform
from ..engine.state import Answer, Call, State
from ..engine.throws import Throw, TooFewFaces, TypedDice
from .oracles import Nobody


class _Given(Nobody):
    """The faces given, in the order rolled; or the console's, if none were."""

    def __init__(self, faces: str | None, seed: str) -> None:
        self.typed = None if faces is None else TypedDice(faces)
        self.throws: list[Throw] = []
        self._seed = seed

    def throw(self, throw: Throw, name: str, key: str) -> Answer:
        self.throws.append(throw)
        if self.typed is not None and not self.typed:
            raise TooFewFaces(f"Too few faces: {throw.name} still needs {throw.dice_text}.")
        answer = self.typed.take(throw, name) if self.typed else None
        return answer or Answer(name, faces=dice.faces(self._seed, key, throw.dice), by="console")


@frozen
class Worked:
    result: Result
    facts: tuple[Fact, ...]
    throws: tuple[Throw, ...]
    spare: str


@frozen
class Sum:
    """A procedure and its arguments, ready to be worked out."""

    ruleset: RuleSet
    state: State
    procedure: Procedure
    args: Mapping[str, Value]

    @classmethod
    def of(cls, ruleset: RuleSet, state: State, name: str, words: Sequence[str]) -> "Sum":
        procedures = {procedure.id: procedure for procedure in ruleset.calculators}
        procedure = procedures[exactly(name, procedures, "procedure")]
        params = {param.name: param for param in procedure.params}
        args: dict[str, Value] = {}
        for word in words:
            key, equals, text = word.partition("=")
            if not equals:
                raise BadInput(f"Give '{word}' as name=value. {procedure.id} takes {', '.join(params)}.")
            param = params[exactly(key, params, f"name in {procedure.id} called")]
            if param.name in args:
                raise BadInput(f"{param.name} is given twice.")
            args[param.name] = param.parse(text, Scope(ruleset, state))
        for param in procedure.params:
            if param.required and param.name not in args:
                raise BadInput(f"{procedure.id} needs {param.name}=…: {param.help}.")
        return cls(ruleset, state, procedure, args)

    def work(self, faces: str | None = None, seed: str = "") -> Worked:
        oracle = _Given(faces, seed or dice.new_seed())
        play = Play(self.ruleset, self.state, oracle, Call(self.procedure.id, self.args), self.procedure.rule)
        try:
            result = perform(play, self.procedure) or {}
        except Waiting as waiting:
            assert isinstance(waiting.wanted, Question)
            raise BadInput(f"With no game there is nobody to ask: {waiting.wanted.text}.") from None
        return Worked(result, tuple(play.facts), tuple(oracle.throws), str(oracle.typed or ""))

    def odds(self) -> Odds:
        return count_odds(self.ruleset, self.state, Call(self.procedure.id, self.args), self.procedure)
