"""Misuses of NumPy and SciPy that can be read from the code."""

from helpers.checks.slips import Diagnosis


def library_slip(source: str, name: str) -> Diagnosis | None:
    return None
