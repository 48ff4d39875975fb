"""What is in plain view on the board, where a submarine can get to, and what it could fire at from there."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from attrs import frozen

from ...engine.kit import Picture, State, Table, Unit, Value
from .chart import STATION, Chart, Weather, chart_of, weather_of
from .limits import Limits
from .shots import Escape, Shot, escape, faults
from .squares import Path, Square, between, heading_of, shortest_paths
from .tracks import EVADE, RAID, SNORT, TORPEDO, SoFar
from .vessels import (
    BATTERY,
    DESTROYER,
    EXPOSED,
    FIRED,
    HEADING,
    LOGISTIC,
    RAID_ENDS,
    REPLENISHED,
    SHIPS,
    SUBMARINE,
    is_soviet,
    nato_side,
    square_of,
)


@frozen
class Piece:
    """A ship, or an exposed submarine."""

    #: What an order calls it: a name, or a track number.
    name: str
    side: str
    kind: str
    square: Square
    heading: str
    replenished: bool = False

    @classmethod
    def of(cls, unit: Unit) -> Piece:
        return cls(unit.name, unit.side, unit.type, square_of(unit), unit[HEADING], unit[REPLENISHED])


@frozen
class Chance:
    """A legal attack that a submarine could make this turn."""

    target: Piece
    square: Square
    path: Path
    escape: Escape


def _in_view(unit: Unit) -> bool:
    return unit.present and (unit.type in SHIPS or unit[EXPOSED])


def _soviets_in(picture: Picture) -> tuple[str, ...]:
    nato = nato_side(picture.sides)
    if picture.side is None:
        return tuple(side for side in picture.sides if side != nato)
    friends = (picture.side, *picture.allies)
    return picture.enemies if nato in friends else friends


@frozen
class Sea:
    chart: Chart
    weather: Weather
    pieces: tuple[Piece, ...]
    #: The sides that NATO hunts.
    soviets: tuple[str, ...]
    turn: int
    tables: Mapping[str, Table]
    options: Mapping[str, Value]

    @classmethod
    def of(cls, state: State) -> Sea:
        pieces = tuple(Piece.of(unit) for unit in state.roster() if _in_view(unit))
        soviets = tuple(side for side in state.sides if is_soviet(state, side))
        return cls(
            chart_of(state), weather_of(state), pieces, soviets, state.turn, state.tables, state.options
        )

    @classmethod
    def seen_in(cls, picture: Picture) -> Sea:
        pieces = [Piece.of(unit) for unit in picture.units if _in_view(unit)]
        pieces += [
            Piece(t.number, t.flag, t.type, Square(*map(round, t.at)), heading_of(t.course or 0))
            for t in picture.tracks
            if picture.side and t.at and t.type in SHIPS and not t.lost
        ]
        chart, weather, soviets = chart_of(picture), weather_of(picture), _soviets_in(picture)
        return cls(
            chart, weather, tuple(pieces), soviets, picture.place.turn, picture.tables, picture.options
        )

    @property
    def limits(self) -> Limits:
        return Limits(self.tables)

    def ship_at(self, place: Square) -> Piece | None:
        return next((each for each in self.pieces if each.square == place and each.kind != SUBMARINE), None)

    def shot(self, boat: Unit, place: Square, target: Piece, limits: Limits, *, periscope: bool) -> Shot:
        """An attack by this submarine from this square, with all that the rule asks about it."""
        blocked = {each: self.chart.obstacle(each) for each in between(place, target.square)}
        blocked |= {piece.square: piece.name for piece in self.pieces}
        escorts = {piece.square for piece in self.pieces if piece.kind == DESTROYER and piece.replenished}
        so_far = SoFar.of(boat, self.turn)
        return Shot(
            sub=place,
            target=target.square,
            heading=target.heading,
            kind=target.kind,
            periscope=periscope,
            salvo=boat[FIRED] < limits.salvos,
            blocked={each: what for each, what in blocked.items() if what},
            storm_sub=self.weather.storm(place),
            storm_target=self.weather.storm(target.square),
            flanked=escorts.issuperset(target.square.beams(target.heading)),
            in_station=self.chart.at(target.square) == STATION,
            snorted=so_far.did(SNORT),
            raiding=bool(boat[RAID_ENDS]) or so_far.did(RAID),
        )

    def dived_paths(self, boat: Unit, start: Square, avoiding: Square | None = None) -> dict[Square, Path]:
        """The best path to each square. It keeps out of the shallows where that is no longer, or the only way."""
        chart, so_far = self.chart, SoFar.of(boat, self.turn)
        paths = shortest_paths(start, lambda place: place != avoiding and chart.water(place))
        if so_far.shallow or chart.shallow(start):
            return paths
        deep = shortest_paths(start, lambda place: place != avoiding and chart.deep(place))
        left = self.limits.shallow_move - so_far.moved
        return paths | {
            end: path for end, path in deep.items() if len(path) == len(paths[end]) or len(paths[end]) > left
        }

    def is_shallow(self, boat: Unit, path: Path) -> bool:
        return SoFar.of(boat, self.turn).shallow or self.chart.shallow(square_of(boat), *path)

    def reach(self, boat: Unit) -> dict[Square, Path]:
        """The squares that a submarine can still get to this turn, before it fires or snorts."""
        limits, so_far, start = self.limits, SoFar.of(boat, self.turn), square_of(boat)
        if so_far.did(TORPEDO, EVADE, SNORT):
            return {}
        deep, shallow = limits.deep_move - so_far.moved, limits.shallow_move - so_far.moved
        return {
            end: path
            for end, path in self.dived_paths(boat, start).items()
            if len(path) <= min(boat[BATTERY], deep)
            and (len(path) <= shallow or not (so_far.shallow or self.chart.shallow(start, *path)))
        }

    def chances(self, boat: Unit) -> Iterator[Chance]:
        limits, moved = self.limits, SoFar.of(boat, self.turn).moved
        reach = self.reach(boat) if boat.side not in self.soviets and boat[FIRED] < limits.salvos else {}
        for target in self.pieces:
            if target.kind not in LOGISTIC or target.side not in self.soviets:
                continue
            for place in target.square.beams(target.heading, limits.firing_distance):
                if place not in reach or self.ship_at(place):
                    continue
                if not faults(self.shot(boat, place, target, limits, periscope=True), limits, self.options):
                    path = reach[place]
                    way_out = escape(limits, self.is_shallow(boat, path), moved + len(path))
                    yield Chance(target, place, path, way_out)
