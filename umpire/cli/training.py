"""`umpire train`."""

from argparse import Namespace

from .. import rulesets
from ..storage.text import replace
from ..training.progress import Progress, default_trainee
from ..training.results import results_page
from .output import warn
from .playing import need_terminal


def train(args: Namespace) -> int:
    ruleset = rulesets.load(args.ruleset) if args.ruleset else None
    progress = Progress.of(args.trainee or default_trainee())
    if args.results:
        replace(
            args.results,
            results_page(progress, [ruleset] if ruleset else map(rulesets.load, rulesets.REGISTRY)),
        )
        warn(f"Wrote {args.results}.")
        return 0
    need_terminal()
    from ..console.app import run_console
    from ..console.training_screens import training_menu

    return run_console(lambda app: training_menu(app, ruleset, progress))
