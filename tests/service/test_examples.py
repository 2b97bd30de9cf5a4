from analyzer.service.examples import add_examples, example_files


def test_the_examples_are_a_dozen_varied_games_marked_as_invented(store):
    games = [store.game(game_id).replay() for game_id in add_examples(store)]
    headers = [game.log.header for game in games]
    assert len(games) == len(example_files()) == 12
    assert all("An invented game" in path.read_text(encoding="utf-8") for path in example_files())
    assert {header.origin for header in headers} == {"example"}
    assert {len(header.players) for header in headers} == {2, 3, 4, 5}
    assert {header.variant for header in headers} == {"standard", "great hunt"}
    assert {game.result.ended_by for game in games} == {"influence", "tortuga"}
    assert not [one for game in games for one in game.problems if one.code == "no-longer-valid"]
