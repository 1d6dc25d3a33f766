"""The Python front end."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import hoptable
from cases import MAPS, UNREACHABLE, Answer, Case, Outcome, Refusal

# Each takes the module or an opened file, and the keyword arguments.
Call = Callable[[Any, Case, dict[str, Any]], Answer]


def distance(asked: Any, case: Case, keywords: dict[str, Any]) -> Answer:
    moves = asked.distance(case.source, case.target, **keywords)
    return Answer(UNREACHABLE if moves is None else moves)


def distances(asked: Any, case: Case, keywords: dict[str, Any]) -> Answer:
    (moves,) = asked.distances(case.squares(case.source), case.squares(case.target), **keywords)
    return Answer(int(moves))


def path(asked: Any, case: Case, keywords: dict[str, Any]) -> Answer:
    return Answer.of_path(asked.path(case.source, case.target, **keywords))


def field(asked: Any, case: Case, keywords: dict[str, Any]) -> Answer:
    grid, origin = asked.field(case.ends, toward=case.toward, with_origin=True, **keywords)
    return Answer(grid=grid.tolist(), origin=origin)


CALLS: dict[str, list[Call]] = {"distance": [distance, distances], "path": [path], "field": [field]}


def attempt(call: Call, case: Case, keywords: dict[str, Any], folder: Path) -> Outcome:
    try:
        asked = hoptable.open(folder / f"{case.tables}.hop") if case.tables else hoptable
        return call(asked, case, keywords)
    except ValueError as error:
        return Refusal({"input", "limit"}, str(error))
    except OSError as error:
        return Refusal({"io"}, str(error))
    except hoptable.TableError as error:
        return Refusal({"table"}, str(error))


def ask(case: Case, folder: Path) -> Iterator[tuple[str, Outcome]]:
    keywords = case.given("piece", "board", "blocked", "max_moves", "work_limit")
    for call in CALLS[case.ask]:
        if case.map:
            for form, board in {"text": MAPS[case.map], "file": folder / f"{case.map}.txt"}.items():
                outcome = attempt(call, case, keywords | {"board": board}, folder)
                yield f"{call.__name__} on a map's {form}", outcome
        else:
            yield call.__name__, attempt(call, case, keywords, folder)
