"""Reading the tables, some of which the umpire may have set to `ask`, and keeping what is worked out from them."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import TypeVar

from attrs import evolve

from ...engine.kit import Field, Play, Row, Table, TablePut, Unit, Value

T = TypeVar("T")
Tables = Mapping[str, Table]

#: A cell as the umpire has read it from the printed chart.
_READ: Field[Value] = Field("read", optional=True, secret=True)


def look_up(play: Play, name: str, *, logged: bool = False, **keys: str) -> Row:
    """A row of a table that has names for keys, or none. It is not logged unless said: a search reads dozens.

    Where the table is set to `ask`, each cell is asked for once in a game. The answer is written into the table
    in force, so that cards, advice and the score agree with the rules.
    """
    table = play.state.tables[name]
    if table.ask:
        return Row(lambda column: _asked(play, name, keys, column))
    return play.table(name, **keys) if logged else table.row(**keys)


def consult(play: Play, name: str, *columns: str, **keys: str) -> None:
    """Have these cells, or else the whole row, from the umpire before a rule reads them off the state."""
    table = play.state.tables[name]
    for column in (columns or table.columns) if table.ask else ():
        if column not in keys:
            _asked(play, name, keys, column)


def _asked(play: Play, name: str, keys: Mapping[str, str], column: str) -> Value:
    table, place = play.state.tables[name], " ".join([name, *keys.values(), column])
    row = table.row(**keys)
    if play.state.mark(_READ, place) == row.cell(column):
        return row.cell(column)
    answer = play.table(name, **keys).cell(column)
    play.mark(_READ, answer, place)
    if answer != row.cell(column):
        old = tuple(map(row.cell, table.columns))
        new = tuple(answer if each == column else row.cell(each) for each in table.columns)
        rows = tuple(new if each == old else each for each in table.rows)
        play.emit(TablePut(evolve(table, rows=rows, standing="house", replaced=True)))
    return answer


def kept(work_out: Callable[[Tables, Unit], T]) -> Callable[[Tables, Unit], T]:
    """Keep each unit's last result. A command changes few units, and both arguments are snapshots."""
    results: dict[str, tuple[Tables, Unit, T]] = {}

    @wraps(work_out)
    def recall(tables: Tables, unit: Unit) -> T:
        last = results.get(unit.id)
        if last is None or last[0] is not tables or last[1] is not unit:
            last = results[unit.id] = tables, unit, work_out(tables, unit)
        return last[2]

    return recall
