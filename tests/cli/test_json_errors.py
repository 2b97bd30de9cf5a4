import json

import pytest


@pytest.mark.parametrize(
    "command",
    [
        ("replay", "0123abcd"),
        ("analyse", "0123abcd"),
        ("sql", "DROP VIEW games"),
        ("pack", "diff", "x"),
    ],
)
def test_a_refusal_is_the_one_json_value_and_is_also_said_in_words(tortuga, command):
    done = tortuga(*command, "--json")
    assert done.exit_code == 1
    error = json.loads(done.stdout)["error"]
    assert error["code"] and error["message"] in done.stderr
    assert tortuga(*command).stdout == ""
