"""Compares folder and roster runs with shell loops, and then runs them at ten times the size.

Usage: python3 scripts/bench_organisation.py COMMAND      (a release build of neonpair)

Times are user plus system time, of the command and any shell around it. Memory is its peak.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

RECORDS = 5000
PEOPLE = 500
ENCRYPT = "encrypt --public ca/public.key --policy 'doctor and grade >= 5'"
DECRYPT = "decrypt --key reader.key"
COLUMNS = "--take dept:text --take roles:flags --take grade:integer --take expires:date"


def run(script: str) -> tuple[float, float]:
    """Seconds of processor time, and MiB."""
    timed = ["/usr/bin/time", "-o", "usage", "-f", "%U %S %M", "sh", "-ec", script]
    done = subprocess.run(timed, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{script}\n{done.stderr}")
    user, system, kib = map(float, Path("usage").read_text().split())
    return user + system, kib / 1024


def make_inputs(scale: int) -> None:
    for folder in ("plain", "sealed", "opened", "keys"):
        shutil.rmtree(folder, ignore_errors=True)
    Path("plain").mkdir()
    for i in range(RECORDS * scale):
        Path(f"plain/{i:06}").write_bytes(os.urandom(1000))
    rows = (
        f"p{i},dept{i % 20},{('doctor', 'nurse')[i % 2]},{i % 9},2027-{i % 12 + 1:02}-28\n"
        for i in range(PEOPLE * scale)
    )
    Path("staff.csv").write_text("id,dept,roles,grade,expires\n" + "".join(rows))


def loops() -> dict[str, float]:
    make_inputs(1)
    run("mkdir sealed opened keys")
    each = "for f in $(ls plain); do ./neonpair {} -o {}; done"
    keygen = (
        "n=0; tail -n +2 staff.csv | while IFS=, read -r id dept role grade expires; do "
        "n=$((n + 1)); ./neonpair keygen --master ca/master.key -o keys/$id.key "
        "dept=$dept $role grade=$grade expires=$expires serial=$n; done"
    )
    return {
        "encrypt": run(each.format(ENCRYPT, "sealed/$f.np plain/$f"))[0],
        "decrypt": run(each.format(DECRYPT, "opened/$f sealed/$f.np"))[0],
        "roster": run(keygen)[0],
    }


def batches(scale: int) -> dict[str, tuple[float, float]]:
    make_inputs(scale)
    roster = f"roster --master ca/master.key --out keys --id id {COLUMNS} staff.csv"
    costs = {
        "encrypt": run(f"./neonpair {ENCRYPT} --recursive -o sealed plain"),
        "decrypt": run(f"./neonpair {DECRYPT} --recursive -o opened sealed"),
        "roster": run(f"./neonpair {roster}"),
    }
    run("diff -r plain opened")
    run(f"test $(ls keys | grep -c key$) = {PEOPLE * scale}")
    return costs


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    command = Path(sys.argv[1]).resolve(strict=True)
    with tempfile.TemporaryDirectory() as work:
        os.chdir(work)
        Path("neonpair").symlink_to(command)
        run("./neonpair setup --out ca")
        run("./neonpair keygen --master ca/master.key -o reader.key doctor grade=7")
        looped, once, tenfold = loops(), batches(1), batches(10)
    print("| | Shell loop | One command | Ratio | Ten times as many | Its memory |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, loop in looped.items():
        seconds, (more, memory) = once[name][0], tenfold[name]
        cells = f"{loop:.1f} s | {seconds:.2f} s | {seconds / loop:.3f} | {more:.1f} s"
        print(f"| `{name}` | {cells} | {memory:.0f} MiB |")


if __name__ == "__main__":
    main()
