"""Numbers, units, money, dates and ids, compared as values, in six languages.

`spelling` rewrites a text's values in one way, `quantities` and `periods` parse that spelling, and
`comparison` and `leaks` compare what they find.
"""

from pytest_memops._scoring.values.comparison import (
    Code,
    Presence,
    Value,
    dates_in,
    find_value,
    values_in,
)
from pytest_memops._scoring.values.copies import fold, normal_form
from pytest_memops._scoring.values.languages import NEGATIONS, Language, language_of, negates
from pytest_memops._scoring.values.leaks import reveals
from pytest_memops._scoring.values.periods import Period
from pytest_memops._scoring.values.quantities import Quantity, Time
from pytest_memops._scoring.values.spelling import respell

__all__ = [
    "NEGATIONS",
    "Code",
    "Language",
    "Period",
    "Presence",
    "Quantity",
    "Time",
    "Value",
    "dates_in",
    "find_value",
    "fold",
    "language_of",
    "negates",
    "normal_form",
    "respell",
    "reveals",
    "values_in",
]
