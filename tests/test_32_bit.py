"""On the ladders' 32-bit Python, `take`, `bincount` and `repeat` refuse 64-bit indices.

No test on a 64-bit machine can see that, so each use of such a type must be listed here.
"""

import re

from support.shared import ROOT

PLAYING = ("agents", "beliefs", "game", "managers", "planning", "runtime.py", "tracing.py")
CHECKED = {
    "game/fights/roster.py",
    "game/terrain/areas.py",
    "game/terrain/barriers.py",
    "planning/records/played.py",
}


def test_wide_integers_are_used_only_where_they_were_checked():
    paths = [path for part in PLAYING for path in [ROOT / part, *(ROOT / part).rglob("*")]]
    wide = {
        path.relative_to(ROOT).as_posix()
        for path in paths
        if path.suffix == ".py" and re.search(r"np\.(u?int64|uint32)\b", path.read_text("utf-8"))
    }
    assert wide <= CHECKED, "cast to np.intp before indexing, and add the file to CHECKED"
