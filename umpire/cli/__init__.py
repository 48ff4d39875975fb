"""The command line: arguments to calls. Each command imports what it needs when it is run."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

_JSON = ("--json", {"action": "store_true", "help": "print one JSON object"})
_SIDE = ("--side", {"help": "only what this side knows"})
_SCRIPT = ("--script", {"metavar": "FILE", "help": "type these lines with no screen; - is standard input"})
_HOUSE = ("--house", {"type": Path, "metavar": "FILE", "help": "house rules that replace tables and options"})
_SEED = ("--seed", {"type": int, "metavar": "N", "help": "repeatable, and so predictable, dice"})
_OUTPUT = ("-o --output", {"type": Path, "metavar": "FILE", "required": True, "help": "the file to write"})
_SCENARIO = ("scenario", {"help": "a shipped name, or a path"})
_LOG = ("log", {"type": Path})
_LATEST = ("log", {"type": Path, "nargs": "?", "help": "default: the latest game"})

#: Each command: the module that holds its function, what it does, and its arguments.
COMMANDS: dict[str, tuple[str, str, Sequence[tuple[str, dict[str, Any]]]]] = {
    "play": (
        "playing",
        "start a new game",
        (
            _SCENARIO,
            ("--log", {"type": Path, "metavar": "FILE", "help": "where to write the game"}),
            _SEED,
            ("--dice", {"choices": ("console", "table"), "help": "who rolls"}),
            _HOUSE,
            _SCRIPT,
        ),
    ),
    "resume": ("playing", "go on with a game where it stopped", (_LATEST, _SCRIPT)),
    "show": (
        "showing",
        "print a game's state, or one side's picture",
        (
            _LOG,
            _SIDE,
            ("--turn", {"type": int, "metavar": "N", "help": "as that turn ended"}),
            ("--follow", {"action": "store_true", "help": "keep up with a running game"}),
            _JSON,
        ),
    ),
    "review": ("reviewing", "step through a game", (_LATEST,)),
    "report": ("reviewing", "write a game up as .html, .md or .csv", (_LOG, _OUTPUT, _SIDE)),
    "verify": ("reviewing", "check a log's hash chain and console dice", (_LOG, _JSON)),
    "salvage": ("reviewing", "copy the good part of a damaged log", (_LOG, ("-o --output", {"type": Path}))),
    "branch": (
        "reviewing",
        "start a new game from a moment of an old one",
        (
            _LOG,
            _OUTPUT,
            ("--entry", {"type": int, "metavar": "N", "help": "after this entry; default: the last"}),
        ),
    ),
    "train": (
        "training",
        "lessons and drills for a new umpire",
        (
            ("ruleset", {"nargs": "?"}),
            ("--trainee", {"metavar": "NAME", "help": "whose progress to keep; default: the last trainee"}),
            ("--results", {"type": Path, "metavar": "FILE", "help": "write the trainee's page of results"}),
        ),
    ),
    "resolve": (
        "reference",
        "work out one rule with no game",
        (
            ("ruleset", {}),
            ("procedure", {"nargs": "?", "help": "leave it off for a list"}),
            ("values", {"nargs": "*", "metavar": "name=value"}),
            ("--faces", {"metavar": "3,5", "help": "the dice, in the order rolled"}),
            ("--odds", {"action": "store_true", "help": "the exact chance of every result"}),
            _HOUSE,
            _JSON,
        ),
    ),
    "rules": (
        "reference",
        "the rule reference, with standings",
        (
            ("ruleset", {"nargs": "?"}),
            ("id", {"nargs": "?"}),
            (
                "-o --output --export",
                {"type": Path, "metavar": "FILE", "help": "export the tables as a house file"},
            ),
            ("--log", {"type": Path, "metavar": "FILE", "help": "the tables in force in this game"}),
            _HOUSE,
            ("--markdown", {"action": "store_true", "help": "print the reference as Markdown"}),
            _JSON,
        ),
    ),
    "scenarios": ("reference", "list the shipped scenarios", (_JSON,)),
    "classes": ("reference", "list a rule set's ship and aircraft classes", (("ruleset", {}), _JSON)),
    "new": (
        "preparing",
        "write a scenario to edit",
        (
            ("ruleset", {}),
            _OUTPUT,
            (
                "--fleet",
                {
                    "type": Path,
                    "metavar": "FILE",
                    "action": "append",
                    "help": "a CSV, TSV or xlsx fleet list",
                },
            ),
            (
                "--column",
                {
                    "metavar": "HEADER=MEANING",
                    "action": "append",
                    "help": "say what a column is, or ignore it",
                },
            ),
            ("--library", {"type": Path, "metavar": "FILE", "help": "your own classes"}),
        ),
    ),
    "check": ("preparing", "list every fault of a scenario", (_SCENARIO, _HOUSE, _JSON)),
    "cards": (
        "preparing",
        "printable ship cards and quick reference",
        (("scenario", {"help": "a scenario, or a log for the game as it stands"}), _OUTPUT, _SIDE, _HOUSE),
    ),
    "simulate": (
        "simulating",
        "play a scenario automatically, many times",
        (
            _SCENARIO,
            ("--games", {"type": int, "metavar": "N", "default": 100}),
            ("--turns", {"type": int, "metavar": "N", "help": "stop each game here"}),
            _SEED,
            ("--log", {"type": Path, "metavar": "FILE", "help": "keep the first game"}),
            _HOUSE,
            _JSON,
        ),
    ),
}


def _parser(only: str | None) -> argparse.ArgumentParser:
    if only:
        parser = argparse.ArgumentParser(f"umpire {only}", description=COMMANDS[only][1])
        for names, options in COMMANDS[only][2]:
            parser.add_argument(*names.split(), **options)
        return parser
    listing = "\n".join(f"  {name:<10} {text}" for name, (_, text, _) in COMMANDS.items())
    parser = argparse.ArgumentParser(
        "umpire",
        description="A console for the umpire of a naval wargame. With no command, it opens the start screen.",
        epilog=f"commands:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", nargs="?", choices=COMMANDS, metavar="COMMAND")
    parser.add_argument("--version", action="store_true")
    return parser


def run(argv: Sequence[str]) -> int:
    from ..engine.errors import UmpireError
    from ..engine.names import printable

    command = argv[0] if argv and argv[0] in COMMANDS else None
    args = _parser(command).parse_intermixed_args(argv[1:] if command else argv)
    if command is None and args.version:
        from importlib.metadata import version

        print(f"umpire {version('umpire')}")
        return 0
    module, name = (COMMANDS[command][0], command) if command else ("playing", "start_screen")
    try:
        status: int = getattr(import_module(f"{__name__}.{module}"), name)(args)
    except UmpireError as error:
        print(printable(str(error)), file=sys.stderr)
        return 1 if error.understood else 2
    return status


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would otherwise fail on the first box character sent to a file.
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Start-up makes many objects and little garbage, so the collector would only waste time on it.
    gc.set_threshold(100_000)
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0
    except Exception as bug:
        from ..game.crashes import report

        print(
            f"umpire met a fault of its own. Every command so far is saved. {report(bug, None)}",
            file=sys.stderr,
        )
        status = 1
    sys.exit(status)
