"""Queries to start from. Each keeps played, example and simulated games apart."""

from typing import Final

from analyzer.words import say

EXAMPLES: Final = {
    say("The latest games"): """\
SELECT game_id, date, origin, players, winners, turns
FROM games
ORDER BY date DESC NULLS LAST, added DESC
LIMIT 20""",
    say("How often each sector decides"): """\
-- `decided` is null where the log cannot tell, and count() and avg() skip nulls.
SELECT origin, sector, count(decided) AS games,
       count(*) FILTER (decided) AS decided,
       round(100 * avg(decided::INT), 1) AS percent
FROM sectors JOIN games USING (game_id)
WHERE finished
GROUP BY ALL
ORDER BY origin, percent DESC, sector""",
    say("Wins by seat"): """\
-- Seats count from 0, and a shared win is split.
SELECT origin, games.player_count, seat + 1 AS seat, count(*) AS games,
       round(100 * avg(win_share), 1) AS win_percent
FROM seats JOIN games USING (game_id)
WHERE finished AND order_known
GROUP BY ALL
ORDER BY ALL""",
    say("The most bought cards"): """\
SELECT origin, min(card) AS card, sum(bought) AS copies,
       round(avg(first_round), 1) AS first_bought_in_round
FROM cards JOIN games USING (game_id)
WHERE bought > 0 AND card <> '?'
GROUP BY origin, card_key
QUALIFY row_number() OVER (PARTITION BY origin ORDER BY sum(bought) DESC, card_key) <= 15
ORDER BY origin, copies DESC, card""",
    say("When Wreck Bay changes hands"): """\
SELECT origin, round,
       count(*) FILTER (previous = -1) AS taken_when_free,
       count(*) FILTER (previous >= 0) AS taken_from_a_rival
FROM control JOIN games USING (game_id)
WHERE sector = 'Wreck Bay' AND seat >= 0
GROUP BY ALL
ORDER BY ALL""",
    say("Who attacks whom"): """\
SELECT origin, attacker.player AS attacker, defender.player AS defender,
       count(*) AS fights, count(*) FILTER (outcome = 'won') AS won
FROM battles
JOIN games USING (game_id)
JOIN seats attacker ON attacker.game_id = battles.game_id AND attacker.seat = battles.seat
JOIN seats defender ON defender.game_id = battles.game_id AND defender.seat = battles.defender
GROUP BY ALL
ORDER BY origin, fights DESC, 2, 3""",
    say("The leader's influence by round"): """\
-- `influence` is a list with one number for each seat.
WITH best AS (
    SELECT game_id, round, arg_max(list_max(influence), turn) AS lead
    FROM turns
    GROUP BY ALL
)
SELECT origin, round, count(*) AS games, round(avg(lead), 1) AS leader_influence
FROM best JOIN games USING (game_id)
GROUP BY ALL
ORDER BY ALL""",
    say("What players do most"): """\
SELECT origin, verb, count(*) AS times
FROM actions JOIN games USING (game_id)
GROUP BY ALL
ORDER BY origin, times DESC, verb""",
}
