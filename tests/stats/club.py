"""An invented club's first season: 25 results, some with holders, and three table logs."""

import random

from analyzer.service.examples import example_files

NAMES = ["Ola", "Marek", "Zosia", "Kuba", "Staś", "Iga"]


def club_logs():
    rng, logs = random.Random(4), []
    for number in range(25):
        names = rng.sample(NAMES, rng.choice([3, 4, 4]))
        scores = dict(
            zip(
                names,
                rng.sample([15, *rng.sample(range(7, 15), len(names) - 1)], len(names)),
                strict=True,
            )
        )
        log = (
            f"players: {', '.join(names)}\ndate: 2026-{number // 3 + 1:02}-06\n"
            f"end: {', '.join(f'{name} {score}' for name, score in scores.items())}\n"
        )
        if number % 3:
            log += f"holds: {rng.choice([*names, max(scores, key=scores.get)])} Wreck Bay\n"
        logs.append(log)
    tables = [
        file.read_text("utf-8").replace("origin: example", "") for file in example_files()[:3]
    ]
    return "\n".join(logs + tables)
