"""`python -m benchmarks [PART…]` prints each measurement beside its peer's, as a Markdown table."""

import sys
from importlib import import_module

PARTS = ("building", "browser", "reading", "lab", "engine")


def main():
    print("| measurement | peer or budget | ours | ratio | target |\n|---|---|---|---|---|")
    for part in sys.argv[1:] or PARTS:
        for name, peer, ours, unit, target in import_module(f"benchmarks.{part}").rows():
            verdict = "" if target is None else f"≤ {target:g}: {'met' if ours <= target * peer else 'missed'}"
            print(f"| {name} | {peer:.3g} {unit} | {ours:.3g} {unit} | {ours / peer:.2f} | {verdict} |", flush=True)


main()
