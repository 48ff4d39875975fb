"""The end of a correction: its changes, its ruling, and what each side must be told again."""

from collections.abc import Sequence

from attrs import evolve

from ..engine.facts import Fact, Rolled, Ruled, Said
from ..engine.play import Play
from ..engine.running import settle
from ..engine.state import Amendment
from ..engine.tables import describe
from .differences import Difference

_DONE = {"amend": "amended", "reroll": "rolled again", "overrule": "overruled"}


def conclude(
    today: Play,
    amendment: Amendment,
    difference: Difference,
    words: Sequence[Fact],
    stood: Sequence[Said | Rolled],
) -> None:
    """`words` are the rule's sentences this time, and `stood` those of the last time."""
    # Only the new rolls have been noted so far; they go back in among their sentences.
    today.restart()
    before = today.state
    heard = {
        (side, text.removeprefix("Correction: ") or fact.text)
        for fact in stood
        for side, text in fact.told.items()
    }
    for fact in words:
        if isinstance(fact, Said):
            news = {
                s: f"Correction: {t or fact.text}"
                for s, t in fact.told.items()
                if (s, t or fact.text) not in heard
            }
            if fact.kind == "aloud" and not news:
                continue
            fact = evolve(fact, kind="" if fact.kind == "recalled" else fact.kind, told=news)
        today.emit(fact)
    for fact in difference.facts(today.state):
        today.emit(fact)
    direct = len(today.facts)
    changed = [unit for unit in difference.units() if unit in today.state.units]
    for unit in changed:
        settle(today, before.units.get(unit) or today.unit(unit))
    subject = f"A{amendment.attack}" if amendment.attack else f"entry {amendment.entry}"
    given = {
        name: before.units[str(v)].name if v in before.units else v for name, v in amendment.changes.items()
    }
    effect = "; ".join(Difference(today.ruleset, before, today.state).sentences()) or "no change to any unit"
    said = " ".join(fact.text for fact in stood if isinstance(fact, Rolled) or fact.kind in ("", "recalled"))
    ruling = f"{subject} {_DONE[amendment.kind]}{f' ({describe(given)})' if given else ''}: {effect}"
    was = "It was: " * (amendment.kind == "reroll") + (said or "nothing.")
    # The ruling stands between the difference itself and what follows from it today.
    facts = today.facts
    today.restart()
    today.facts += [
        *facts[:direct],
        Ruled(amendment.kind, ruling, was, amendment.why, tuple(changed)),
        *facts[direct:],
    ]
