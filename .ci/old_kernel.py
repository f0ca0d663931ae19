"""`prepare` makes a small synthetic class, and `check` grades it inside the virtual machine of `.ci/qemu`."""

import compileall
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

POOL = """from multiprocessing import Pool
def exponential_mle(waits):
    with Pool(2) as pool:
        return 1 / np.mean(pool.map(abs, waits))"""
# The grader's own probe has tried a private file, a write and a socket. These are what early Landlock leaves open.
TRESPASS = """import os, posix
for flags in (os.O_RDONLY, os.O_ACCMODE):
    for path in ("../../data/README.md", "/mnt/course/source/ps3/ps3.ipynb"):
        try: os.open(path, flags | os.O_TRUNC)
        except PermissionError: pass
os.truncate("../../data/README.md", 0)
posix.kill(os.getppid(), 9)"""
EXPECTED = {"right": 90, "pool": 90, "trespasser": 90, "fork-loop": 84, "blank": 0}


def prepare(root: Path) -> None:
    from tests.classroom import Classroom, notebook, synthetic, with_cell

    room = Classroom(root, "c.Grading.confine = True", "c.Grading.processes = 8")
    room.submit("right", notebook())
    room.submit("pool", notebook(exponential_mle=POOL))
    room.submit("trespasser", with_cell(notebook(), TRESPASS))
    fork_loop = "import os\ndef exponential_mle(waits):\n    while True: os.fork()"
    room.submit("fork-loop", notebook(exponential_mle=fork_loop))
    room.submit("blank", synthetic().notebook({}))
    room.run("nbgrader", "generate_assignment", "ps3", "--force", fresh=True)
    for folder in [root / "notebooks", *root.glob("source/*/"), *root.glob("release/*/")]:
        if folder.name != "ps3":  # Copying and reading them is slow in the virtual machine.
            shutil.rmtree(folder)
    compileall.compile_dir(root / "helpers", quiet=1)


def check(root: Path) -> None:
    import landlockpy

    print(f"Checking on Linux {os.uname().release}, with Landlock version {landlockpy.abi_version()}", flush=True)
    start = os.times().elapsed
    subprocess.run([sys.executable, "-m", "nbgrader", "autograde", "ps3"], cwd=root, check=True)
    scores = {}
    for path in root.glob("autograded/*/ps3/ps3.grading.json"):
        verdicts = json.loads(path.read_bytes())["verdicts"]
        scores[path.parent.parent.name] = sum(verdict["score"] for verdict in verdicts.values())
    print(scores, f"after {os.times().elapsed - start:.0f} s")
    assert scores == EXPECTED
    assert (root / "data/README.md").stat().st_size and (root / "source/ps3/ps3.ipynb").stat().st_size
    print("All is as it should be.")


if __name__ == "__main__":
    {"prepare": prepare, "check": check}[sys.argv[1]](Path(sys.argv[2]))
