"""What a whole `tortuga` command costs, its workers included."""

import json
import resource
import subprocess
import sys
import time
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float  # of its largest process


def tortuga(*arguments):
    # A child inherits its parent's peak memory, so a small process stands in between.
    command = [sys.executable, __file__, sys.executable, "-m", "analyzer.cli", *map(str, arguments)]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=True)
    return Cost(*json.loads(done.stdout))


if __name__ == "__main__":
    start = time.perf_counter()
    done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    seconds, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode:
        sys.exit(done.stderr[-2000:].decode(errors="replace"))
    megabytes = used.ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)
    print(json.dumps([seconds, used.ru_utime + used.ru_stime, megabytes]))
