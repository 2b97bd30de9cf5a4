"""The invented games that benchmarks and tests start from."""

from pathlib import Path

from analyzer.formats import read_text
from analyzer.problems import has_error

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
FRIDAY = (CASES / "valid" / "friday-night.txt").read_text(encoding="utf-8")


def read(text):
    """The one log in a text, which must have no grammar problem."""
    (reading,) = read_text(text)
    assert reading.log is not None and not has_error(reading.problems), reading.problems
    return reading.log
