"""Stand-ins for an embeddable Python and for wheels: the right shape, and nothing that runs."""

import struct
import sys
from io import BytesIO
from zipfile import ZipFile

from broodmind.lab.bundle.ingredients import WHEELS

X86, X64 = 0x14C, 0x8664
WINDOWS_8_DLL = "api-ms-win-core-path-l1-1-0.dll"
_NOT_EMBEDDED = {"tkinter", "resource", "fcntl", "pwd", "termios"}


def program(machine=X86, needs="kernel32.dll"):
    """The headers of a Windows program, and a section that holds its one import."""
    image = bytearray(1024)
    struct.pack_into("<2s58xI4sHH12xHH", image, 0, b"MZ", 64, b"PE\0\0", machine, 1, 224, 0x102)
    struct.pack_into(
        "<H26xIII16xII28xI8xII", image, 88, 0x10B, 0x400000, 4096, 512, 8192, 512, 16, 4096, 40
    )
    struct.pack_into("<8sIIII", image, 312, b".idata", 512, 4096, 512, 512)
    struct.pack_into("<I8xII20xI20x64s", image, 512, 4136, 4160, 4136, 0x80000001, needs.encode())
    return bytes(image)


def zipped(members):
    with ZipFile(data := BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def embeddable_python(path, changes=()):
    """Like python.org's, it needs Windows 8. A change to None removes a file."""
    library = {f"{name}.pyc": b"" for name in sys.stdlib_module_names - _NOT_EMBEDDED}
    names = "python.exe pythonw.exe _bz2.pyd _ctypes.pyd _lzma.pyd _sqlite3.pyd"
    members = dict.fromkeys(names.split(), program(needs="python311.dll")) | {
        "python311.dll": program(needs=WINDOWS_8_DLL),
        "python311.zip": zipped(library),
        "python311._pth": "python311.zip\n.\n",
        "LICENSE.txt": "Python's licence",
    }
    members |= dict(changes)
    path.write_bytes(zipped({name: data for name, data in members.items() if data is not None}))
    return path


def empty_wheels(folder):
    folder.mkdir()
    contents = {
        "numpy": {
            "numpy/__init__.py": "",
            "numpy/core/fast.pyd": program(),
            "numpy/tests/a.py": "",
        },
        "networkx": {"networkx/__init__.py": ""},
        "mesa": {f"mesa/{name}.py": "" for name in ("agent", "model", "mesa_logging", "space")},
        "distlib": {"distlib/t32.exe": program()},
    }
    for name, version in WHEELS.items():
        tag = "cp311-cp311-win32" if name == "numpy" else "py3-none-any"
        licence = {f"{name}-{version}.dist-info/LICENSE.txt": name}
        (folder / f"{name}-{version}-{tag}.whl").write_bytes(zipped(contents[name] | licence))
    return folder
