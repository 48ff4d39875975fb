"""What Tab can complete: only what is legal now."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from ..engine.arguments import AttackArg, Scope, SideArg, SystemArg, UnitArg
from ..engine.asking import Question
from ..engine.errors import BadInput
from ..engine.muster import classes_of
from ..engine.names import matches, quoted
from .game import Game
from .line import Word, bind, parse, take
from .verbs import VERBS, Verb, verb_named


def legal_verbs(game: Game) -> list[str]:
    step = game.state.place.step
    return [order.id for order in game.ruleset.orders if not order.steps or step in order.steps] + list(VERBS)


def verb_being_typed(game: Game, line: str) -> Verb | None:
    word, space, _ = line.lstrip().partition(" ")
    try:
        return verb_named(game.ruleset, game.state.place.step, word.casefold()) if space else None
    except BadInput:
        return None


def completions(game: Game, line: str) -> list[str]:
    """The whole lines that `line` could become, by finishing its last word."""
    head, _, partial = line.rpartition(" ")
    try:
        offered = list(dict.fromkeys(_offers(game, parse(head).words)))
    except BadInput:
        return []
    fitting = (
        [name for name, _ in matches(partial, zip(offered, offered, strict=True))] if partial else offered
    )
    return [f"{head} {name if name.endswith('=') else quoted(name) + ' '}".lstrip() for name in fitting]


def _offers(game: Game, words: Sequence[Word]) -> Iterable[str]:
    ruleset, state = game.ruleset, game.state
    scope = Scope(ruleset, state)
    if not words:
        wanted = game.prompt.wanted
        asked = (
            wanted.field.offer(evolve(scope, args=state.agenda[0].args))
            if isinstance(wanted, Question)
            else ()
        )
        return [*asked, *legal_verbs(game)]
    verb, rest = verb_named(ruleset, state.place.step, words[0].text.casefold()), words[1:]
    if verb.name == "force" or (verb.name == "odds" and rest):
        return _offers(game, rest)
    if verb.name not in VERBS:
        params = ruleset.runnable[verb.name].params
        scope = evolve(scope, args=bind(rest, params, scope))
        offers: list[str] = []
        for param in (param for param in params if param.name not in scope.args):
            offers += [f"{param.name}="] if param.keyword or not param.offer(scope) else param.offer(scope)
            if param.required:
                break
        return offers
    if verb.name == "set" and rest:
        unit = state.units[str(take(rest, UnitArg(), scope)[0])]
        systems = SystemArg().offer(evolve(scope, args={"unit": unit.id}))
        return [*ruleset.types[unit.type].all_fields, *systems]
    kinds = {
        "UNIT": UnitArg(groups=True).offer(scope),
        "SIDE": SideArg("side").offer(scope),
        "A7": AttackArg("attack").offer(scope),
        "STEP": [step.id for step in ruleset.steps],
        "RULE": list(ruleset.rules),
        "TABLE": list(ruleset.tables),
        "OPTION": list(ruleset.options),
        "FIELD": list(ruleset.all_settings),
        "COMMAND": legal_verbs(game),
        "CLASS": list(classes_of(ruleset, state)) if verb.name == "add" else [],
    }
    return [name for kind, names in kinds.items() if kind in verb.usage for name in names]
