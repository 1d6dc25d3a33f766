"""The Python front end."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import hoptable
from cases import COSTS, MAPS, UNREACHABLE, Answer, Case, Outcome, Refusal

# Each takes the module or an opened file, and the keyword arguments.
Call = Callable[[Any, Case, dict[str, Any]], Answer]


def distance(asked: Any, case: Case, keywords: dict[str, Any]) -> Answer:
    moves = asked.distance(case.source, case.target, **keywords)
    return Answer(UNREACHABLE if moves is None else moves)


def distances(asked: Any, case: Case, keywords: dict[str, Any]) -> Answer:
    (moves,) = asked.distances(case.squares(case.source), case.squares(case.target), **keywords)
    return Answer(moves.item())


def path(asked: Any, case: Case, keywords: dict[str, Any]) -> Answer:
    squares = asked.path(case.source, case.target, **keywords)
    if squares and case.has_costs:
        return Answer(asked.distance(case.source, case.target, **keywords), squares)
    return Answer.of_path(squares)


def field(asked: Any, case: Case, keywords: dict[str, Any]) -> Answer:
    grid, origin = asked.field(case.ends, toward=case.toward, with_origin=True, **keywords)
    return Answer(grid=grid.tolist(), origin=origin)


def matrix(asked: Any, case: Case, keywords: dict[str, Any]) -> Answer:
    return Answer(grid=asked.matrix(case.source, case.target, **keywords).tolist())


CALLS: dict[str, list[Call]] = {
    "distance": [distance, distances],
    "path": [path],
    "field": [field],
    "matrix": [matrix],
}


def with_costs(case: Case, board: Any) -> hoptable.Map:
    """Only a Map takes costs."""
    if board is None and (case.meant_rows or not case.costs):
        board = case.meant_rows or case.meant_size
    costs = COSTS[case.costs] if case.costs else None
    if costs is None:
        return hoptable.Map(board, diagonal=case.diagonal)
    ground = None if board is None else hoptable.Map(board)
    return hoptable.Map(ground, costs=costs, walls=0, diagonal=case.diagonal)


def attempt(call: Call, case: Case, keywords: dict[str, Any], folder: Path) -> Outcome:
    try:
        asked = hoptable.open(folder / f"{case.tables}.hop") if case.tables else hoptable
        if case.given("costs", "diagonal"):
            keywords = keywords | {"board": with_costs(case, keywords.get("board"))}
        with warnings.catch_warnings(record=True, action="always") as caught:
            answer = call(asked, case, keywords)
        if call not in (distance, path):
            return answer
        said = "".join(str(warning.message) for warning in caught)
        words = {"from": "the source", "to": "the target"}
        return replace(answer, on_wall=[end for end, word in words.items() if word in said])
    except ValueError as error:
        return Refusal({"input", "limit"}, str(error))
    except OSError as error:
        return Refusal({"io"}, str(error))
    except hoptable.TableError as error:
        return Refusal({"table"}, str(error))


def ask(case: Case, folder: Path) -> Iterator[tuple[str, Outcome]]:
    keywords = case.given("piece", "board", "blocked", "max_moves", "max_cost", "work_limit")
    for call in CALLS[case.ask]:
        if case.map:
            text, file = MAPS[case.map], folder / f"{case.map}.txt"
            for form, board in {"text": text, "file": file, "Map": hoptable.Map(text)}.items():
                outcome = attempt(call, case, keywords | {"board": board}, folder)
                yield f"{call.__name__} on a map's {form}", outcome
        else:
            yield call.__name__, attempt(call, case, keywords, folder)
