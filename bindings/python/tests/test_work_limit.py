import inspect

import hoptable
import numpy as np
import pytest

WALLED = {"board": "infinite", "blocked": [(1, 2), (2, 1)]}
QUERIES = ["distance", "distances", "path", "field"]


@pytest.fixture(
    params=[("module", name) for name in QUERIES]
    + [("tables", name) for name in [*QUERIES, "next_step"]],
    ids="-".join,
)
def query(request, tmp_path):
    owner, name = request.param
    if owner == "module":
        return getattr(hoptable, name)
    hoptable.generate(tmp_path / "knight.hop", limit=8)
    return getattr(hoptable.open(tmp_path / "knight.hop"), name)


def search(query, **keywords):
    if query.__name__ == "field":
        return query((0, 0), max_moves=3, **WALLED, **keywords)
    return query((0, 0), (40, 40), **WALLED, **keywords)


def test_the_work_limit_holds_for_one_call(query):
    expected = search(query)
    for enough in (None, 10**7, np.int64(10**12)):
        with pytest.raises(ValueError, match="work limit of 10 .*; work_limit raises it$"):
            search(query, work_limit=10)
        assert np.array_equal(search(query, work_limit=enough), expected)
    with pytest.raises(ValueError, match="work limit"):
        search(query, work_limit=10)
    assert np.array_equal(search(query), expected)


def test_the_work_limit_is_a_keyword_and_a_count(query):
    parameter = inspect.signature(query).parameters["work_limit"]
    assert (parameter.kind, parameter.default) == (parameter.KEYWORD_ONLY, None)
    with pytest.raises(ValueError, match="work_limit"):
        search(query, work_limit=-1)
    with pytest.raises(TypeError, match="work_limit"):
        search(query, work_limit="many")
