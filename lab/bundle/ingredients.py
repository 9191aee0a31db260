"""The parts of a bundle that other people wrote: fetching, checking and unpacking them."""

import lzma
import shutil
import subprocess
import sys
import zlib
from collections.abc import Callable
from hashlib import md5
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from urllib.request import urlopen
from zipfile import BadZipFile, ZipFile, is_zipfile

from ...game.errors import BroodmindError, InputError
from ...game.text_files import read_bytes

PYTHON_URL = "https://www.python.org/ftp/python/3.11.9/python-3.11.9-embed-win32.zip"
WINDOWS_7_PYTHON = (
    "python-3.11.N-embed-win32.zip from https://github.com/adang1345/PythonVista/releases"
)
WHEELS = {"numpy": "1.26.4", "networkx": "3.6.1", "mesa": "3.3.1", "distlib": "0.4.0"}
"""numpy 2 aborts under some versions of Wine. distlib gives only the launcher."""
BWAPI_MD5 = "cf7a19fe79fad87f88177c6e327eaedc"
"""Of BWAPI 4.4.0's DLL, as SSCAIT's site lists it."""
SIZE_LIMIT = 200_000_000
"""Bytes, of each zip unpacked and of BWAPI.dll."""

_INTERPRETER = (
    "python.exe", "python311.dll", "python311.zip",
    "_bz2.pyd", "_ctypes.pyd", "_lzma.pyd", "_sqlite3.pyd",
)  # fmt: skip
_MESA_CORE = ("mesa/agent.py", "mesa/model.py", "mesa/mesa_logging.py")
_MESA_INIT = '''"""The core of mesa, unchanged. The rest needs pandas and scipy."""

from .agent import Agent
from .model import Model
'''
_NOT_RUN = {"tests", "distutils", "f2py", "include", "_examples", "_pyinstaller"}
_DAMAGE = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError, OSError)


def read_bwapi(path: Path) -> bytes:
    dll = read_bytes(path / "BWAPI.dll" if path.is_dir() else path, SIZE_LIMIT)
    if (digest := md5(dll, usedforsecurity=False).hexdigest()) != BWAPI_MD5:
        raise InputError(
            f"{path}: not the BWAPI.dll of BWAPI 4.4.0, so ladders would refuse it: "
            f"its MD5 is {digest}, not {BWAPI_MD5}"
        )
    return dll


def download_python(cache: Path) -> Path:
    path = cache / PurePosixPath(PYTHON_URL).name
    if not is_zipfile(path):
        try:
            with urlopen(PYTHON_URL, timeout=30) as response:
                data = response.read()
        except (OSError, HTTPException) as error:
            raise BroodmindError(
                f"cannot download {PYTHON_URL} ({error}); fetch it yourself, and give --python ZIP"
            ) from None
        path.write_bytes(data)
    return path


def find_wheels(folder: Path) -> dict[str, Path]:
    """Those that the folder lacks are downloaded into it, with pip's own settings."""

    def found(name: str) -> Path | None:
        tag = "cp311-cp311-win32" if name == "numpy" else "*-none-any"
        return next(folder.glob(f"{name}-{WHEELS[name]}-{tag}.whl"), None)

    if missing := [f"{name}=={version}" for name, version in WHEELS.items() if not found(name)]:
        options = "--platform win32 --python-version 3.11 --only-binary :all: --no-deps".split()  # noqa: SIM905
        with TemporaryDirectory(dir=folder) as partial:
            command = [sys.executable, "-m", "pip", "download", *options, "-d", partial, *missing]
            pip = subprocess.run(command, capture_output=True, text=True, errors="replace")
            if pip.returncode:
                cause = pip.stderr.strip().rpartition("\n")[2]
                raise BroodmindError(
                    f"cannot download {', '.join(missing)} for win32 ({cause}); "
                    "put their wheels in a folder, and give --wheels FOLDER"
                )
            for wheel in Path(partial).iterdir():
                shutil.move(wheel, folder / wheel.name)
    return {name: found(name) or folder / name for name in WHEELS}


def unpack_python(archive: Path, folder: Path) -> None:
    _unpack(archive, folder, lambda member: member.name != "pythonw.exe")
    if missing := [name for name in _INTERPRETER if not (folder / name).is_file()]:
        raise InputError(
            f"{archive}: not an embeddable CPython 3.11, as it has no {missing[0]}; "
            "give a python-3.11.N-embed-win32.zip"
        )


def unpack_libraries(wheels: dict[str, Path], lib: Path, licences: Path) -> bytes:
    """Returns the launcher's program."""
    for name in ("numpy", "networkx"):
        _unpack(wheels[name], lib, _is_run)
    _unpack(wheels["mesa"], lib, lambda member: str(member) in _MESA_CORE)
    (lib / "mesa").mkdir(exist_ok=True)
    (lib / "mesa" / "__init__.py").write_text(_MESA_INIT, "utf-8")
    for wheel in wheels.values():
        _unpack(wheel, licences, lambda member: member.name.startswith(("LICENSE", "NOTICE")))
    with TemporaryDirectory() as folder:
        _unpack(wheels["distlib"], Path(folder), lambda member: member.name == "t32.exe")
        return read_bytes(Path(folder, "distlib", "t32.exe"), SIZE_LIMIT)


def _is_run(member: PurePosixPath) -> bool:
    return not (
        member.parts[0].endswith(".dist-info")
        or _NOT_RUN.intersection(member.parts)
        or member.suffix in (".pyi", ".lib", ".pxd")
    )


def _unpack(archive: Path, folder: Path, wanted: Callable[[PurePosixPath], bool]) -> None:
    if not archive.is_file():
        raise InputError(f"{archive}: no such file")
    try:
        with ZipFile(archive) as zipped:
            members = [each for each in zipped.infolist() if wanted(PurePosixPath(each.filename))]
            if sum(member.file_size for member in members) > SIZE_LIMIT:
                raise InputError(
                    f"{archive}: unpacks to more than the limit of {SIZE_LIMIT:,} bytes"
                )
            zipped.extractall(folder, members)
    except _DAMAGE as error:
        raise InputError(f"{archive}: cannot be unpacked: {error}") from None
