import errno
import multiprocessing
import pickle
import runpy
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, pairwise
from pathlib import Path

import hoptable
import numpy as np
import pytest
from reference import MOVES, all_pairs, bfs, scattered


@pytest.fixture
def file(tmp_path):
    hoptable.generate(tmp_path / "camel.hop", "camel", 12)
    return tmp_path / "camel.hop"


@pytest.mark.parametrize("mmap", [True, False])
def test_a_file_brings_its_piece_and_answers_past_its_limit(file, mmap):
    tables = hoptable.open(file, mmap=mmap)
    assert (tables.piece, tables.board, tables.file) == ("camel", (8, 8), file)
    for shape in [(8, 8), (3, 14)]:
        sources, targets, answers = all_pairs("camel", np.zeros(shape, bool))
        assert np.array_equal(tables.distances(sources, targets, board=shape), answers)
    assert tables.distance("a1", "h8", piece="knight") == 6


@pytest.mark.parametrize("shape", [(6, 9), (40, 45)])
def test_a_baked_map_brings_its_board_and_walls(file, shape):
    walls = scattered(shape, 0.2)
    hoptable.bake(file, "wazir", walls, threads=1)
    tables, goal = hoptable.open(file), (4, 4)
    expected, squares = bfs("wazir", walls, goal), list(np.ndindex(shape))
    assert expected.max() > 5
    assert np.array_equal(tables.field(goal), expected)
    assert np.array_equal(tables.distances(squares, goal, board=shape), expected.ravel())
    for square in squares:
        step, moves = tables.next_step(square, goal), expected[square]
        assert expected[step] == moves - 1 if moves > 0 else step is None
        assert len(tables.path(square, goal) or []) == moves + 1
    assert np.array_equal(
        tables.distances(goal, squares, "knight"), bfs("knight", walls, goal).ravel()
    )
    walls[:, 6] = True
    assert np.array_equal(
        tables.distances(goal, squares, blocked=walls), bfs("wazir", walls, goal).ravel()
    )
    for board in (8, walls):
        with pytest.raises(ValueError, match="disagrees"):
            tables.distance(goal, goal, board=board)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_workers_reopen_a_file_from_any_folder(file, method, monkeypatch):
    monkeypatch.chdir(file.parent)
    tables = hoptable.open(file.name)
    monkeypatch.chdir(file.parent.parent)
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        assert pool.submit(tables.distance, (0, 0), (1, 3)).result() == 1


def test_writing_into_an_open_file_changes_no_answer(file):
    walls = scattered((40, 45), 0.2)
    hoptable.bake(file, "wazir", walls, threads=1)
    tables, squares = hoptable.open(file), np.argwhere(~walls)
    unpickled = pickle.loads(pickle.dumps(tables))
    expected = bfs("wazir", walls, (4, 4))[~walls]
    for content in (bytes(file.stat().st_size), b""):
        file.write_bytes(content)
        assert np.array_equal(tables.distances((4, 4), squares), expected)
        assert np.array_equal(unpickled.distances((4, 4), squares), expected)


@pytest.mark.parametrize("mmap", [True, False])
def test_a_replaced_file_stays_usable_but_does_not_unpickle(file, mmap):
    tables = hoptable.open(file, mmap=mmap)
    hoptable.generate(file, ["knight", "wazir"], limit=8)
    assert tables.distance((0, 0), (1, 3)) == 1
    with pytest.raises(hoptable.TableError, match="has changed") as caught:
        pickle.loads(pickle.dumps(tables))
    assert type(pickle.loads(pickle.dumps(caught.value))) is hoptable.TableError


def test_bad_files_raise_ordinary_exceptions(file):
    file.write_bytes(file.read_bytes()[:-1])
    with pytest.raises(hoptable.TableError, match="camel.hop"):
        hoptable.open(file)
    with pytest.raises(FileNotFoundError, match="none.hop"):
        hoptable.open(file.with_name("none.hop"))
    with pytest.raises(OSError):
        hoptable.generate(file / "below.hop", limit=8)
    with pytest.raises(ValueError, match="limit"):
        hoptable.generate(file, limit=2**32 + 8)


USES_OF_A_FILE = {
    "open": hoptable.open,
    "mmap": lambda path: hoptable.open(path, mmap=True),
    "map": lambda path: hoptable.distance((0, 0), (0, 0), "wazir", path),
    "generate": lambda path: hoptable.generate(path, limit=8),
    "bake": lambda path: hoptable.bake(path, "wazir", 3),
}
READING = ["open", "mmap", "map"]
# The second ends as Rust's message for EACCES does.
NAMES = ["level", "level (os error 13)"]


def os_error(use, path):
    with pytest.raises(OSError) as caught:
        USES_OF_A_FILE[use](path)
    assert path.name in str(caught.value)
    return type(caught.value), caught.value.errno


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("use", READING)
def test_reading_a_missing_file_or_a_folder_gives_the_errno(tmp_path, use, name):
    assert os_error(use, tmp_path / name) == (FileNotFoundError, errno.ENOENT)
    (tmp_path / name).mkdir()
    assert os_error(use, tmp_path / name) == (IsADirectoryError, errno.EISDIR)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("use", USES_OF_A_FILE)
def test_a_file_in_no_folder_gives_the_errno(tmp_path, use, name):
    assert os_error(use, tmp_path / name / name) == (FileNotFoundError, errno.ENOENT)
    (tmp_path / name).touch()
    assert os_error(use, tmp_path / name / name) == (NotADirectoryError, errno.ENOTDIR)


@pytest.mark.parametrize("name", NAMES)
def test_writing_over_a_folder_takes_no_errno_from_its_name(tmp_path, name):
    (tmp_path / name).mkdir()
    # hoptable refuses this before the system can, so the error need not have a number.
    assert os_error("generate", tmp_path / name) in [
        (OSError, None),
        (IsADirectoryError, errno.EISDIR),
    ]


def test_the_planner_example_finds_routes_without_collisions(file, capsys):
    example = runpy.run_path(Path(__file__).parents[1] / "examples/planner.py", run_name="__main__")
    assert len(capsys.readouterr().out.splitlines()) == len(example["JOBS"])
    hoptable.bake(file, "wazir", example["WAREHOUSE"])
    routes = example["plan_all"](hoptable.open(file), example["JOBS"])
    assert [(route[0], route[-1]) for route in routes] == example["JOBS"]
    end, floor = max(map(len, routes)), example["WAREHOUSE"].split()
    moves = [list(pairwise(route + route[-1:] * (end - len(route)))) for route in routes]
    for now in zip(*moves):
        for (a, b), (c, d) in now:
            assert floor[c][d] == "." and (c - a, d - b) in MOVES["wazir"] | {(0, 0)}
        assert all(one[1] != two[1] and one != two[::-1] for one, two in combinations(now, 2))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_map_file_may_be_saved_in_any_encoding(tmp_path, encoding):
    level = tmp_path / "level.txt"
    level.write_bytes("...\r\n##.\r\n...".encode(encoding))
    assert hoptable.distance((0, 0), (2, 0), piece="wazir", board=level) == 6


def test_advice_names_the_keyword(tmp_path):
    with pytest.raises(ValueError, match="; memory_mib raises it$"):
        hoptable.bake(tmp_path / "level.hop", "wazir", 8, memory_mib=0)


BOARDS_FROM_A_FILE = {
    "path": lambda path: path,
    "Map": hoptable.Map,
    "legend": lambda path: hoptable.Map(path, walls="#"),
    "copy": lambda path: hoptable.Map(hoptable.Map(path), diagonal=2),
    "pickle": lambda path: pickle.loads(pickle.dumps(hoptable.Map(path))),
}


@pytest.mark.parametrize("link", [None, Path.symlink_to, Path.hardlink_to])
@pytest.mark.parametrize("read", BOARDS_FROM_A_FILE)
def test_bake_never_replaces_its_own_map(tmp_path, read, link):
    level = other_name = tmp_path / "level.txt"
    level.write_text("..\n#.")
    if link:
        other_name = tmp_path / "link"
        link(other_name, level)
    for source, destination in ((level, other_name), (other_name, level)):
        with pytest.raises(ValueError, match="would be lost"):
            hoptable.bake(destination, "wazir", BOARDS_FROM_A_FILE[read](source))
        assert level.read_text() == other_name.read_text() == "..\n#."


def test_a_map_knows_its_file_from_any_folder(tmp_path, monkeypatch):
    (tmp_path / "baked").mkdir()
    (tmp_path / "level").write_text("..\n#.")
    monkeypatch.chdir(tmp_path)
    level = hoptable.Map(Path("level"))
    monkeypatch.chdir("baked")
    with pytest.raises(ValueError, match="would be lost"):
        hoptable.bake("../level", "wazir", level)
    for piece, moves in (("wazir", 2), ("king", 1)):
        hoptable.bake("level", piece, level)
        assert hoptable.open("level").distance((0, 0), (1, 1)) == moves


@pytest.mark.parametrize("use", ["generate", "bake"])
def test_a_read_only_file_is_not_replaced(file, use):
    old = file.read_bytes()
    file.chmod(0o444)
    with pytest.raises(OSError, match="camel.hop.*read-only"):
        USES_OF_A_FILE[use](file)
    assert file.read_bytes() == old


def test_the_modules_queries_pickle_as_functions_do():
    assert pickle.loads(pickle.dumps(hoptable.distance))("a1", "h8") == 6


def test_the_manuals_robot_keeps_clear_of_a_ros_maps_walls(tmp_path, monkeypatch):
    image = "P2 9 9 255 " + "254 " * 40 + "0 " + "254 " * 40
    (tmp_path / "depot.pgm").write_text(image)
    (tmp_path / "depot.yaml").write_text(
        "image: depot.pgm\nnegate: 0\nfree_thresh: 0.25\noccupied_thresh: 0.65\n"
    )
    monkeypatch.chdir(tmp_path)
    manual = (Path(__file__).parents[3] / "docs/python.md").read_text(encoding="utf-8")
    names = {}
    exec(manual.split("## A robot")[1].split("```python")[1].split("```")[0], names)  # noqa: S102
    # The wall grows to a diamond of 13 squares. The way round has 6 diagonal steps and 2 straight.
    assert names["metres"] == pytest.approx(0.05 * (6 * 2**0.5 + 2))
    with pytest.raises(ValueError, match="would be lost"):
        hoptable.bake("depot.pgm", "wazir", Path("depot.yaml"))
