"""Whether what a file holds for a field is what the field's annotation says."""

import dataclasses
import math
import types
from typing import Any, Union, get_args, get_origin

import numpy as np

from readability.arrays import Array, Bools, Floats, Ints

_ARRAY_KINDS = ((Floats, "fiu"), (Ints, "iu"), (Bools, "b"), (Array, "fiub"))


def fits(value: Any, annotation: Any) -> bool:
    """An annotation that says nothing checkable lets anything through."""
    for alias, kinds in _ARRAY_KINDS:
        if annotation == alias:
            return isinstance(value, np.ndarray) and value.dtype.kind in kinds
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, types.UnionType):
        return any(fits(value, option) for option in arguments)
    if origin is list:
        if arguments == (str,):  # A vocabulary may have millions.
            return isinstance(value, list) and set(map(type, value)) <= {str}
        return isinstance(value, list) and all(fits(item, arguments[0]) for item in value)
    if origin is dict:
        return isinstance(value, dict) and all(fits(item, arguments[1]) for item in value.values())
    if annotation is float:
        return isinstance(value, int | float) and not math.isnan(value)
    if annotation in (int, bool, str, types.NoneType) or dataclasses.is_dataclass(annotation):
        return isinstance(value, annotation)
    if getattr(annotation, "_is_protocol", False):
        methods = [name for name, member in vars(annotation).items() if callable(member)]
        return all(hasattr(value, name) for name in methods if not name.startswith("_"))
    return True
