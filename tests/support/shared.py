"""Reference data that lives beside the checkout, and is not part of the project."""

from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"


def shared(relative):
    path = SHARED / relative
    if not path.exists():
        pytest.skip(f"needs the reference data in ../shared/{relative}")
    return path
