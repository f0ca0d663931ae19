"""Every result in a lesson's prose is shown by the code beside it, or is listed in `quoted/` with its origin.

nbval keeps the stored outputs true, so this ties the prose to the running code. A result is any decimal,
percentage, or whole number from 100 up that is not a year. It is tied if it is

- a number that the last two code cells before it print, perhaps rounded to no fewer than two digits, or
- a number typed, exactly, in those cells or the next one: an input.

A result that is tied once may be repeated, digit for digit, anywhere in the lesson.
"""

import math
import re
import tomllib
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest
from scipy import special, stats

from helpers import datasets
from tests.course_files import READINGS, cells_of

NOT_RESULTS = re.compile(
    r"^#+ \d+\.\d+|(?:[Ss]ections?|Figures?|[Ee]xercises?) \d+\.\d+(?:(?:, | and | to |–)\d+\.\d+)*"
    r"|\]\([^)]*\)|doi:\S+|<[a-z/][^>$]*>|\b(?:1[6-9]|20)\d\d\b(?![.,]\d)",
    re.MULTILINE,
)
IN_PROSE = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?%?")
IN_CODE = re.compile(r"(?<![\w.])\d+(?:[,_]\d{3}(?!\d))*(?:\.\d+)?(?:e[-+]?\d+)?%?")
CONVENTIONS = {"95%", "5%", "0.05", "2.5%", "97.5%"}


def value_of(text):
    """The number as a Decimal, which remembers its last digit. A percentage becomes a share."""
    number = Decimal(text.rstrip("%").replace(",", ""))
    return number.scaleb(-2) if text.endswith("%") else number


def last_place(number):
    return Decimal(1).scaleb(number.as_tuple().exponent)


def rounds_to(value, text):
    quoted = value_of(text)
    return abs(abs(value) - quoted) <= last_place(quoted) / 2


def printed_by(cell):
    texts = []
    for output in cell.outputs:
        data = output.get("data", {})
        if "image/png" not in data:
            texts.append(output.get("text") or data.get("text/plain", ""))
    return "\n".join(texts)


def numbers_in(texts):
    return [value_of(found) for found in IN_CODE.findall("\n".join(texts))]


@dataclass
class Passage:
    """The results that one Markdown cell quotes, and the numbers in the code beside it."""

    quoted: set[str]
    printed: list[Decimal]
    typed: list[Decimal]

    def ties(self, text):
        quoted = value_of(text)
        if quoted in self.typed + self.printed:
            return True
        several_digits = len(quoted.as_tuple().digits) > 1
        return several_digits and any(rounds_to(value, text) for value in self.printed)


def results_in(prose):
    prose = NOT_RESULTS.sub(" ", prose).replace("{,}", ",").replace("\\%", "%")
    return {text for text in IN_PROSE.findall(prose) if not text.isdigit() or int(text) >= 100}


def passages_of(cells):
    passages = []
    for position, cell in enumerate(cells):
        if cell.cell_type != "markdown" or cell.source.startswith("## References"):
            continue
        before = [other for other in cells[:position] if other.cell_type == "code"][-2:]
        after = [other for other in cells[position:] if other.cell_type == "code"][:1]
        printed = numbers_in(printed_by(other) for other in before)
        typed = numbers_in(other.source for other in before + after)
        passages.append(Passage(results_in(cell.source), printed, typed))
    return passages


def tied_results(passages):
    return CONVENTIONS | {text for passage in passages for text in passage.quoted if passage.ties(text)}


def listing_of(lesson):
    path = Path(__file__).with_name("quoted") / f"{lesson.stem}.toml"
    listed = tomllib.loads(path.read_text("utf-8")) if path.exists() else {}
    return listed.get("computed", {}), listed.get("cited", {})


def slips_of(text):
    """The result with its last digit one too low, and one too high."""
    number = Decimal(text.rstrip("%").replace(",", ""))
    form = "{:,f}" if "," in text else "{:f}"
    unit = "%" if text.endswith("%") else ""
    return [form.format(number + step * last_place(number)) + unit for step in (-1, 1)]


@pytest.mark.parametrize("lesson", READINGS, ids=lambda path: path.stem)
def test_prose_agrees_with_the_code(lesson):
    computed, cited = listing_of(lesson)
    passages = passages_of(cells_of(lesson))
    quoted = {text for passage in passages for text in passage.quoted}
    names = {"np": np, "math": math, "stats": stats, "special": special, "datasets": datasets}
    for text, expression in computed.items():
        assert rounds_to(Decimal(float(eval(expression, names))), text), text
    stale = {*computed, *cited} - quoted
    assert not stale, f"listed, but no longer quoted: {sorted(stale)}"
    loose = quoted - tied_results(passages) - {*computed, *cited}
    assert not loose, f"quoted, but not shown nearby: {sorted(loose)}"


def test_few_wrong_last_digits_would_pass():
    passed = []
    for lesson in READINGS:
        computed, cited = listing_of(lesson)
        passages = passages_of(cells_of(lesson))
        known = tied_results(passages) | {*computed, *cited}
        for passage in passages:
            for text in passage.quoted:
                passed += [slip in known or passage.ties(slip) for slip in slips_of(text)]
    print(f"{sum(passed)} of {len(passed)} wrong last digits would pass")
    assert np.mean(passed) < 0.13
