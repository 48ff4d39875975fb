"""Where things are kept."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(folder: str) -> Path:
    """A folder that is inside the wheel once installed, and beside the package in a checkout."""
    installed = _PACKAGE / "shipped" / folder
    return installed if installed.is_dir() else _PACKAGE.parent / folder


def sample_game() -> Path:
    return shipped("logs") / "sample.jsonl"


def data_folder() -> Path:
    if chosen := os.environ.get("UMPIRE_HOME"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("umpire", appauthor=False)


def log_folder() -> Path:
    return Path("logs") if Path("logs").is_dir() else data_folder() / "logs"


def saved_games() -> list[Path]:
    """The games in the log folder, the latest first."""
    logs = [
        path for path in log_folder().glob("*.jsonl") if path.name != sample_game().name and path.is_file()
    ]
    return sorted(logs, key=lambda path: (path.stat().st_mtime_ns, path.name), reverse=True)


def unused(path: Path) -> Path:
    """This path, or the first numbered one like it that is free."""
    candidate, number = path, 1
    while os.path.lexists(candidate):
        number += 1
        candidate = path.with_name(f"{path.stem}-{number}{path.suffix}")
    return candidate
