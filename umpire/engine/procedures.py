"""Procedures: rules as plain functions of a `Play`, with the arguments that they take."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from attrs import frozen

from .fields import Field, Value

Result = Mapping[str, Value]
Body = Callable[..., Result | None]


@frozen
class Procedure:
    #: For an order, its verb. Unfinished rules are stored by it, so it never changes.
    id: str
    rule: str
    body: Body
    params: tuple[Field[Any], ...] = ()
    #: The steps in which an order is legal; none means any.
    steps: tuple[str, ...] = ()
    #: `again` can repeat it.
    attack: bool = False
    example: str = ""
    #: It can still be typed when the game is over.
    afterwards: bool = False

    @property
    def help(self) -> str:
        return " ".join((self.body.__doc__ or "").split())

    @property
    def usage(self) -> str:
        words = [self.id]
        for param in self.params:
            word = f"{param.name}=" if param.keyword else param.name.upper()
            words.append(word if param.required else f"[{word}]")
        return " ".join(words)


def procedure(
    name: str,
    rule: str,
    *params: Field[Any],
    steps: Sequence[str] = (),
    attack: bool = False,
    example: str = "",
    afterwards: bool = False,
) -> Callable[[Body], Procedure]:
    """Declare a rule. Its function takes a `Play`, then each argument in order, and its docstring is its help.

    One that resolves an attack takes the `Play` and the `Attack`.
    """
    return lambda body: Procedure(name, rule, body, params, tuple(steps), attack, example, afterwards)
