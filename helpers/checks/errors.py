"""What an exception usually means in a beginner's numerical code."""

import re

from helpers.checks.attempt import Failure

_BY_KIND = {
    "NameError": "A name there is misspelt, or the cell that defines it is missing or has not run.",
    "UnboundLocalError": "A variable there has no value yet. Set it before the loop or the `if` that changes it.",
    "KeyError": "A column or label there is misspelt, or is not in the data that the function was given.",
    "EOFError": "An answer cannot ask for `input()`: all that it needs arrives in its arguments.",
    "SystemExit": "An answer should return its result, not exit.",
    "OverflowError": "A number there is too large for a float: work with logarithms.",
    "ZeroDivisionError": "A divisor there is 0. Look for a count of 0, or a product so small that it rounds to 0.",
    "RecursionError": "The function calls itself without end, or more deeply than Python allows: try a loop.",
    "PermissionError": "During grading, code cannot use the network or open outside files.",
}
_BY_WORDS = {
    r"zero-size array|empty sequence|iterable argument is empty|out of bounds for axis 0 with size 0": (
        "An array there is empty, as it is when no value meets a condition. Check the direction of the comparison, "
        "and the sign of each term in its cut-off."
    ),
    r"could not be broadcast|could not broadcast|not aligned": (
        "The arrays there have shapes that do not fit together. Print each one’s `.shape`."
    ),
    r"truth value of an? (array|Series)": (
        "`and`, `or`, `if`, `max` and `a < x < b` take single values. For arrays, write `(a < x) & (x < b)` with its "
        "brackets, or use `np.where` or `np.maximum`."
    ),
    r"'bitwise_xor'|for \^": "In Python `^` is not a power. Write `**`.",
    r"'bitwise_(and|or)'|for [&|]:|'r(and|or)_'": "Put each comparison in brackets of its own: `(a < x) & (x < b)`.",
    r"'(int|float|numpy\.\w+)' object is not callable": (
        "A number or an array there is followed by round brackets. A product needs its `*`, an index takes square "
        "brackets, and a variable named like a function, such as `sum`, hides that function."
    ),
    r"arrays can be converted to Python scalars": (
        "A function there takes one number, and was given an array. Use `np.log` and its like in place of `math.log`."
    ),
    r"math domain error|expected a (positive|nonnegative) input": (
        "That line takes the log of 0, or the log or root of a negative number."
    ),
    r"is out of bounds for axis|index out of range": (
        "An index there is past the end. Positions run from 0 to the length less 1."
    ),
    r"float\w*' object cannot be interpreted as an integer|indices must be integers or|only integers, slices": (
        "A count or a position there must be a whole number. `/`, `np.floor` and `np.ceil` all give floats: use `int`."
    ),
    r"values to unpack|cannot unpack": "The number of names before the `=` differs from the number of values after it.",
    r"unsupported operand.*'tuple'|multiply sequence by non-int": (
        "A value there is a tuple or a list, where a number or an array is needed. `quad` gives a pair, of which the "
        "integral is `[0]`, and `np.array` turns a list into an array."
    ),
    r"'OptimizeResult'": "An optimiser gives a whole report, of which the estimate is `.x`.",
    r"'NoneType'": (
        "A value there is None. That is what `shuffle`, `.sort()` and `.append()` give back, as does a function with "
        "no `return`."
    ),
    r"^\w+ <=? 0$": "A parameter of the distribution there is 0 or negative. Is a term, such as the prior’s, left out?",
    r"\.dt accessor": "That column does not hold times. If it holds them as text, convert it with `pd.to_datetime`.",
    r"Lengths must match|Length of values|must be of the same length|same first dimension|must be the same size": (
        "The columns or arrays there are of different lengths. Was one of them filtered or grouped, and the other not?"
    ),
    r"has no attribute '(apply|groupby|iloc|loc|values|dropna|median|quantile)'": (
        "That method belongs to a data frame or a series, and the value there is neither. Print its `type`."
    ),
    r"must have different signs": "The function that you give the root finder must cross zero between the two limits.",
    r"has no attribute 'pdf'": "A distribution of counts has a `pmf`, and no `pdf`.",
    r"has no attribute 'pmf'": "A continuous distribution has a `pdf`, and no `pmf`.",
    r"has no attribute 'ln'": "The natural logarithm is `np.log`.",
    r"_parse_args\w*\(\)": "The distribution there lacks a parameter, or has one that SciPy does not know.",
}


def tip(failure: Failure) -> str:
    """Fixed words, which never quote the exception: it may hold a hidden case's values."""
    if failure.kind in _BY_KIND:
        return _BY_KIND[failure.kind]
    for pattern, words in _BY_WORDS.items():
        if re.search(pattern, failure.message):
            return words
    return ""
