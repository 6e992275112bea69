"""Time `logreg-lab fit` against a pandas and scikit-learn script, each as a whole process.

python -m benchmarks.fit_command [--seed N]
"""

import argparse
import json
import secrets
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd

from logreg_app.tables.limits import MEGABYTE
from logreg_core import sigmoid

# What an analyst would write, with every default. Its solver may stop short of the optimum.
PEER = """
import json, sys
import pandas as pd
from sklearn.linear_model import LogisticRegression

table = pd.read_csv(sys.argv[1]).dropna()
y = table.pop("outcome")
X = pd.get_dummies(table, drop_first=True, dtype=float)
print(json.dumps({"rows_used": len(y), "accuracy": LogisticRegression().fit(X, y).score(X, y)}))
"""
CATEGORIES = {
    "plan": {"basic": 0.6, "pro": 0.3, "team": 0.099, "legacy": 0.001},
    "region": {"north": 0.25, "south": 0.25, "east": 0.25, "west": 0.25},
    "autopay": {"no": 0.5, "yes": 0.5},
}
KINDS = ("numbers", "mixed", "mixed, quoted commas")


def draw(kind: str, rows: int, rng: np.random.Generator) -> bytes:
    """Correlated numbers; in the mixed kinds, also categories (one rare) and blank cells."""
    width = 12 if kind == "numbers" else 6
    X = rng.normal(size=(rows, width)) + 0.5 * rng.normal(size=(rows, 1))
    z = X @ rng.normal(0, 0.5, width)
    table = pd.DataFrame(X.round(4), columns=[f"x{j}" for j in range(width)])
    if kind != "numbers":
        for name, shares in CATEGORIES.items():
            codes = rng.choice(len(shares), rows, p=list(shares.values()))
            table[name] = np.array(list(shares))[codes]
            z += rng.normal(0, 0.5, len(shares))[codes]
        table.loc[rng.random(rows) < 0.02, "x1"] = np.nan
    if kind == "mixed, quoted commas":
        table["region"] += ", US"
    table["outcome"] = np.where(rng.random(rows) < sigmoid(z), "yes", "no")
    return table.to_csv(index=False).encode()


def file_of_size(kind: str, size: int, rng: np.random.Generator) -> bytes:
    row_bytes = len(draw(kind, 2000, rng)) / 2000
    text = draw(kind, int(1.02 * size / row_bytes), rng)
    return text[: text.rindex(b"\n", 0, size) + 1]


def timed(command: list[str]) -> tuple[float, dict[str, float]]:
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, check=True)
    return time.perf_counter() - start, json.loads(done.stdout)


def compare(path: Path, repeats: int) -> tuple[float, float]:
    """Our median time and the peer's, taking turns after one round to warm the caches."""
    command = str(Path(sys.executable).with_name("logreg-lab"))
    ours, theirs = [], []
    for _ in range(repeats + 1):
        seconds, result = timed([command, "fit", str(path), "--target", "outcome", "--json"])
        peer_seconds, peer = timed([sys.executable, "-c", PEER, str(path)])
        same_rows = result["rows_used"] == peer["rows_used"]
        if not same_rows or abs(result["accuracy"] - peer["accuracy"]) > 0.005:
            raise SystemExit(f"The fits disagree: {result} against {peer}")
        ours.append(seconds)
        theirs.append(peer_seconds)
    return median(ours[1:]), median(theirs[1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    rng = np.random.default_rng(arguments.seed)

    print(f"Seed {arguments.seed}; medians of {arguments.repeats} runs.\n")
    print("| File | `logreg-lab fit` | pandas + scikit-learn | Times faster | Target |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for megabytes, target in (1, 2), (50, 1):
            for kind in KINDS:
                path.write_bytes(file_of_size(kind, megabytes * MEGABYTE, rng))
                ours, theirs = compare(path, arguments.repeats)
                print(
                    f"| {megabytes} MB, {kind} | {ours:.2f} s | {theirs:.2f} s "
                    f"| {theirs / ours:.1f} | {target} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
