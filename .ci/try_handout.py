"""Run every notebook of a solved handout in a real kernel, with nothing of this project installed."""

import importlib.util
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient


def faults_in(path: Path) -> list[str]:
    notebook = nbformat.read(path, 4)
    NotebookClient(
        notebook, allow_errors=True, startup_timeout=300, resources={"metadata": {"path": path.parent}}
    ).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    faults = [f"{output.ename}: {output.evalue}" for output in outputs if output.output_type == "error"]
    faults += [output.text for output in outputs if output.get("name") == "stderr" and "font cache" not in output.text]
    said = [output.get("data", {}).get("text/plain", "") for output in outputs]
    if path.parent.parent.name == "release":
        faults += [text for text in said if text.startswith(("✗", "○"))]
        if not said[-1].startswith("✓"):
            faults.append(f"The hand-in cell said: {said[-1]}")
    elif not any("image/png" in output.get("data", {}) for output in outputs):
        faults.append("No figure was drawn.")
    return [f"{path.name}: {fault}" for fault in faults]


if __name__ == "__main__":
    assert importlib.util.find_spec("helpers") is None
    (handout,) = Path(sys.argv[1]).glob("mes cours*")
    notebooks = sorted(handout.rglob(sys.argv[2] if len(sys.argv) > 2 else "*.ipynb"))
    with ProcessPoolExecutor(2) as pool:
        faults = [fault for found in pool.map(faults_in, notebooks) for fault in found]
    print(
        *map(ascii, faults), f"{len(notebooks)} notebooks ran on {sys.platform}, with {len(faults)} faults.", sep="\n"
    )
    sys.exit(bool(faults) or not notebooks)
