import pytest

from support.puppet_stage import Stage
from support.puppets import HIERARCHY


@pytest.fixture
def puppet_file(tmp_path):
    path = tmp_path / "puppets.toml"
    path.write_text(HIERARCHY)
    return path


@pytest.fixture
def staged(puppet_file):
    """Starts a stage with the puppets' hierarchy, and these changes to it."""

    def start(changes=None, **options):
        stage = Stage()
        stage.start(puppet_file, changes, **options)
        return stage

    return start
