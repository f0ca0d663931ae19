"""A case's arguments, packed so that each call, in any process, gets its own copy.

They are pickled, which is safe in this direction only: from the instructor's table to the student's code.
"""

import base64
import math
import pickle
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Seeded:
    """An argument that arrives as `np.random.default_rng(seed)`."""

    seed: int

    def __repr__(self) -> str:
        return f"np.random.default_rng({self.seed})"


@dataclass(frozen=True)
class Formula:
    """An argument that arrives as a function: the text of a lambda, which may use `np` and `math`."""

    text: str

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True)
class NewAxes:
    """An argument that arrives as the Axes of a new figure."""

    def __repr__(self) -> str:
        return "plt.gca()"


def pack_argument(value: Any) -> str:
    if isinstance(value, list | tuple | range):
        value = np.asarray(value)
    elif isinstance(value, np.generic):
        value = value.item()
    return base64.b64encode(pickle.dumps(value)).decode()


def unpack_argument(packed: str) -> Any:
    value = pickle.loads(base64.b64decode(packed))
    if isinstance(value, Seeded):
        return np.random.default_rng(value.seed)
    if isinstance(value, Formula):
        return eval(value.text, {"np": np, "math": math})
    if isinstance(value, NewAxes):
        import matplotlib.pyplot as plt

        axes = plt.gca()
        plt.figure()  # A caller with several panels need not hand over the current one, where `plt.plot` draws.
        return axes
    return value


def has_changed(argument: Any, packed: str) -> bool:
    """Whether an array, a series or a data frame is no longer as it arrived."""
    if isinstance(argument, np.ndarray) and argument.dtype != object:
        return bool(argument.tobytes() != unpack_argument(packed).tobytes())
    return hasattr(argument, "equals") and not argument.equals(unpack_argument(packed))
