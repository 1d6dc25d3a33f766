"""The front ends of the program: its commands, `batch` and the service."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import numpy as np
from cases import COSTS, MAPS, TABLES, UNREACHABLE, Answer, Case, Outcome, Refusal

KINDS_BY_EXIT_STATUS = {1: {"io", "table"}, 2: {"input", "limit"}}
KINDS_BY_HTTP_STATUS = {400: {"input"}, 422: {"limit"}}
# The columns that are both options of the program and members of a JSON query.
QUERY_COLUMNS = ("piece", "board", "blocked", "max_moves", "costs", "diagonal", "max_cost")
# Turns a hang into a failure.
PATIENCE_SECONDS = 60


def read_answer(reply: dict[str, Any]) -> Answer:
    def moves(number: float | None) -> float:
        return UNREACHABLE if number is None else number

    if "distances" in reply:
        return Answer(grid=[[moves(cell) for cell in row] for row in reply["distances"]])
    if "field" in reply:
        grid = [[moves(cell) for cell in row] for row in reply["field"]]
        return Answer(grid=grid, origin=tuple(reply["origin"]), method=reply["method"])
    path = [(row, col) for row, col in reply.get("path") or []]
    on_wall = reply.get("on_wall", [])
    return Answer(moves(reply["distance"]), path or None, method=reply["method"], on_wall=on_wall)


def members(case: Case, columns: tuple[str, ...] = QUERY_COLUMNS) -> dict[str, Any]:
    ends = {"from": case.source, "to": case.target}
    query = {name: text for name, text in ends.items() if text} | case.given(*columns)
    if "costs" in query:
        query["costs"] = COSTS[query["costs"]].tolist()
    return query


def fits_json(case: Case) -> bool:
    """A JSON query has no 3-D costs."""
    return not case.costs or COSTS[case.costs].ndim == 2


def options(case: Case, *columns: str) -> list[str]:
    files = {"tables": "{}.hop", "map": "{}.txt", "costs": "{}.npy"}
    return [
        f"--{column.replace('_', '-')}={files.get(column, '{}').format(value)}"
        for column, value in case.given(*columns).items()
    ]


class Program:
    """The program, run in the folder of the maps and tables."""

    def __init__(self, path: Path, folder: Path) -> None:
        self.path = path
        self.folder = folder

    def run(self, *args: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [self.path, *args],
            input=stdin,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
            check=False,
        )

    def write_files(self) -> None:
        for name, text in MAPS.items():
            (self.folder / f"{name}.txt").write_text(text)
        for name, array in COSTS.items():
            # As in a JSON query, 0 is a wall here. In a file it would need a legend.
            np.save(self.folder / f"{name}.npy", np.where(array == 0, -1, array))
        for name, tables in TABLES.items():
            if tables.fault == "missing":
                continue
            file = self.folder / f"{name}.hop"
            pieces = [f"--piece={piece}" for piece in tables.pieces]
            extent = f"--map={tables.map}.txt" if tables.map else f"--limit={tables.limit}"
            costs = [f"--costs={tables.costs}.npy"] if tables.costs else []
            costs += [f"--diagonal={tables.diagonal}"] if tables.diagonal else []
            self.run("generate", "-o", str(file), extent, *pieces, *costs).check_returncode()
            if tables.fault == "truncated":
                file.write_bytes(file.read_bytes()[:-1])

    def ask(self, case: Case, *args: str, stdin: str = "") -> Outcome:
        run = self.run(*args, "--json", *options(case, "tables", "map", "work_limit"), stdin=stdin)
        if run.returncode:
            return Refusal(KINDS_BY_EXIT_STATUS[run.returncode], run.stderr)
        answer = read_answer(json.loads(run.stdout))
        if answer.on_wall is not None:
            notes = [line for line in run.stderr.splitlines() if "wall" in line]
            assert len(notes) == bool(answer.on_wall), run.stderr
        return answer

    def command(self, case: Case) -> Outcome:
        toward = ["--to"] if case.toward else []
        lists = list(case.given("source", "target").values())
        ends = lists if case.ask == "matrix" else case.ends
        return self.ask(case, case.ask, *ends, *toward, *options(case, *QUERY_COLUMNS))

    def batch(self, case: Case) -> Iterator[tuple[str, Outcome]]:
        if case.ask != "distance":
            return
        # --map needs --piece, whatever the lines say.
        piece = options(case, "piece") if case.map else []
        if fits_json(case):
            yield "in the line", self.ask(case, "batch", *piece, stdin=json.dumps(members(case)))
        line = json.dumps(members(case, ()))
        yield "in options", self.ask(case, "batch", *options(case, *QUERY_COLUMNS), stdin=line)

    @contextmanager
    def serving(self, case: Case) -> Iterator[str | Refusal]:
        """The address of a service on a free port, or the reason that it would not start."""
        args = ["serve", "--listen=127.0.0.1:0", *options(case, "tables", "work_limit")]
        with subprocess.Popen(
            [self.path, *args], cwd=self.folder, stderr=subprocess.PIPE, text=True
        ) as server:
            try:
                assert server.stderr
                log = ""
                for line in server.stderr:
                    if "listening on http://" in line:
                        yield line.split("http://")[1].strip()
                        return
                    log += line
                yield Refusal(KINDS_BY_EXIT_STATUS[server.wait()], log)
            finally:
                server.kill()

    def http(self, case: Case) -> Iterator[tuple[str, Outcome]]:
        if case.map or not fits_json(case):
            return
        query = members(case)
        if case.baked_map and case.names_map:
            query["map"] = case.tables
        with self.serving(case) as address:
            if isinstance(address, Refusal):
                yield "at the start", address
                return
            if not case.costs and case.ask != "matrix":
                yield "GET", request(address, f"/v1/{case.ask}?{urlencode(query)}")[0]
            yield "POST", request(address, f"/v1/{case.ask}", query)[0]
            if case.ask == "distance":
                # The second may reuse what the first prepared.
                first, second = request(address, "/v1/batch", {"queries": [query, query]})
                yield "first of a batch", first
                yield "second of a batch", second


def request(address: str, target: str, body: dict[str, Any] | None = None) -> list[Outcome]:
    with closing(HTTPConnection(address, timeout=PATIENCE_SECONDS)) as connection:
        if body is None:
            connection.request("GET", target)
        else:
            connection.request("POST", target, json.dumps(body))
        response = connection.getresponse()
        reply = json.load(response)
    if response.status != 200:
        return [Refusal(KINDS_BY_HTTP_STATUS[response.status], reply["error"])]
    return [
        Refusal({"input", "limit"}, result["error"]) if "error" in result else read_answer(result)
        for result in reply.get("results", [reply])
    ]
