"""Times a store's pages, the first time and again: python -m benchmarks.page_times DIR"""

import sys
import time

from dashboards import create_app

STATISTICS = ("sectors/wreck-bay", "cards", "openings", "strategies", "seats")


def seconds(request):
    start = time.perf_counter()
    answer = request()
    taken = time.perf_counter() - start
    assert answer.status_code in (200, 201), answer.text[:500]
    return taken


def main(folder):
    client = create_app(folder).test_client()
    listed = client.get("/api/games?limit=1").json
    pages = [f"/stats/{topic}" for topic in STATISTICS] + ["/players", "/explore"]
    paths = ["/", "/games", f"/games/{listed['games'][0]['id']}"]
    print(f"{listed['total']:,} games. Seconds by the clock: first, again")
    for path in paths + [f"{page}?origin=all" for page in pages]:
        first, again = (seconds(lambda path=path: client.get(path)) for _ in range(2))
        print(f"{path:40}{first:7.2f}{again:7.2f}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
