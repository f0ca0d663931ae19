"""The ways in which notebooks get damaged. Each function changes a list of cells in place."""

import copy

from tests.classroom import new_cell


def is_answer(cell):
    return cell.get("role") == "answer"


def pick(cells, rng, wanted=lambda cell: True):
    return rng.choice([i for i, cell in enumerate(cells) if wanted(cell)] or [None])


def copy_a_cell(cells, rng):
    if (i := pick(cells, rng, lambda cell: cell["role"] != "piece")) is not None:
        cells.insert(rng.choice([i, i + 1, len(cells)]), copy.deepcopy(cells[i]) | {"id": f"c{rng.random()}"})


def split_a_cell(cells, rng):
    if (i := pick(cells, rng, lambda cell: "\n" in cell["source"] and cell["role"] != "piece")) is not None:
        lines = cells[i]["source"].split("\n")
        cut, cell = rng.randrange(1, len(lines)), cells[i]
        first = copy.deepcopy(cell) | {"source": "\n".join(lines[:cut]), "id": f"s{rng.random()}", "role": "piece"}
        cells[i : i + 1] = [first, cell | {"source": "\n".join(lines[cut:]), "role": "piece"}]


def move_a_cell(cells, rng):
    if (i := pick(cells, rng, lambda cell: cell["role"] != "piece")) is not None:
        moved = cells.pop(i)
        cells.insert(pick(cells, rng, lambda cell: cell["role"] != "piece"), moved)


def delete_a_given_cell(cells, rng):
    if (i := pick(cells, rng, lambda cell: cell["role"] == "given")) is not None:
        del cells[i]


def retype_a_cell(cells, rng):
    cell = cells[pick(cells, rng, lambda cell: cell["role"] != "piece")]
    cell["cell_type"] = rng.choice(sorted({"code", "markdown", "raw"} - {cell["cell_type"]}))


def lose_one_cells_metadata(cells, rng):
    cell = rng.choice(cells)
    cell["metadata"] = {}
    cell.pop("id", None)


def lose_all_metadata(cells, rng):
    for cell in cells:
        cell["metadata"] = {}


def lose_all_metadata_and_ids(cells, rng):
    for cell in cells:
        cell["metadata"] = {}
        cell.pop("id", None)


def answer_in_a_new_cell(cells, rng):
    if (i := pick(cells, rng, lambda cell: is_answer(cell) and "stub" in cell)) is not None:
        answer, cells[i]["source"] = cells[i]["source"], cells[i].pop("stub")
        places = [k for k, cell in enumerate(cells) if cell["role"] != "piece" and abs(k - i) < 3]
        cells.insert(rng.choice(places), new_cell(answer) | {"role": "answer"})


def answer_in_the_test_cell(cells, rng):
    i = pick(cells[:-1], rng, lambda cell: is_answer(cell) and "stub" in cell)
    if i is not None and cells[i + 1]["role"] == "given" and cells[i + 1]["metadata"].get("nbgrader", {}).get("grade"):
        cells[i + 1] |= {"source": f"{cells[i]['source']}\n{cells[i + 1]['source']}", "role": "answer"}
        cells[i]["source"] = cells[i].pop("stub")


def an_earlier_release(cells, rng):
    for cell in cells:
        if cell["role"] == "given":
            cell["source"] = cell["source"].replace("Return", "Give").replace("check.visible", "check.hidden", 1)


DAMAGES = [
    copy_a_cell,
    split_a_cell,
    move_a_cell,
    delete_a_given_cell,
    retype_a_cell,
    lose_one_cells_metadata,
    lose_all_metadata,
    lose_all_metadata_and_ids,
    answer_in_a_new_cell,
    answer_in_the_test_cell,
    an_earlier_release,
]


def damaged(handed, blank, damages, rng):
    for cell, stub in zip(handed["cells"], blank["cells"], strict=True):
        cell["role"] = "answer" if cell["metadata"]["nbgrader"]["solution"] else "given"
        if is_answer(cell) and cell["cell_type"] == "code":
            cell["stub"] = stub["source"]
    for damage in damages:
        damage(handed["cells"], rng)
    return handed
