"""Print the tables of docs/speed.md that have targets, or one table by name."""

import argparse
import tempfile
from importlib import import_module
from pathlib import Path

WITH_TARGETS = ["peers", "designs", "grouped", "shapes", "reports"]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("table", nargs="?", choices=[*WITH_TARGETS, "features", "scale"])
    parser.add_argument("--rows", type=int, nargs="+", default=[10_000, 1_000_000])
    parser.add_argument("--millions", type=int, nargs="+", default=[2, 20])
    parser.add_argument("--rmd", type=Path, default=Path(__file__).with_name("report.Rmd"))
    given = parser.parse_args()
    options = {"reports": (given.rmd,), "features": (given.rows,), "scale": (given.millions,)}
    for table in [given.table] if given.table else WITH_TARGETS:
        with tempfile.TemporaryDirectory() as folder:
            import_module(f"benchmarks.{table}").main(Path(folder), *options.get(table, ()))


if __name__ == "__main__":
    main()
