from types import SimpleNamespace

import pytest

from broodmind.traces import Trace
from support.story import END, Story


@pytest.fixture(scope="session")
def told(tmp_path_factory):
    """The story, played once, with every note that the journal held."""
    folder = tmp_path_factory.mktemp("story")
    story, notes = Story(folder), []
    story.player.observers.append(lambda player: notes.extend(player.journal.notes))
    path = story.trace_to(folder / "story.trace").play(END)
    return SimpleNamespace(path=path, notes=notes, player=story.player)


@pytest.fixture(scope="session")
def path(told):
    return told.path


@pytest.fixture(scope="session")
def trace(path):
    return Trace(path)
