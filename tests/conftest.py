import json
from typing import NamedTuple

import pytest

from broodmind.cli.main import main


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("BROODMIND_HOME", str(tmp_path / "home"))


@pytest.fixture
def cli(capsys):
    """Runs `broodmind` with these arguments, in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Run(stop.value.code, *capsys.readouterr())

    return run
