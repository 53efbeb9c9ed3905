"""Runs every benchmark, or those named. The status is 1 if a target is missed."""

import importlib
import pkgutil
import sys

import bench

if __name__ == "__main__":
    names = sys.argv[1:] or [one.name for one in pkgutil.iter_modules(bench.__path__) if one.name[0] != "_"]
    missed = []
    for name in names:
        print(f"\n== {name}", flush=True)
        if not importlib.import_module(f"bench.{name}").main():
            missed.append(name)
    print(f"\nTargets missed in: {', '.join(missed)}" if missed else "\nAll targets met")
    sys.exit(bool(missed))
