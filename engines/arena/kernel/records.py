"""Records declared as annotated classes, so that one declaration serves numpy, numba and pyright.

A record is a pointer to compiled code, so passing one costs nothing.
"""

from functools import cache
from inspect import get_annotations
from typing import Annotated, Any, get_args, get_origin

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
"""Declare one as `Annotated[Array, dtype, *shape]`, or `Annotated[list[R], R, *shape]`."""

_SCALARS: dict[Any, Any] = {int: np.int32, float: np.float64, bool: np.bool_}


class Record:
    """Never instantiated: its annotations are the fields of a numpy struct."""


@cache
def dtype_of(annotation: Any) -> np.dtype[Any]:
    if get_origin(annotation) is Annotated:
        _, element, *shape = get_args(annotation)
        return dtype_of(np.dtype((dtype_of(element), tuple(shape))))
    if isinstance(annotation, type) and issubclass(annotation, Record):
        fields = get_annotations(annotation).items()
        return np.dtype([(name, dtype_of(kind)) for name, kind in fields], align=True)
    dtype = np.dtype(_SCALARS.get(annotation, annotation))
    if dtype.subdtype and dtype.base.kind in "bS":  # numba nests only arrays of numbers or records.
        return np.dtype((np.uint8, dtype.shape if dtype.base.kind == "b" else dtype.itemsize))
    if dtype.subdtype:
        return np.dtype((dtype_of(dtype.base), dtype.shape))
    if dtype.names:
        return np.dtype([(name, dtype_of(dtype[name])) for name in dtype.names], align=True)
    return dtype
