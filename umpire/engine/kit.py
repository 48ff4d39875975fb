"""Everything that a rule set is built from, in one place to import."""

from . import geometry
from .arguments import AttackArg, Parsed, RangeArg, SideArg, SystemArg, TargetArg, UnitArg
from .asking import EVERYONE
from .errors import BadInput, BadKey
from .fields import (
    DEGREES,
    KNOTS,
    TONS,
    Choice,
    Flag,
    Length,
    Number,
    Phrase,
    Text,
    Value,
    Whole,
    Words,
    shown,
)
from .flow import finish, last_afloat, on_points, ready_attacks
from .geometry import Scale
from .muster import ListedShip
from .names import counted, listed, quoted
from .pictures import Pending, Picture, Track
from .play import Play, group_key, pair
from .procedures import Procedure, Result, procedure
from .ruleset import RuleSet, UnitType
from .sequence import Step
from .state import (
    ARRIVES,
    CLASS,
    COURSE,
    FATE,
    GROUP,
    PHANTOM,
    PLOTTED,
    POINTS,
    SPEED,
    Attack,
    Contact,
    Place,
    State,
    System,
    Unit,
    Verdict,
    X,
    Y,
)
from .tables import Row, Table
from .views import Boxes, Card, Grid, Ladder

__all__ = [
    "ARRIVES",
    "CLASS",
    "COURSE",
    "DEGREES",
    "EVERYONE",
    "FATE",
    "GROUP",
    "KNOTS",
    "PHANTOM",
    "PLOTTED",
    "POINTS",
    "SPEED",
    "TONS",
    "Attack",
    "AttackArg",
    "BadInput",
    "BadKey",
    "Boxes",
    "Card",
    "Choice",
    "Contact",
    "Flag",
    "Grid",
    "Ladder",
    "Length",
    "ListedShip",
    "Number",
    "Parsed",
    "Pending",
    "Phrase",
    "Picture",
    "Place",
    "Play",
    "Procedure",
    "RangeArg",
    "Result",
    "Row",
    "RuleSet",
    "Scale",
    "SideArg",
    "State",
    "Step",
    "System",
    "SystemArg",
    "Table",
    "TargetArg",
    "Text",
    "Track",
    "Unit",
    "UnitArg",
    "UnitType",
    "Value",
    "Verdict",
    "Whole",
    "Words",
    "X",
    "Y",
    "counted",
    "finish",
    "geometry",
    "group_key",
    "last_afloat",
    "listed",
    "on_points",
    "pair",
    "procedure",
    "quoted",
    "ready_attacks",
    "shown",
]
