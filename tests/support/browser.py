"""Where Chromium is."""

import os
import shutil


def chromium_path():
    names = (
        os.environ.get("BROODMIND_CHROMIUM", ""),
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    return next(filter(None, map(shutil.which, filter(None, names))), None)
