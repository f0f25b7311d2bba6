"""Judge championship entries in one process, unguarded: load, deep copy, call, compare as JSON.

python benchmarks/bare_tasks.py CONTEST TASK...   prints each task's name, pass or fail, and seconds
"""

import copy
import json
import signal
import sys
import time
import warnings
from pathlib import Path
from typing import Any

MOST_SECONDS = 60


def passes(contest: Path, task: str) -> bool:
    groups = json.loads((contest / f"holes/{task}.json").read_bytes())
    namespace: dict[str, Any] = {}
    exec((contest / f"golf/{task}/entry.py").read_bytes(), namespace)
    return all(
        json.loads(json.dumps(namespace["p"](copy.deepcopy(case["input"])))) == case["output"]
        for cases in groups.values()
        for case in cases
    )


def main() -> None:
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    for task in sys.argv[2:]:
        started = time.perf_counter()
        signal.alarm(MOST_SECONDS)
        try:
            outcome = "pass" if passes(Path(sys.argv[1]), task) else "fail"
        except KeyboardInterrupt:
            if signal.alarm(0):
                raise
            outcome = "slow"
        except Exception:
            outcome = "fail"
        print(task, outcome, time.perf_counter() - started, flush=True)


if __name__ == "__main__":
    main()
