"""How far each sensor of one unit reaches against another (MGQ-24)."""

import math

from umpire.engine.kit import SPEED, Play, Unit

from .condition import in_order, is_deep, level_of, radiating
from .contacts import ACTIVE_SONAR, EYE, LISTENING, PASSIVE_SONAR, RADAR
from .fields import (
    ACTIVE,
    AIR,
    ECM,
    ESM,
    FIRED_EARLY,
    LEVEL,
    NOISE,
    PASSIVE,
    REACH,
    SHIP,
    SONAR_ON,
    SUBMARINE,
    VISIBILITY,
)


class Sensors:
    """The detection charts, opened once for a whole step. All distances are in nautical miles."""

    def __init__(self, play: Play) -> None:
        self._heights = play.table("heights")
        self._air = play.table("radar_and_eye")
        self._water = play.table("sonar")
        self._visibility = play.state.mark(VISIBILITY)
        self._turn = play.state.turn

    def reaches(self, observer: Unit, target: Unit) -> dict[str, float]:
        """Each sensor that could find the target at all, and from how far."""
        miles = {}
        if not is_deep(observer) and not is_deep(target):
            horizon = self.horizon(observer, target)
            miles[EYE] = self._eye(target, horizon)
            miles[RADAR] = self._radar(observer, target, horizon)
            miles[LISTENING] = self._esm(observer, target, horizon)
        if target.type not in AIR and self._sonar_is_wet(observer):
            miles[ACTIVE_SONAR] = self._active(observer, target)
            miles[PASSIVE_SONAR] = self._passive(observer, target)
        return {sensor: reach for sensor, reach in miles.items() if reach > 0}

    def horizon(self, first: Unit, second: Unit) -> float:
        return self._air.number("horizon") * (self._root_height(first) + self._root_height(second))

    def _root_height(self, unit: Unit) -> float:
        where = unit[LEVEL] if unit.type in AIR else "ship" if unit.type == SHIP else "periscope"
        return math.sqrt(max(0, self._heights.number(where.replace(" ", "_"))))

    def _eye(self, target: Unit, horizon: float) -> float:
        if target.type == SUBMARINE:
            return 0
        return min(horizon, self._air.number("eye_nm") if self._visibility is None else self._visibility)

    def _radar(self, observer: Unit, target: Unit, horizon: float) -> float:
        if not radiating(observer):
            return 0
        limit = self._air.number("periscope_nm") if target.type == SUBMARINE else horizon
        return min(limit, max(radar[REACH] for radar in in_order(observer, "radar")))

    def _esm(self, observer: Unit, target: Unit, horizon: float) -> float:
        heard = observer[ESM] and (radiating(target) or target[ECM])
        return horizon * self._air.number("esm_horizons") if heard else 0

    def _sonar_is_wet(self, observer: Unit) -> bool:
        return observer.type not in AIR or level_of(observer) <= self._water.number("highest_level")

    def _active(self, observer: Unit, target: Unit) -> float:
        if not observer[SONAR_ON] or (target.type != SUBMARINE and observer.type != SUBMARINE):
            return 0
        return max((sonar[ACTIVE] for sonar in in_order(observer, "sonar")), default=0)

    def _passive(self, observer: Unit, target: Unit) -> float:
        # Ships and aircraft listen for submarines alone; their radar has the surface.
        if SUBMARINE not in (observer.type, target.type):
            return 0
        miles = max((sonar[PASSIVE] for sonar in in_order(observer, "sonar")), default=0)
        if miles and observer.type not in AIR and self._fast(observer):
            miles *= self._water.number("fast_listener")
        return miles and miles * self._loudness(target)

    def _loudness(self, target: Unit) -> float:
        noise = target[NOISE] * (self._water.number("fast_target") if self._fast(target) else 1)
        if target[FIRED_EARLY] == self._turn:
            noise *= self._water.number("has_fired")
        pinging = target[SONAR_ON] and any(sonar[ACTIVE] for sonar in in_order(target, "sonar"))
        return max(noise, self._water.number("ping_noise")) if pinging else noise

    def _fast(self, vessel: Unit) -> bool:
        return vessel[SPEED] > self._water.number("quiet_knots")
