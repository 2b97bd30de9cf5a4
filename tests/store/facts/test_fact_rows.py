import pytest

from analyzer.store.facts import SCHEMAS
from analyzer.store.facts.rows import cells_of, control_row, table_of

CELLS = {"game_id": "a", "turn": 7, "round": 4, "sector": "T1", "seat": 1, "previous": 0}


def test_cells_reach_their_columns_in_whatever_order_they_are_given():
    cells = {"corrected": False, **dict(reversed(CELLS.items()))}
    rows = [cells, cells | {"turn": 8, "sector": "T2"}]
    flat = cells_of([control_row(**one) for one in rows])
    assert table_of(flat, SCHEMAS["control"]).to_pylist() == rows


@pytest.mark.parametrize(
    ("by_place", "by_name"),
    [([*CELLS.values(), False], {}), ([], CELLS), ([], CELLS | {"corrected": False, "seats": 1})],
)
def test_a_row_names_each_column_and_no_other(by_place, by_name):
    with pytest.raises(TypeError):
        control_row(*by_place, **by_name)
