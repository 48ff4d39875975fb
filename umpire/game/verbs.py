"""The one registry of verbs, and deciding which of them a line means."""

from collections.abc import Callable
from functools import cache, partial

from attrs import evolve, frozen

from ..engine.arguments import RangeArg, attack_number
from ..engine.asking import Question
from ..engine.errors import BadInput
from ..engine.facts import Ruled, Said
from ..engine.flow import ready_attacks
from ..engine.names import matches, pick
from ..engine.ruleset import RuleSet
from ..engine.throws import Throw
from . import advice, contact_rulings, corrections, house_rules, orders, rulings, setting
from .doing import Doing
from .line import Command, parse
from .prompts import Prompt
from .wording import step_name


@frozen
class Verb:
    usage: str
    help: str
    #: Returns lines to show if it only informs, and None if it acts.
    run: Callable[[Doing, Command], list[str] | None]
    #: It still works when the game is over.
    afterwards: bool = True

    @property
    def name(self) -> str:
        return self.usage.split()[0]


def _by_the_game(doing: Doing, command: Command) -> None:
    raise BadInput("That cannot be forced: type it by itself.")


def _help(doing: Doing, command: Command) -> list[str]:
    ruleset, state = doing.ruleset, doing.state
    verbs = verbs_of(ruleset)
    if command.words:
        verb = pick(command.words[0].text, verbs.items(), "command")
        order = ruleset.runnable.get(verb.name) if verb.name not in VERBS else None
        lines = [verb.usage, f"  {verb.help}"]
        if order:
            lines += [f"  {param.name}: {param.help}" for param in order.params]
            steps = ", ".join(step_name(ruleset, step) for step in order.steps) or "any"
            lines += [f"  Steps: {steps}. Rule: {ruleset.cite(order.rule, state.tables)}."]
            lines += [f"  Example: {order.example}"] * bool(order.example)
        return lines
    now = [order for order in ruleset.orders if not order.steps or state.place.step in order.steps]
    lines = [f"Step {step_name(ruleset, state.place.step)}: {ruleset.step(state.place.step).why}"]
    lines += ["", *hints] if (hints := list(ruleset.hints(state)) if ruleset.hints else []) else []
    for title, group in (
        ("Orders in this step", [verbs[order.id] for order in now]),
        ("Orders in other steps", [verbs[order.id] for order in ruleset.orders if order not in now]),
        ("At any prompt", list(VERBS.values())),
    ):
        lines += ["", title] * bool(group)
        lines += [line for verb in group for line in (f"  {verb.usage}", f"      {verb.help}")]
    return [*lines, "", "Names can be cut short. Dice follow a slash, and a reason follows `because`."]


def _odds(doing: Doing, command: Command) -> list[str]:
    """The odds of pending attacks, or of an order that is tried out and thrown away."""
    if command.words and not attack_number(command.verb):
        known = set(doing.state.attacks)
        order = pick(command.verb, [(o.id, o) for o in doing.ruleset.orders if o.attack], "attack order")
        doing.agenda = []
        orders.give(order, doing, evolve(command.rest(), forced=True, why="odds", dice=""))
        doing.trial = True
        doing.run_agenda()
        doing.hurry = True
        doing.run_agenda()
        new = [attack.label for attack in doing.state.attacks.values() if attack.number not in known]
        if not new:
            raise BadInput("Give the whole order, with its range, to see its odds.")
        breaches = [f.rules_said for run in doing.runs for f in run.facts if isinstance(f, Ruled)]
        taken = [
            f.text for run in doing.runs for f in run.facts if isinstance(f, Said) and ": taken as " in f.text
        ]
        return [
            *taken,
            *(f"The rules refuse this: {said}" for said in breaches),
            *advice.odds(doing, parse(" ".join(new))),
        ]
    return advice.odds(doing, command)


VERBS = {
    verb.name: verb
    for verb in (
        Verb(
            "next",
            "End this step. Open questions take their defaults, and the console rolls.",
            orders.next_step,
            False,
        ),
        Verb("pass", "End this step, and pass every step that has nothing to do.", orders.pass_steps, False),
        Verb(
            "undo [COUNT]", "Take back the last command. It stays in the log, struck through.", _by_the_game
        ),
        Verb("redo [COUNT]", "Put back what was undone.", _by_the_game),
        Verb(
            "resolve [A7 …]",
            "Resolve pending attacks: all that are ready, or those named.",
            orders.resolve,
            False,
        ),
        Verb("again [UNIT|all] [RANGE]", "Repeat a unit's last attack.", orders.again, False),
        Verb("park", "Leave this attack half-rolled, and go on to the next.", orders.park, False),
        Verb("cancel", "Drop the order or question that is waiting.", orders.cancel, False),
        Verb(
            "roll 2d6+1 [WHAT FOR]",
            "Roll any dice. `roll all` lets the console roll every pending attack.",
            orders.roll,
        ),
        Verb("dummy [COUNT]", "Make a secret roll that means nothing.", orders.dummy, False),
        Verb("range UNIT UNIT RANGE", "Give a taped range; it overrides a computed one.", rulings.tape),
        Verb(
            "force ORDER because REASON",
            "Carry out what the rules refuse. With no order, the one just refused.",
            _by_the_game,
        ),
        Verb(
            "amend [A7|#ENTRY] [name=value …] [/ DICE]",
            "Run a finished rule again with a range, argument or dice put right.",
            corrections.amend,
        ),
        Verb(
            "overrule [A7] RESULT",
            "Give an attack another result, such as `miss` or `hits 2`.",
            corrections.overrule,
        ),
        Verb(
            "reroll [A7] REASON",
            "Throw the last dice again, or all of an attack's.",
            corrections.reroll,
        ),
        Verb(
            "set [UNIT [SYSTEM]|SIDE T01|A7] FIELD VALUE",
            "Set any value of a unit, system, contact, attack or the game.",
            setting.set_value,
        ),
        Verb("add NAME SIDE CLASS [name=value …]", "Bring in a unit, now or with arrives=TURN.", rulings.add),
        Verb(
            "remove UNIT|A7|SIDE T01", "Take a unit, an attack or a contact out of the game.", rulings.remove
        ),
        Verb("rename UNIT NAME", "Give a unit another name.", setting.rename),
        Verb("split UNIT [NUMBER] [NAME]", "Make two units of one.", rulings.split),
        Verb("group NAME UNIT …", "Put units in a group, for orders and detection ranges.", setting.group),
        Verb("skip", "Leave this step without doing what is left in it.", orders.skip, False),
        Verb(
            "goto STEP [side=] [turn=]",
            "Go to any step, back or forward. It reopens a finished game.",
            orders.goto,
        ),
        Verb("plant SIDE [TYPE] [name=value …]", "Give a side a false contact.", contact_rulings.plant),
        Verb(
            "misidentify SIDE T01 as NAME",
            "Let a side take a contact for something else.",
            contact_rulings.misidentify,
        ),
        Verb(
            "reveal SIDE UNIT [side|type|name|position|all]",
            "Give a side a contact, or one more truth about it.",
            contact_rulings.reveal,
        ),
        Verb("tell SIDE TEXT", "Put a message on one side's screen.", rulings.tell),
        Verb(
            "house FILE|TABLE ask|TABLE ours|OPTION VALUE",
            "Change a table or an option from now on.",
            house_rules.house,
        ),
        Verb("remind TURN TEXT", "Have a reminder come up on a later turn.", rulings.remind),
        Verb("note TEXT", "Write a note in the log.", rulings.note),
        Verb("end [WINNER]", "Close the game, with the score as it stands.", orders.end, False),
        Verb(
            "odds [A7|ORDER]", "Show the exact odds of pending attacks, or of an order not yet given.", _odds
        ),
        Verb("why [RULE|A7]", "Explain this step and the last result, a rule, or an attack.", advice.why),
        Verb("card UNIT", "Show a unit's whole card.", advice.card),
        Verb("view [SIDE]", "Show what one side knows.", advice.view),
        Verb("briefing [SIDE]", "Show the briefings.", advice.briefing),
        Verb("classes", "List the classes that `add` can use.", advice.classes),
        Verb("score", "Show the score as it stands.", advice.score),
        Verb("help [COMMAND]", "List the commands, or explain one.", _help),
    )
}


@cache
def verbs_of(ruleset: RuleSet) -> dict[str, Verb]:
    given = {o.id: Verb(o.usage, o.help, partial(orders.give, o), o.afterwards) for o in ruleset.orders}
    assert not given.keys() & VERBS.keys(), "an order may not take the name of one of the engine's verbs"
    return given | VERBS


def verb_named(ruleset: RuleSet, step: str, word: str) -> Verb:
    """A prefix need only be unique among the orders of this step, so `f` fires where firing is legal."""
    verbs = verbs_of(ruleset)
    if word in verbs:
        return verbs[word]
    now = [(o.id, verbs[o.id]) for o in ruleset.orders if step in o.steps]
    return pick(word, now if matches(word, now) else verbs.items(), "command")


def carry_out(doing: Doing, command: Command, prompt: Prompt) -> list[str] | None:
    """Do what the line means at this prompt: it is a whole verb, an answer, or the start of a verb."""
    ruleset, state, word = doing.ruleset, doing.state, command.verb
    wanted, whole = prompt.wanted, word in verbs_of(ruleset)
    if isinstance(wanted, Question) and (not whole or word in wanted.field.offer(doing.scope)):
        try:
            orders.answer(doing, command, wanted)
            return None
        except BadInput:
            if not (word[:1].isalpha() and matches(word, verbs_of(ruleset).items())):
                raise
    is_dice = word in ("", "r", "hits", "hit", "result") or word[0] in "0123456789+-"
    if isinstance(wanted, Throw) and (is_dice or command.whole.casefold() == "roll"):
        orders.throw(doing, evolve(command, text="r") if word == "roll" else command)
        return None
    resolving = ruleset.step(state.place.step).resolves and ready_attacks(state) and not state.verdict
    if resolving and command.whole.casefold() == "r":
        orders.resolve(doing, Command(()))
    elif attack_number(word):
        # `A3 / 4 5 2` and `A3 4 5 2` both resolve that attack.
        dice = command.dice or command.rest().text
        orders.resolve(doing, evolve(command, words=command.words[:1], dice=dice))
    elif resolving and is_dice:
        orders.resolve(doing, evolve(command, words=(), dice=f"{command.text} {command.dice}".strip()))
    elif is_dice or word[0] == "=":
        raise BadInput("Nothing is waiting for dice or an answer. `help` lists what can be typed now.")
    else:
        verb = verb_named(ruleset, state.place.step, word)
        if state.verdict and not verb.afterwards:
            if verb.name in ("next", "pass", "end"):
                return [f"The game is over. {state.verdict.text}"]
            raise BadInput("The game is over. `undo` or `goto` reopens it.")
        return verb.run(doing, command.rest())
    return None


def takes_enter(prompt: Prompt) -> bool:
    """Enter alone never skips, rolls or reuses a range; it only accepts an answer that is on offer."""
    wanted = prompt.wanted
    return (
        isinstance(wanted, Question) and wanted.default is not None and not isinstance(wanted.field, RangeArg)
    )
