"""Reading an attempt that a student's process sent, which nobody vouches for."""

from typing import Any

import msgspec

from helpers.checks.attempt import Attempt
from helpers.checks.plain import unpack_array


def read_attempt(packed: Any) -> Attempt:
    """Raises ValueError, TypeError or KeyError unless every field has its type."""
    try:
        tried = msgspec.convert(packed, Attempt, dec_hook=lambda _, array: unpack_array(array))
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from error
    for outcome in tried.outcomes:
        if outcome.numbers is not None:
            outcome.numbers = outcome.numbers.astype(float)
    return tried
