import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import hoptable
import numpy as np
import pytest
from hoptable import Map, WallWarning
from reference import LEAPS, Priced, scattered

SWAMP = [[1, 9, 1], [1, 1, -1]]


def random_problem(piece, axes, diagonal, shape):
    full = (*shape, len(LEAPS[piece]))[:axes]
    values = [0, np.inf, -2, 0.001, 1000] + [0.1, 1, 2.5, 7] * 5
    costs = np.random.default_rng(5).choice(values, full)
    return Priced(piece, scattered(shape, 0.1), costs, diagonal)


def check_queries(asked, priced, sources, **keywords):
    squares = list(np.ndindex(priced.walls.shape))
    for source in sources:
        expected = priced.dijkstra(source)
        field = asked.field(source, **keywords)
        batch = asked.distances(source, np.array(squares), **keywords)
        assert field.dtype == batch.dtype == np.float64
        np.testing.assert_allclose(field, expected, rtol=1e-12)
        assert np.array_equal(batch, field.ravel())
        near = asked.field(source, max_cost=5, **keywords)
        assert np.array_equal(near, np.where(field > 5, -1, field))
        for target in squares[:: len(squares) // 20]:
            cost = asked.distance(source, target, **keywords)
            path = asked.path(source, target, **keywords)
            step = asked.next_step(source, target, **keywords)
            if expected[target] < 0:
                assert cost is path is step is None
                continue
            assert type(cost) is float and cost == field[target]
            assert (path[0], path[-1]) == (source, target)
            assert priced.cost_of(path) == pytest.approx(cost, rel=1e-12)
            assert asked.field(target, toward=True, **keywords)[source] == cost
            if source == target:
                assert step is None
            else:
                rest = asked.distance(step, target, **keywords)
                assert priced.moves(source)[step] + rest == pytest.approx(cost, rel=1e-12)


@pytest.mark.filterwarnings("ignore::hoptable.WallWarning")
@pytest.mark.parametrize(
    ("piece", "axes", "diagonal", "shape"),
    [
        ("king", 2, "sqrt2", (5, 7)),
        ("king", 3, 1.4, (5, 7)),
        ("wazir", 3, None, (5, 7)),
        ("knight", 2, 3, (5, 7)),
        ("fW", 2, None, (5, 7)),
        # More squares than a chunk of a batch, and than are baked without labels.
        ("king", 2, 1.5, (36, 40)),
    ],
)
def test_searched_and_baked_costs_match_dijkstra(tmp_path, piece, axes, diagonal, shape):
    priced = random_problem(piece, axes, diagonal, shape)
    level = Map(Map(priced.walls), costs=priced.costs, walls=0, diagonal=diagonal)
    sources = list(np.ndindex(shape))[:: shape[0] * shape[1] // 3]
    hoptable.bake(tmp_path / "level.hop", piece, level)
    baked = pickle.loads(pickle.dumps(hoptable.open(tmp_path / "level.hop")))
    assert (baked.piece, baked.board) == (piece, shape)
    check_queries(baked, priced, sources)
    if shape[0] > 5:
        return
    check_queries(hoptable, priced, sources, piece=piece, board=level)
    check_queries(baked, priced, sources, board=level)

    blocked = [(2, 3), (1, 1)]
    priced.walls[2, 3] = priced.walls[1, 1] = True
    check_queries(baked, priced, sources, blocked=blocked)
    check_queries(hoptable, priced, sources, piece=piece, board=level, blocked=blocked)
    level.block(blocked)
    check_queries(hoptable, priced, sources, piece=piece, board=level)


@pytest.mark.parametrize("dtype", ["u1", "i2", ">i4", "u8", "f2", "f4", ">f4", "f8", "g", object])
def test_costs_may_have_any_real_type_and_order(dtype):
    level = Map(costs=np.asfortranarray(np.array(SWAMP).clip(0).astype(dtype)), walls=0)
    assert hoptable.field((0, 0), "wazir", level).tolist() == [[0, 9, 10], [1, 2, -1]]


@pytest.mark.parametrize("kind", [np.float16, np.float32, np.float64])
def test_a_float_is_read_within_its_own_rounding(kind):
    level = Map(costs=np.full((2, 4), 0.1, kind), diagonal=kind(1.4))
    assert hoptable.distance((0, 0), (1, 3), "king", level) == 0.34
    assert hoptable.field((0, 0), "king", level, max_cost=kind(0.34))[1, 3] == 0.34


@pytest.mark.parametrize("costs", [[[True, False, True]], np.ma.masked_equal([[1, 7, 1]], 7)])
def test_false_and_masked_costs_are_walls(costs):
    assert hoptable.field((0, 0), "wazir", Map(costs=costs)).tolist() == [[0, -1, -1]]


def test_a_table_of_moves_never_answers_for_costs(tmp_path):
    level = Map(8, costs=np.full((8, 8), 2))
    assert hoptable.distances((0, 0), [(7, 7)], "knight", level).tolist() == [12]
    hoptable.generate(tmp_path / "knight.hop", limit=8)
    assert hoptable.open(tmp_path / "knight.hop").distance((0, 0), (7, 7), board=level) == 12


def test_a_baked_file_answers_another_piece_with_its_costs(tmp_path):
    hoptable.bake(tmp_path / "swamp.hop", "king", Map(costs=SWAMP))
    baked = hoptable.open(tmp_path / "swamp.hop")
    assert baked.distances((0, 0), [(0, 2)]).tolist() == [2]
    assert baked.distances((0, 0), [(0, 2)], "wazir").tolist() == [10]
    with pytest.raises(ValueError, match="disagree"):
        baked.distance((0, 0), (0, 2), board=Map(costs=SWAMP, diagonal=2))
    with pytest.raises(ValueError, match="query 600: .*off the"):
        baked.distances((0, 0), [(0, 1)] * 600 + [(0, 3)])
    with pytest.warns(WallWarning, match="index 1"):
        assert baked.distances((0, 0), [(0, 1), (1, 2)]).tolist() == [9, -1]


def test_copies_keep_costs_as_they_were_given():
    costs = np.array(SWAMP, np.float32) / 10
    level = Map(["S.E", "..."], costs=costs, diagonal="sqrt2")
    level.block((1, 0))
    costs[:] = 5
    for other in (level, Map(level), copy.copy(level), pickle.loads(pickle.dumps(level))):
        assert hoptable.distance("S", "E", "king", other) == pytest.approx(0.2 * 2**0.5)
        assert hoptable.field("S", "king", other)[1].tolist()[::2] == [-1, -1]
    assert hoptable.distance("S", "E", "king", Map(level, diagonal=2)) == 0.4


@pytest.mark.parametrize("source", [None, (1, 4), ["S..E"], Map((1, 4))])
def test_zero_is_what_the_legend_says_in_copies_too(source):
    costs = [[1, 1 / 3, 0, 2 / 7]]
    assert hoptable.distance((0, 0), (0, 3), "wazir", Map(source, costs=costs, walls=0)) is None
    level = Map(source, costs=costs, open=0)
    field = hoptable.field((0, 0), "wazir", level).tolist()
    assert field[0] == pytest.approx([0, 1 / 3, 1 / 3, 13 / 21], rel=1e-6)
    for other in (copy.copy(level), pickle.loads(pickle.dumps(level))):
        assert other.cost((0, 2)) == 0
        assert hoptable.field((0, 0), "wazir", other).tolist() == field


def test_a_wall_in_the_costs_stays_one():
    level = Map(["S..", "..E"], costs=SWAMP)
    with pytest.warns(WallWarning, match="target"):
        assert hoptable.distance("S", "E", "king", level) is None
    level.block((0, 1))
    with pytest.raises(ValueError, match="1,2 is a wall in the costs"):
        level.unblock([(0, 1), (1, 2)])
    assert hoptable.distance("S", (0, 2), "wazir", level) is None


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({}, TypeError, "source or costs"),
        ({"diagonal": 2}, TypeError, "source or costs"),
        ({"costs": [[1, np.nan]]}, ValueError, "row 0, column 1.*NaN"),
        ({"costs": [[1, 0]]}, ValueError, "row 0, column 1.*walls=0 or open=0"),
        ({"source": [[0, 1]], "costs": [[1, 0]], "open": 0}, ValueError, "read it first"),
        ({"source": [[False, True]], "costs": [[1, 0]], "walls": 0}, ValueError, "read it first"),
        ({"costs": [[1, 2], [1]]}, ValueError, "row 1"),
        ({"costs": np.ones(3)}, ValueError, "shape"),
        ({"costs": np.ones((0, 3))}, ValueError, "0|no squares"),
        ({"costs": [[1, None]]}, TypeError, "real numbers"),
        ({"costs": np.ones((2, 2), complex)}, TypeError, "real numbers"),
        ({"costs": "costs.csv"}, TypeError, "array"),
        ({"costs": SWAMP, "walls": 9}, ValueError, "source"),
        ({"source": (3, 2), "costs": SWAMP}, ValueError, "2x3.*3x2"),
        ({"source": 8, "diagonal": 0}, ValueError, "positive"),
        ({"source": 8, "diagonal": "root"}, ValueError, "root"),
        ({"source": 8, "diagonal": True}, TypeError, "sqrt2"),
    ],
)
def test_bad_costs_are_refused(keywords, error, words):
    with pytest.raises(error, match=words):
        Map(**keywords)


@pytest.mark.parametrize(
    ("board", "keywords", "words"),
    [
        (8, {"max_cost": 3}, "bounded by its moves.*max_moves"),
        (Map(8, diagonal=2), {"max_moves": 3}, "bounded by its cost.*max_cost"),
        (Map(8, diagonal=2), {"max_cost": -1}, "from 0 up"),
        (Map(8, diagonal=2), {"max_cost": np.nan}, "from 0 up"),
    ],
)
def test_a_field_refuses_a_bound_that_does_not_suit_it(board, keywords, words):
    with pytest.raises(ValueError, match=words):
        hoptable.field((0, 0), "king", board, **keywords)


@pytest.mark.filterwarnings("ignore::hoptable.WallWarning")
def test_changed_costs_match_dijkstra_and_reach_copies():
    priced, rng = random_problem("king", 2, "sqrt2", (5, 7)), np.random.default_rng(1)
    level = Map(Map(priced.walls), costs=priced.costs, walls=0, diagonal="sqrt2")
    for cost in [3, 0.125, 0, 40, np.inf, 0.001, -1, 2.5] * 4:
        square, source = map(tuple, rng.integers((5, 7), size=(2, 2)).tolist())
        earlier, cost_before = Map(level), level.cost(square)
        level.set_cost(square, cost)
        priced.walls[square], priced.costs[square] = False, cost
        assert earlier.cost(square) == cost_before
        for other in (level, Map(level), copy.copy(level), pickle.loads(pickle.dumps(level))):
            assert other.cost(square) == (cost if 0 < cost < np.inf else None)
            field = hoptable.field(source, "king", other)
            np.testing.assert_allclose(field, priced.dijkstra(source), rtol=1e-12)


def test_a_map_that_counted_moves_takes_costs():
    level = Map(["S.T", ".#."])
    assert (level.cost((0, 1)), level.cost((1, 1))) == (1, None)
    assert hoptable.distance("S", "T", "rook", level) == 1
    assert hoptable.distance("S", (0, 1), "rook", level) == 1
    level.set_cost(np.array([[False, True, False], [False, True, False]]), np.float32(0.1))
    assert (level.cost((0, 1)), level.cost("b1")) == (0.1, 0.1)
    assert hoptable.distances("S", ["T"], "wazir", level).tolist() == [1.1]
    level.set_cost((0, 2), 0)
    with pytest.warns(WallWarning):
        assert hoptable.distance("S", "T", "wazir", level) is None


@pytest.mark.parametrize(
    ("squares", "cost", "error", "words"),
    [
        ([(0, 0), (2, 0)], 2, ValueError, "off the 2x3"),
        ([(0, 0), (0, 1)], np.nan, ValueError, "NaN"),
        ([(0, 0), (0, 1)], 1e7, ValueError, "limit"),
        ((0, 0), "2", TypeError, "a number"),
        ((0, 0), True, TypeError, "a number"),
    ],
)
def test_a_refused_cost_changes_nothing(squares, cost, error, words):
    for level in (Map((2, 3)), Map(costs=SWAMP)):
        before = pickle.dumps(level)
        with pytest.raises(error, match=words):
            level.set_cost(squares, cost)
        assert pickle.dumps(level) == before


def test_lanes_pickle_and_have_no_one_cost():
    lanes = np.ones((1, 2, 4))
    lanes[0, 0, 2], lanes[0, 1, 1] = 2.5, 0
    level = pickle.loads(pickle.dumps(Map(costs=lanes)))
    assert hoptable.matrix("a1 b1", None, "wazir", level).tolist() == [[0, 2.5], [-1, 0]]
    for call in (lambda: level.cost("a1"), lambda: level.set_cost("a1", 2)):
        with pytest.raises(ValueError, match="no one cost"):
            call()


def test_a_baked_file_takes_the_costs_only_while_they_agree(tmp_path):
    level = Map(costs=SWAMP)
    hoptable.bake(tmp_path / "swamp.hop", "wazir", level)
    baked = hoptable.open(tmp_path / "swamp.hop")
    assert baked.distance((0, 0), (0, 2), board=level) == 10
    level.set_cost((0, 1), 2)
    with pytest.raises(ValueError, match="disagree"):
        baked.distance((0, 0), (0, 2), board=level)
    level.set_cost((0, 1), 9)
    assert baked.distance((0, 0), (0, 2), board=level) == 10


def test_a_file_of_moves_follows_the_costs_of_its_map(tmp_path):
    level = Map((1, 3))
    hoptable.bake(tmp_path / "row.hop", "wazir", level)
    baked = hoptable.open(tmp_path / "row.hop")
    for cost in (2, 5):
        level.set_cost((0, 1), cost)
        assert baked.distance((0, 0), (0, 2), board=level) == cost + 1


def test_a_query_never_sees_half_of_a_change_of_costs():
    level = Map(costs=np.ones((1, 300)))

    def change():
        for cost in [2, 1] * 500 + [2]:
            level.set_cost([(0, 10), (0, 290)], cost)

    def ask():
        return {hoptable.distance((0, 0), (0, 299), "wazir", level) for _ in range(300)}

    with ThreadPoolExecutor(4) as pool:
        asked = [pool.submit(ask) for _ in range(3)]
        pool.submit(change).result()
    assert all(answers.result() <= {299, 301} for answers in asked)
    assert ask() == {301}
