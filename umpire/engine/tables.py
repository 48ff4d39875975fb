"""Tables: every number that a rule uses, laid out like a printed chart."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from attrs import Factory, frozen

from .errors import Breach, Refused
from .fields import Value, shown

_SPAN = re.compile(r"(-?[0-9]{1,9})?(?:(\.\.|-|–|to|\+)(-?[0-9]{1,9})?)?")


@lru_cache(maxsize=4096)
def span(cell: Value) -> tuple[float, float]:
    """The ends of `4`, `"1-3"`, `"7+"` or `"..0"`. Raises ValueError for anything else."""
    found = _SPAN.fullmatch(str(cell).replace(" ", ""))
    if not found or not (found[1] or found[3]):
        raise ValueError(cell)
    low = int(found[1]) if found[1] else -math.inf
    high = int(found[3]) if found[3] else math.inf if found[2] else low
    if low > high:
        raise ValueError(cell)
    return low, high


class Row:
    """One row of a table. Where the table is set to `ask`, reading a cell asks the umpire."""

    def __init__(self, cell: Callable[[str], Value]) -> None:
        self.cell = cell

    def whole(self, column: str) -> int:
        value = self.cell(column)
        assert isinstance(value, int | float) and value == int(value), column
        return int(value)

    def number(self, column: str) -> float:
        value = self.cell(column)
        assert isinstance(value, int | float), column
        return float(value)

    def text(self, column: str) -> str:
        return str(self.cell(column))

    def flag(self, column: str) -> bool:
        return self.cell(column) is True


@frozen
class Table:
    id: str
    rule: str
    standing: str
    text: str
    columns: tuple[str, ...]
    rows: tuple[tuple[Value, ...], ...]
    #: Key columns and their kinds ("name", "span", "up-to" or "under"), in the order in which they narrow the rows down.
    keys: Mapping[str, str] = Factory(dict)
    #: The words that a text column may hold, where rules act on them.
    choices: Mapping[str, tuple[str, ...]] = Factory(dict)
    #: The columns that a rule divides by.
    positive: tuple[str, ...] = ()
    ask: bool = False
    replaced: bool = False

    def all(self) -> list[Row]:
        return [self._row(cells) for cells in self.rows]

    def column(self, name: str) -> list[Value]:
        index = self.columns.index(name)
        return [cells[index] for cells in self.rows]

    def find(self, **keys: Value) -> Row | None:
        """The row for these keys. A span takes its nearest end; past the last limit there is none."""
        rows: Sequence[tuple[Value, ...]] = self.rows
        for name, kind in self.keys.items():
            rows = _narrow(rows, self.columns.index(name), kind, keys[name])
            if not rows:
                return None
        return self._row(rows[0])

    def row(self, **keys: Value) -> Row:
        found = self.find(**keys)
        if found is None:
            reason = f"The {self.id} table has no row for {describe(keys)}."
            raise Refused(Breach(self.rule, reason), forceable=False)
        return found

    def _row(self, cells: tuple[Value, ...]) -> Row:
        return Row(lambda column: cells[self.columns.index(column)])


def describe(cells: Mapping[str, Value]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {shown(value)}" for name, value in cells.items())


def _narrow(
    rows: Sequence[tuple[Value, ...]], index: int, kind: str, wanted: Value
) -> Sequence[tuple[Value, ...]]:
    if kind == "name":
        return [row for row in rows if row[index] == wanted or str(row[index]) == str(wanted)]
    assert isinstance(wanted, int | float)
    if kind == "span":
        spans = [span(row[index]) for row in rows]
        held = min(max(wanted, min(low for low, _ in spans)), max(high for _, high in spans))
        return [row for row, (low, high) in zip(rows, spans, strict=True) if low <= held <= high]
    ends = [row[index] for row in rows]
    past = [
        e for e in ends if isinstance(e, int | float) and (wanted < e or (kind == "up-to" and wanted == e))
    ]
    nearest = min(past, default=None)
    return [row for row in rows if row[index] == nearest]
