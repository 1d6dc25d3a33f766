"""Brings the many forms of a map, its legend and its costs down to plain arrays and strings.

The extension calls this for what takes NumPy's own functions.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

# From here on, several integers share one float64, in which the library compares values.
FIRST_INEXACT = 2**53
LEGEND_FORMS = "walls and open take a string, a number, a range or an iterable of these"


def arrayed(value: Any) -> Any:
    """The array that a value offers, or else the value. Reading its memory would ignore a mask."""
    value = _offered(value)
    if np.ma.is_masked(value):
        raise ValueError(
            f"an array is masked at index {np.argwhere(value.mask)[0].tolist()}, and only in costs "
            "does a mask mean a wall: say what is there with array.filled(value), or leave masked "
            "squares out with np.ma.compress_rows(array)"
        )
    return value


def text_rows(source: Any) -> list[str] | None:
    """The rows of a list of strings, or of a list of lists of characters."""
    if not _is_list(source):
        return None
    rows = []
    for row in source:
        if isinstance(row, str):
            rows.append(row)
        elif _is_list(row) and len(row) and all(isinstance(c, str) and len(c) == 1 for c in row):
            rows.append("".join(row))
        else:
            return None
    return rows


def stacked(source: Any, unmask: Callable[[Any], Any] = arrayed) -> Any:
    """A list of rows as an array, or else the value. NumPy would drop the masks of arrays in it."""
    width = _length(source[0]) if _is_list(source) and len(source) else None
    if width is None:
        return source
    rows = []
    for at, row in enumerate(source):
        if _length(row) != width:
            raise ValueError(f"row {at} of the map does not have {width} values, as row 0 does")
        row = unmask(row)
        # In a list with three axes, each square may be an array.
        has_lanes = width and _is_list(row) and _length(row[0]) is not None
        rows.append([unmask(square) for square in row] if has_lanes else row)
    return np.asarray(rows)


def check_map(array: NDArray[Any]) -> None:
    if array.ndim != 2:
        raise ValueError(f"a map has two dimensions, not shape {array.shape}")
    if array.dtype.kind not in "biuf":
        raise TypeError(
            f"a map's cells are all numbers or all single characters, not {array.dtype}"
        )


def costs(value: Any) -> NDArray[Any]:
    """An array or nested lists as an array of real numbers, with a wall for any that is masked."""
    array = _masked_as_walls(value)
    if isinstance(array, np.ndarray) and array.dtype == object:
        array = array.tolist()
    array = stacked(array, _masked_as_walls)
    if not isinstance(array, np.ndarray):
        raise _wrong_type("costs is a 2-D or 3-D array or list of numbers", value)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"costs must be real numbers, not {array.dtype}")
    if array.ndim not in (2, 3):
        raise ValueError(
            f"costs has the shape (rows, columns) or (rows, columns, steps), not {array.shape}"
        )
    if array.dtype == bool:
        return np.where(array, 1.0, np.inf)
    if array.dtype.type is not np.float16:
        return array
    # The library allows for the rounding of wider floats. A float16 becomes the nearest number of
    # three decimals, if that number rounds to it.
    wide = array.astype(np.float64)
    nearest = wide.round(3)
    return np.where(nearest.astype(np.float16) == array, nearest, wide)


def is_zero(legend: Any) -> bool:
    """Whether `walls` or `open` is just 0, and so may be meant for the costs."""
    is_single = np.isscalar(legend) and not isinstance(legend, bool | np.bool_)
    return is_single and legend in (0, "0")


def is_mask(source: Any) -> bool:
    return text_rows(source) is None and getattr(stacked(arrayed(source)), "dtype", None) == bool


def as_characters(legend: Any) -> str:
    """The `walls` or `open` of a map of characters."""
    return "".join(e if isinstance(e, str) else _digits(*e) for e in _entries(legend))


def as_numbers(legend: Any) -> str:
    """The `walls` or `open` of a map of numbers."""
    return ",".join(e if isinstance(e, str) else f"{e[0]}..{e[1]}" for e in _entries(legend))


def suited(ranges: list[tuple[float, float]], array: NDArray[Any]) -> str:
    """A list whose numbers compare with an array's values as they would in the array's own type.

    The library sees to that only for float32 and float64.
    """
    return ",".join(f"{_suited(low, array)}..{_suited(high, array)}" for low, high in ranges)


def _suited(number: float, array: NDArray[Any]) -> float:
    if array.dtype.type is np.float16:
        with np.errstate(over="ignore", under="ignore"):
            nearest = float(np.float16(number))
        # These would match values that were not meant.
        return number if abs(nearest) in (0, np.inf) else nearest
    if array.dtype.kind in "iu" and abs(number) >= FIRST_INEXACT:
        alike = np.unique(np.extract(array == number, array))
        if len(alike) > 1:
            raise ValueError(
                f"walls and open cannot tell the map's values {alike[0]} and {alike[1]} apart, as "
                "they are past 2**53: give booleans, such as hoptable.Map(array == value)"
            )
    return number


def _entries(value: Any) -> Iterator[str | tuple[float, float]]:
    """Texts as they are, and numbers as inclusive ranges."""
    value = arrayed(value)
    if isinstance(value, str):
        yield value
    elif isinstance(value, range) and value and value.step == 1:
        yield float(value[0]), float(value[-1])
    elif isinstance(value, Mapping):
        raise TypeError(
            f"{LEGEND_FORMS}, not a dict, whose values would be ignored: list(the_dict) gives its keys"
        )
    elif isinstance(value, Iterable) and not isinstance(value, bytes) and _has_axes(value):
        for item in value:
            # A pair might be meant as a range or as two values.
            if isinstance(item, tuple | list):
                raise _wrong_type("within walls or open, write a range or 'LOW..HIGH'", item)
            yield from _entries(item)
    elif hasattr(value, "__float__") or hasattr(value, "__index__"):
        exact = float(value)
        yield exact, exact
        # A float32 of 0.1 also means the 0.1 that it prints as: a map of wider floats may hold either.
        if np.asarray(value).dtype.kind == "f" and not exact.is_integer():
            yield float(str(value)), float(str(value))
    else:
        raise _wrong_type(LEGEND_FORMS, value)


def _digits(low: float, high: float) -> str:
    for number in (low, high):
        if number not in range(10):
            raise ValueError(f"the map is a grid of characters, and {number:g} is not one")
    return "0123456789"[int(low) : int(high) + 1]


def _offered(value: Any) -> Any:
    """The array that a value offers through `__array__`, or else the value. A scalar stays one."""
    array = np.asanyarray(value) if hasattr(value, "__array__") else value
    return array if _has_axes(array) else value


def _masked_as_walls(value: Any) -> Any:
    value = _offered(value)
    if not np.ma.is_masked(value):
        return value
    if value.dtype == bool:
        return value.filled(False)
    return np.where(value.mask, np.inf, value.data) if value.dtype.kind in "iufO" else value.data


def _has_axes(value: Any) -> bool:
    return not isinstance(value, np.ndarray) or value.ndim > 0


def _is_list(value: Any) -> bool:
    """Whether it is a sequence but no text, or an array of strings or objects."""
    if isinstance(value, np.ndarray):
        return value.ndim > 0 and value.dtype.kind in "UTO"
    return isinstance(value, Sequence) and not isinstance(value, str | bytes | bytearray)


def _length(value: Any) -> int | None:
    value = _offered(value)
    return len(value) if hasattr(value, "__len__") and _has_axes(value) else None


def _wrong_type(expected: str, found: object) -> TypeError:
    return TypeError(f"{expected}, not {found!r:.60}")
