"""The numbers in the tables, under the names that the rules use for them."""

from collections.abc import Mapping

from attrs import frozen

from ...engine.kit import Play, Row, Table


@frozen
class Limits:
    """Read through a `Play`, a table that is set to `ask` asks; read from the tables alone, it never does."""

    source: Play | Mapping[str, Table]

    def _whole(self, table: str, column: str) -> int:
        row: Row = self.source.table(table) if isinstance(self.source, Play) else self.source[table].row()
        return max(row.whole(column), 0)

    @property
    def salvos(self) -> int:
        return self._whole("torpedo", "salvos")

    @property
    def firing_distance(self) -> int:
        return self._whole("torpedo", "squares")

    @property
    def worst_storm(self) -> int:
        return self._whole("torpedo", "worst_storm")

    @property
    def evasion(self) -> int:
        return self._whole("evasion", "squares")

    @property
    def shallow_move(self) -> int:
        return self._whole("evasion", "shallow_move")

    @property
    def deep_move(self) -> int:
        return self._whole("submarine", "move")

    @property
    def snort_move(self) -> int:
        return self._whole("submarine", "snort_move")

    @property
    def battery(self) -> int:
        return self._whole("submarine", "battery")

    @property
    def charge(self) -> int:
        return self._whole("submarine", "charge")

    @property
    def fuel(self) -> int:
        return self._whole("ships", "fuel")

    @property
    def dry_move(self) -> int:
        return self._whole("ships", "dry_move")

    def ship_move(self, kind: str) -> int:
        return self._whole("ships", kind)

    @property
    def raid_turns(self) -> int:
        return self._whole("raid", "turns")

    @property
    def raid_points(self) -> int:
        return self._whole("raid", "points")
