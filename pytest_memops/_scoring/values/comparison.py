"""The values in a text, and whether a wanted one is among them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from pytest_memops._scoring.values.languages import Language
from pytest_memops._scoring.values.patterns import lazy
from pytest_memops._scoring.values.periods import Period, periods, without_dates
from pytest_memops._scoring.values.quantities import COUNT, Quantity, Time, clock_times, quantities
from pytest_memops._scoring.values.spelling import respell

#: A name that ends in a symbol, in respelt text: a grade, a blood group, a programming language.
SYMBOL = r"(?<![\w'])(?:[a-z]{1,12}\+\+|(?:ab|[a-z])[-+#])(?![\w+-])"
_CODE = lazy(rf"{SYMBOL}|(?<![\w-])[a-z]{{1,8}}-?[0-9][a-z0-9]{{0,40}}(?:-[a-z]?[0-9]\w*){{0,8}}")
_DIGITS = lazy("[0-9]+")
_PHONE_NUMBER = lazy(
    r"\+[0-9](?:[ ().-]{0,2}[0-9]){6,14}"
    r"|(?<![\w.-])\(?[0-9]{3,5}\)?(?:[ -][0-9]{3,5}){2,3}(?![\w-])"
)


@dataclass(frozen=True, slots=True)
class Code:
    """An id, a phone number or a name with a symbol, without its separators: "b12", "c++"."""

    text: str

    @property
    def shape(self) -> str:
        """Return what it shares with others of its kind, as "b12" does with "b13"."""
        return _DIGITS.sub("0", self.text) if self.text[-1].isalnum() else "symbol"


Value = Quantity | Period | Time | Code


class Presence(Enum):
    """How the values of a text stand to a wanted one."""

    PRESENT = auto()
    #: It is not there, and another of its kind is.
    CONTRADICTED = auto()
    ABSENT = auto()


def dates_in(text: str, expected: Language | None = None) -> list[Period]:
    """Return the span of days that each date in a text names."""
    return periods(respell(text, expected))


def values_in(text: str, expected: Language | None = None) -> list[Value]:
    """Return the amounts, dates, times and codes in a text."""
    return read_values(respell(text, expected))


def read_values(text: str) -> list[Value]:
    """Return the values in a text that is already respelt."""
    phones = [Code("".join(_DIGITS.findall(number))) for number in _PHONE_NUMBER.findall(text)]
    text = _PHONE_NUMBER.sub(" ", text)
    undated = without_dates(text)
    codes = [Code(code[:-1].replace("-", "") + code[-1]) for code in _CODE.findall(undated)]
    amounts = quantities(_CODE.sub(" ", undated))
    # A number such as 2000 is read as a year, unless it has a unit.
    measured = {abs(amount.low) for amount in amounts if amount.unit != COUNT}
    dates = [date for date in periods(text) if not _is_year_among(date, measured)]
    years = {date.first.year for date in dates}
    amounts = [amount for amount in amounts if amount.unit != COUNT or amount.low not in years]
    return [*amounts, *dates, *clock_times(text), *codes, *phones]


def find_value(wanted: Value, values: Iterable[Value]) -> Presence:
    """Return whether a value is among others, is contradicted by one of its kind, or is absent."""
    outcomes = {_compare(wanted, value) for value in values}
    for presence in (Presence.PRESENT, Presence.CONTRADICTED):
        if presence in outcomes:
            return presence
    return Presence.ABSENT


def _compare(wanted: Value, given: Value) -> Presence:
    match wanted, given:
        case Quantity() as ours, Quantity() as theirs:
            return _compare_amounts(ours, theirs)
        case Period() as first, Period() as second:
            return _compare_dates(first, second)
        case Quantity() as amount, Period() as year if _is_year_among(year, {amount.low}):
            return Presence.PRESENT
        case Period() as year, Quantity() as amount if _is_year_among(year, {amount.low}):
            return Presence.PRESENT
        case Time() as time, Time() as other:
            return _present_if(time.matches(other))
        case Code() as code, Code() as rival if code.shape == rival.shape:
            return _present_if(code == rival)
    return Presence.ABSENT


def _compare_amounts(wanted: Quantity, given: Quantity) -> Presence:
    given = given.read_as(wanted.unit)
    same_number = (wanted.low, wanted.high) == (given.low, given.high)
    if given.unit.dimension == wanted.unit.dimension:
        ends = zip(given.within(wanted.unit), (wanted.low, wanted.high), strict=True)
        return _present_if(all(math.isclose(*pair, rel_tol=1e-14) for pair in ends))
    if same_number:  # One side may leave its unit out, but not give another.
        return _present_if(COUNT in (wanted.unit, given.unit))
    if wanted.unit.is_money and given.unit.is_money:
        return Presence.CONTRADICTED
    return Presence.ABSENT


def _compare_dates(wanted: Period, given: Period) -> Presence:
    if not (wanted.has_year and given.has_year):
        if _is_year_among(wanted, {wanted.first.year}) or _is_year_among(given, {given.first.year}):
            return Presence.ABSENT
        wanted, given = wanted.without_year(), given.without_year()
    if given.holds(wanted) and not wanted.holds(given):  # Vaguer, and so neither.
        return Presence.ABSENT
    return _present_if(wanted.holds(given))


def _is_year_among(date: Period, numbers: set[float]) -> bool:
    return date.first.year in numbers and (date.last - date.first).days >= 364


def _present_if(is_same: bool) -> Presence:
    return Presence.PRESENT if is_same else Presence.CONTRADICTED
