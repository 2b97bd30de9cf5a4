"""Workbooks as programs other than the usual ones write them."""

import errno
import gc
import io
import zipfile

import pytest

from analyzer.formats import read_bytes, read_path
from analyzer.formats.spreadsheets.workbook_writer import write_xlsx
from benchmarks.sample_files import zipped
from tests.support import CASES, read

WORKBOOKS = CASES / "workbooks"
GAME = read("date: 2026-03-07\nplayers: Ada, Borys\nend: Ada 15, Borys 9")


def changed(name, part, *swaps):
    with zipfile.ZipFile(io.BytesIO((WORKBOOKS / name).read_bytes())) as workbook:
        parts = {one: workbook.read(one).decode() for one in workbook.namelist()}
    for old, new in swaps:
        assert old in parts[part]
        parts[part] = parts[part].replace(old, new)
    return list(read_bytes(zipped(parts)))


@pytest.mark.parametrize("path", sorted(WORKBOOKS.iterdir()), ids=lambda path: path.name)
def test_each_holds_the_same_one_game(path):
    (reading,) = read_path(path)
    assert reading.log == GAME
    said = ['The sheet "old copy" is hidden, so it was not read.'] * ("hidden" in path.name)
    assert [one.message for one in reading.problems] == said


def test_a_hidden_ods_sheet_is_not_read():
    style = '<style name="off"><table-properties table:display="false"/></style>'
    (reading,) = changed(
        "textbox-anchored-to-cell.ods",
        "content.xml",
        ("<office:automatic-styles/>", style),
        ('table:name="S"', 'table:name="S" table:style-name="off"'),
    )
    assert (reading.log, 'in "S", show that sheet' in reading.problems[0].message) == (None, True)


@pytest.mark.parametrize(
    "cell",
    [
        "<text:p>Bo<draw:frame><text:p>box</text:p></draw:frame><text:span>rys</text:span></text:p>",
        "<draw:rect><text:p>box</text:p></draw:rect><text:p>Borys</text:p>",
    ],
)
def test_a_drawing_is_no_part_of_its_cell(cell):
    swap = ("<text:p>Borys</text:p>", cell)
    (reading,) = changed("textbox-anchored-to-cell.ods", "content.xml", swap)
    assert reading.log == GAME


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_full_disk_is_the_systems_own_error():
    class Full(io.BytesIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(OSError, match="No space"):
        write_xlsx([[["players", "Ada"]]], Full())
    gc.collect()  # the half-written zip fails again as it is closed


def test_an_xlsx_export_on_a_full_disk_fails_as_any_other_write():
    class Full(io.BytesIO):
        def write(self, data):
            if not self.getvalue():
                super().write(data)
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(data)

    out = Full()
    with pytest.raises(OSError, match="No space left"):
        write_xlsx([[["players", "Ola", "Marek"]]], out)
    gc.collect()  # XlsxWriter leaves its zip open, which must go before its file does
