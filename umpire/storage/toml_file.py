"""A TOML file as people save it, and the line on which each of its keys stands."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from attrs import frozen

from ..engine import limits
from ..engine.errors import BadInput, BadKey
from ..engine.muster import KeyPath
from ..engine.names import folded, printable
from .text import read_text

_STRINGS_AND_COMMENTS = re.compile(
    r'"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|"(?:[^"\\\n]|\\.)*"|\'[^\'\n]*\'|#.*'
)
_TOKEN = re.compile(_STRINGS_AND_COMMENTS.pattern + r"|[\w-]+|\S|\n")


@frozen
class Fault:
    file: str
    line: int
    key: str
    message: str

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return printable(f"{place}: {self.key + ': ' if self.key else ''}{self.message}")


class Faulty(BadInput):
    """Every fault of a file."""

    understood = True

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = sorted(faults, key=lambda fault: (fault.file, fault.line))
        super().__init__("\n".join(map(str, self.faults)))


class Unparsed(Faulty):
    """A file that is not TOML at all."""

    understood = False


class TomlFile:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        # Word processors and web pages put in spaces that TOML does not count as spaces.
        self.text = text.replace("\u00a0", " ").replace("\u202f", " ").replace("\ufeff", "")
        self.content = self._parse()

    @classmethod
    def read(cls, path: Path) -> "TomlFile":
        return cls(str(path), read_text(path))

    def _parse(self) -> dict[str, Any]:
        depth = 0
        for bracket in re.findall(r"[][{}]", _STRINGS_AND_COMMENTS.sub("", self.text)):
            depth += 1 if bracket in "[{" else -1
            if depth > limits.NESTING:
                raise Unparsed(
                    [Fault(self.name, 0, "", f"Brackets nest deeper than the limit of {limits.NESTING}.")]
                )
        try:
            return tomllib.loads(self.text)
        except (ValueError, RecursionError) as error:
            raise Unparsed([self._syntax_fault(str(error))]) from None

    def _syntax_fault(self, error: str) -> Fault:
        lines = self.text.split("\n")
        place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)", error)
        number = int(place[1]) if place and place[1] else len(lines)
        line = lines[number - 1].strip()
        message = f"This is not TOML ({error[: place.start()] if place else error}): {line[:80]}"
        bare = _STRINGS_AND_COMMENTS.sub("", line)
        if curly := re.search("[“”‘’„]", bare if bare.count('"') % 2 == 0 else line):
            message = f'Curly quotes ({curly[0]}) are not TOML. Use straight ones ("): {line[:80]}'
        elif re.fullmatch(r"[^=]+=\s*-?\d+,\d+\s*", bare):
            message = (
                f"Write a number with a decimal point and no thousands mark, or put it in quotes: {line[:80]}"
            )
        elif re.fullmatch(r"[^=]+=\s*(true|false)\s*", bare, re.IGNORECASE) and "Invalid value" in error:
            message = f"Write true and false in small letters: {line[:80]}"
        elif re.fullmatch(r"[^=]+=[^][{}=]*[^\W\d][^][{}=]*", bare):
            message = f"Text needs straight quotes around it: {line[:80]}"
        return Fault(self.name, number, "", message)

    def locate(self, faults: Iterable[BadKey]) -> list[Fault]:
        faults = list(faults)
        lines = _key_lines(self.text) if faults else {}
        located = []
        for fault in faults:
            path = _plain(fault.path)
            line = next((lines[path[:size]] for size in range(len(path), 0, -1) if path[:size] in lines), 1)
            key = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in fault.path)
            located.append(Fault(self.name, line, key.lstrip("."), str(fault)))
        return located


def _plain(path: KeyPath) -> KeyPath:
    return tuple(part if isinstance(part, int) else folded(part) for part in path)


def _key_lines(text: str) -> dict[KeyPath, int]:
    """Walk text that is known to be valid TOML, since tomllib keeps no positions."""
    lines: dict[KeyPath, int] = {}
    lengths: dict[KeyPath, int] = {}
    table: KeyPath = ()
    value: KeyPath | None = None
    brackets: list[tuple[str, KeyPath]] = []
    parts: list[str] = []
    header, line = 0, 1

    def note(path: KeyPath) -> KeyPath:
        for size in range(1, len(path) + 1):
            lines.setdefault(path[:size], line)
        return path

    for token in _TOKEN.findall(text + "\n"):
        if token == "\n" and not brackets:
            if header:
                table = ()
                for index, part in enumerate(parts):
                    table = (*table, part)
                    if header == 2 and index == len(parts) - 1:
                        lengths[table] = lengths.get(table, 0) + 1
                    if table in lengths:
                        table = (*table, lengths[table] - 1)
                note(table)
            value, parts, header = None, [], 0
        elif token == "\n" or token.startswith("#"):
            pass
        elif token in ("]", "}") and brackets:
            value = brackets.pop()[1]
        elif value is None:
            if token == "=":
                value, parts = note((*(brackets[-1][1] if brackets else table), *parts)), []
            elif token == "[":
                header += 1
            elif token not in (".", "]"):
                parts.append(folded(token))
        elif token in ("[", "{"):
            brackets.append((token, note(value)))
            value = (*value, 0) if token == "[" else None
        elif token == "," and brackets:
            last = value[-1]
            value = (*value[:-1], last + 1) if brackets[-1][0] == "[" and isinstance(last, int) else None
        else:
            note(value)
        line += token.count("\n")
    return lines
