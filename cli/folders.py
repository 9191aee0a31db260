"""Where a user's traces and game records go, off the ladder."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return Path(os.environ.get("BROODMIND_HOME") or user_data_path("broodmind", appauthor=False))
