"""Compiles the kernel as one program.

With `njit`, every function is optimised again inside each of its callers, and once for each mix of
integer types that it is called with: minutes, for a kernel of this size. Here a function has the
one signature that its annotations give, and all go into their entry point's module.
"""

from collections.abc import Callable
from functools import cache
from inspect import get_annotations
from typing import Any, TypeVar, get_args, get_origin
from weakref import WeakKeyDictionary

from numba import from_dtype
from numba.core import compiler, types
from numba.core.imputils import lower_builtin
from numba.core.typing.templates import ConcreteTemplate, infer_global, signature

from .records import dtype_of

F = TypeVar("F", bound=Callable[..., Any])

SIGNATURES: dict[Callable[..., Any], Any] = {}

_PLAIN: dict[Any, Any] = {
    int: types.int64,
    float: types.float64,
    bool: types.boolean,
    range: types.range_state64_type,
    None: types.none,
}
_built: WeakKeyDictionary[Any, dict[Any, Any]] = WeakKeyDictionary()


@cache
def _numba_type(annotation: Any) -> Any:
    if get_origin(annotation) is tuple:
        return types.BaseTuple.from_types([_numba_type(each) for each in get_args(annotation)])
    return _PLAIN[annotation] if annotation in _PLAIN else from_dtype(dtype_of(annotation))


def compiled(function: F) -> F:
    """Let compiled code call this function. It must not be recursive."""
    *arguments, result = map(_numba_type, get_annotations(function).values())
    SIGNATURES[function] = signature(result, *arguments)
    template = {"key": function, "cases": [SIGNATURES[function]]}
    infer_global(function, types.Function(type(function.__name__, (ConcreteTemplate,), template)))

    @lower_builtin(function, *arguments)
    def call(context: Any, builder: Any, called_as: Any, values: Any) -> Any:
        library = context.active_code_library
        built = _built.setdefault(library, {})
        if function not in built:
            built[function] = build(function, context, library)
        return context.call_internal(builder, built[function], called_as, values)

    return function


def build(function: Callable[..., Any], context: Any, library: Any) -> Any:
    """Add the function's code to the library, and return its descriptor."""
    flags: Any = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.no_rewrites = True
    flags.nrt = False
    flags.error_model = "numpy"
    declared = SIGNATURES[function]
    result: Any = compiler.compile_extra(
        context.typing_context, context, function, declared.args, declared.return_type, flags, {},
        library,
    )  # fmt: skip
    return result.fndesc
