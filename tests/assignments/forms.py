"""Other forms of one result, all of which must earn its points."""

from fractions import Fraction

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from helpers.checks.rows import Rows
from helpers.checks.targets import Entries, Values


def as_fractions(value):
    return [as_fractions(item) for item in value] if value.ndim else Fraction(value.item())


def noisily(value):
    print("checking", value)
    np.log(np.zeros(1))
    return value


def shown(_):
    plt.show()
    plt.close()


NUMBERS = {
    "list or float": lambda value: value.tolist(),
    "tuple or NumPy scalar": lambda value: tuple(value) if value.ndim else value[()],
    "array or 0-d array": lambda value: value,
    "pandas": lambda value: pd.DataFrame(value) if value.ndim == 2 else pd.Series(value),
    "Fraction": as_fractions,
}
LABELLED = {"dictionary": dict, "series": lambda value: pd.Series(dict(value))}
LABELLED_IN_ANY_ORDER = {"reversed": lambda value: dict(reversed(dict(value).items()))}
FRAMES = {"columns reversed": lambda frame: frame.iloc[:, ::-1]}
FRAMES_IN_ANY_ORDER = {"rows reversed": lambda frame: frame.iloc[::-1]}
PLOTS = {"figure returned": lambda _: plt.gcf(), "shown and closed": shown}


def forms_of(check):
    expected = check.cases[0].expected
    if check.plot:
        return {} if check.variable else PLOTS
    forms = {"prints and warnings": noisily}
    if isinstance(expected, Entries) or (isinstance(expected, Rows) and expected.is_series):
        return forms | LABELLED | ({} if check.ordered else LABELLED_IN_ANY_ORDER)
    if isinstance(expected, Rows):
        return forms | FRAMES | ({} if check.ordered else FRAMES_IN_ANY_ORDER)
    if isinstance(expected, Values) or check.summary:
        return forms
    return forms | {name: lambda value, form=form: form(np.asarray(value, float)) for name, form in NUMBERS.items()}
