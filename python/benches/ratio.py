"""Compares a pairing through Python with one in Rust, in alternating turns.

Usage: ratio.py PROGRAM      (the example `pairings` of this package, built with the same profile)
"""

import subprocess
import sys
import time
from statistics import median

from neonpair import G1, G2, Pairing, pair

TURNS, CALLS = 400, 5


def main(program: str) -> None:
    pipe = subprocess.PIPE
    with subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True) as rust:
        assert rust.stdin and rust.stdout
        print("curve      Rust, us  Python, us  ratio")
        for name in "bn254", "bls12-381", "bn462":
            p, q = Pairing(name).random(G1), Pairing(name).random(G2)
            turns = []
            for _ in range(TURNS):
                print(name, CALLS, file=rust.stdin, flush=True)
                native = int(rust.stdout.readline())
                pair(p, q)
                start = time.perf_counter_ns()
                for _ in range(CALLS):
                    pair(p, q)
                turns.append((native, time.perf_counter_ns() - start))
            in_rust, in_python = (median(it) / CALLS / 1000 for it in zip(*turns))
            ratio = median(through / native for native, through in turns)
            print(f"{name:10} {in_rust:8.0f} {in_python:11.0f} {ratio:6.3f}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
