"""What `again` repeats: the last attack ordered by anyone, and by each unit."""

from ..engine.fields import Value
from ..engine.state import Call

LAST_ATTACK = "again"


def repeat_marks(call: Call) -> dict[str, Value]:
    """The range is left out, since the models will have moved."""
    order: Value = (call.procedure, *((name, value) for name, value in call.args.items() if name != "range"))
    return {LAST_ATTACK: order, f"{LAST_ATTACK}/{call.args.get('unit')}": order}
