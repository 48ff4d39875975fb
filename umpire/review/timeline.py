"""Finding one's way about a log."""

import re

from attrs import frozen

from ..engine.errors import BadInput
from ..engine.facts import Fact, Rolled, Said
from ..engine.names import folded
from ..engine.state import Place
from ..game.history import History
from ..game.wording import entry_lines

#: What a line of each kind holds. Quotes inside users' text are escaped, so none of these can be forged.
_KIND_MARKS = {"rolls": b'"is":"roll"', "rulings": b'"is":"ruled"', "notes": b'"kind":"note"'}
KINDS = (*_KIND_MARKS, "undone")


@frozen
class Filter:
    unit: str = ""
    side: str = ""
    rule: str = ""
    kind: str = ""
    text: str = ""

    def describe(self, history: History) -> str:
        unit = history.state.units[self.unit].name if self.unit in history.state.units else ""
        return ", ".join(
            filter(None, (unit, self.side, self.rule, self.kind, self.text and f"“{self.text}”"))
        )


def matching(
    history: History, wanted: Filter, viewer: str | None, debrief: dict[int, list[str]]
) -> list[int]:
    """The entries that pass the filter. A side's search looks only in what it was told."""
    marks = [f'"{wanted.unit}"'] * bool(wanted.unit) + [f'"rule":"{wanted.rule}"'] * bool(wanted.rule)
    patterns = [re.compile(re.escape(mark).encode()) for mark in marks]
    if wanted.side:
        ids = [re.escape(f'"{unit.id}"') for unit in history.state.units.values() if unit.side == wanted.side]
        patterns.append(re.compile("|".join(ids or ["$^"]).encode()))
    text = folded(wanted.text)
    hint = (
        max(re.findall(rb"[a-z0-9]*", wanted.text.lower().encode()), key=len)
        if wanted.text.isascii()
        else b""
    )

    def passes(number: int, line: bytes) -> bool:
        notes = debrief.get(number, []) if viewer is None else []
        if wanted.kind == "undone" and number not in history.undone():
            return False
        if _KIND_MARKS.get(wanted.kind, b"") not in line and not (wanted.kind == "notes" and notes):
            return False
        if not all(pattern.search(line) for pattern in patterns):
            return False
        if not text and viewer is None:
            return True
        # Reading a line costs far more than looking at it; but an escape may hide an accented match.
        if not notes and hint not in line.lower() and b"\\u0" not in line:
            return False
        entry = history.entry(number)
        if viewer is not None:
            return any(_heard(history, wanted, fact, viewer) for fact in entry.facts)
        said = [each.text for each in entry_lines(history.ruleset, history.state.tables, entry)]
        return any(text in folded(each) for each in (entry.typed, *said, *notes))

    return [number for number, line in enumerate(history.lines, 1) if number > 1 and passes(number, line)]


def _heard(history: History, wanted: Filter, fact: Fact, viewer: str) -> bool:
    """The fact passes the filter on what the viewer was told of it, and on nothing more."""
    if not isinstance(fact, Said | Rolled) or viewer not in fact.told:
        return False
    words, units = folded(fact.told[viewer] or fact.text), history.state.units
    named = [unit for unit in fact.units if folded(units[unit].name) in words]
    return (
        folded(wanted.text) in words
        and wanted.rule in ("", fact.rule)
        and wanted.unit in ("", *named)
        and wanted.side in ("", *(units[unit].side for unit in named))
        and wanted.kind in ("", "rolls" if isinstance(fact, Rolled) else "")
    )


def start_of_turn(history: History, turn: int) -> int:
    if turn not in history.turn_starts:
        raise BadInput(f"This game has no turn {turn}: it has reached turn {history.state.turn}.")
    return history.turn_starts[turn]


def next_place(history: History, at: int, direction: int) -> int:
    """The first entry of the next step; or going back, of this step or the one before."""

    def place(number: int) -> Place:
        return history.place_at(number)

    number = min(max(at + direction, 2), history.last)
    if direction > 0:
        while number < history.last and place(number) == place(at):
            number += 1
    else:
        while number > 2 and place(number - 1) == place(number):
            number -= 1
    return number
