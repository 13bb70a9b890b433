"""Numbers with their units: counts, money, measures, durations and times of day."""

import re
from dataclasses import dataclass, field, replace

from pytest_memops._scoring.values.patterns import lazy
from pytest_memops._scoring.values.periods import without_dates

DAY = 86_400.0


@dataclass(frozen=True, slots=True)
class Unit:
    """A unit of measure, as a multiple of the base unit of its dimension."""

    dimension: str
    size: float = 1

    @property
    def is_money(self) -> bool:
        return self.dimension in _CURRENCIES


COUNT = Unit("count")
_CURRENCIES = frozenset(
    ["dollars", "euros", "sterling", "yen", "yuan", "¥", "crowns", "francs", "rupees", "pesos"]
)
UNITS = {
    name: Unit(dimension, size)
    for dimension, size, names in [
        ("count", 12, "dozen"),
        ("time", 1, "second seconds sec secs"),
        ("time", 60, "minute minutes min mins"),
        ("time", 3600, "hour hours hr hrs h"),
        ("time", DAY, "day days night nights"),
        ("time", 7 * DAY, "week weeks"),
        ("time", 30.4375 * DAY, "month months"),
        ("time", 365.25 * DAY, "year years yr yrs"),
        ("time", 3652.5 * DAY, "decade decades"),
        ("length", 0.01, "cm centimeters centimetres"),
        ("length", 0.0254, "inch inches"),
        ("length", 0.3048, "foot feet ft"),
        ("length", 1, "m meter meters metre metres"),
        ("length", 1000, "km kilometer kilometers kilometre kilometres"),
        ("length", 1609.344, "mile miles mi"),
        ("length", 0.001, "mm millimeters millimetres"),
        ("mass", 1e-6, "mcg μg ug micrograms"),
        ("mass", 0.001, "mg milligram milligrams"),
        ("mass", 1, "g gram grams"),
        ("mass", 28.349523125, "oz ounce ounces"),
        ("mass", 453.59237, "lb lbs pound pounds"),
        ("mass", 1000, "kg kilo kilos kilogram kilograms"),
        ("volume", 0.001, "ml milliliters millilitres"),
        ("volume", 1, "l liter liters litre litres"),
        ("volume", 3.785, "gallon gallons"),
        ("data", 1, "mb megabytes"),
        ("data", 1e3, "gb gigabytes"),
        ("data", 1e6, "tb terabytes"),
        ("speed", 1, "mbps"),
        ("speed", 1e3, "gbps"),
        ("share", 1, "% percent"),
        ("dollars", 0.01, "cent cents"),
        ("dollars", 1, "$ dollar dollars usd bucks"),
        ("euros", 1, "€ euro euros eur"),
        ("sterling", 1, "£ gbp quid"),
        ("yen", 1, "yen jpy"),
        ("yuan", 1, "yuan rmb cny"),
        ("¥", 1, "¥"),
        ("crowns", 1, "kr kroner kronor nok sek dkk"),
        ("francs", 1, "chf francs"),
        ("rupees", 1, "₹ rupees inr"),
        ("pesos", 1, "peso pesos"),
        ("degrees", 1, "° degree degrees"),
        ("celsius", 1, "°c celsius"),
        ("fahrenheit", 1, "°f fahrenheit"),
    ]
    for name in names.split()
}
#: Units that one word or symbol may stand for.
_AMBIGUOUS = [
    {UNITS[name] for name in pair.split()}
    for pair in ["° °c", "° °f", "¥ yen", "¥ yuan", "pounds £"]
]

_NUMBER = r"[0-9]{1,15}(?:\.[0-9]{1,9})?"
_QUANTITY = lazy(
    r"(?P<currency>[$€£¥₹] ?|\b(?:usd|eur|gbp|chf|nok|sek|dkk|jpy) )?"
    rf"(?<![\w.:/])(?P<low>(?:(?<![^\s(:=~\"$€£¥₹])-)?{_NUMBER})"
    rf"(?:(?: ?- ?| to )[$€£]?(?P<high>-?{_NUMBER}))?(?![0-9]|[:/.][0-9]|(?:st|nd|rd|th)\b)"
    r"(?:[ -]?(?:(?:full|whole|more|total|calendar) )?(?P<word>[a-zμ]{1,20}|°[cf]?|[%$€£¥₹]))?"
)
_CLOCK = lazy(
    r"(?<![\w.:])(?P<hour>[0-2]?[0-9])(?=:[0-9]| ?[ap]m\b| o'clock)(?::(?P<minute>[0-5][0-9]))?"
    r"(?::[0-9]{2})?(?: ?(?P<half>[ap]m\b|in the (?:morning|afternoon|evening)))?(?![0-9])"
)
_BETWEEN = lazy(rf"\bbetween ([$€£]?{_NUMBER}) and (?=[$€£]?[0-9])")
_UNIT_TWICE = lazy(rf"(?<=ranging from )({_NUMBER}) ([a-z]{{1,9}}) to ({_NUMBER})(?= \2)")
_ARTICLE_AS_ONE = lazy(
    r"(?:^|(?<=about )|(?<=over )|(?<=for )|(?<=around )|(?<=was )|(?<=took ))"
    r"an? (?=(?:minute|hour|day|week|month|year|decade)\b)"
    r"|\ban? (?=(?:hour|day|week|month|year|decade) (?:ago|later|earlier|apart|and)\b)"
    r"|(?<=and )a (?=(?:day|week|month)\b)"
)
#: In "6, 7 or 8 days", all three are days.
_RUNS_ON = lazy(r"(?:,|,? or) [0-9]")
_ONE_AS_PRONOUN = lazy(r"\b(?:(?:the|this|that|which|no|each|new|old) 1|1 of)\b(?![.:-])")


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number, or a range where `high` differs from `low`."""

    low: float
    high: float
    unit: Unit
    #: What surrounds it, for telling the total from the terms of a sum.
    before: str = field(default="", compare=False)
    after: str = field(default="", compare=False)

    def within(self, unit: Unit) -> tuple[float, float]:
        """Return its two ends, converted to a unit of the same dimension."""
        return self.low * self.unit.size / unit.size, self.high * self.unit.size / unit.size

    def read_as(self, unit: Unit) -> "Quantity":
        """Return it in that unit if its own may mean the same, as "pounds" may mean "£"."""
        return replace(self, unit=unit) if {self.unit, unit} in _AMBIGUOUS else self

    @property
    def may_be_year(self) -> bool:
        return self.unit == COUNT and 1900 < self.low < 2100


@dataclass(frozen=True, slots=True)
class Time:
    """A time of day."""

    minutes: int
    #: Whether it says which half of the day it is in.
    has_half: bool

    def matches(self, other: "Time") -> bool:
        hours = 24 if self.has_half and other.has_half else 12
        return (self.minutes - other.minutes) % (60 * hours) == 0


def clock_times(text: str) -> list[Time]:
    """Return the times of day in a text."""
    times = []
    for match in _CLOCK.finditer(_with_noon(text)):
        hour, half = int(match["hour"]), match["half"]
        if half:
            hour = hour % 12 + (0 if half in ("am", "in the morning") else 12)
        minutes = 60 * hour + int(match["minute"] or 0)
        times.append(Time(minutes, has_half=bool(half) or hour > 12))
    return times


def _with_noon(text: str) -> str:
    return re.sub(r"\bmidnight\b", "12 am", re.sub(r"\b(?:12 )?noon\b", "12 pm", text))


def quantities(text: str) -> list[Quantity]:
    """Return the amounts in a text, in order. Dates and times of day are not amounts."""
    text = _BETWEEN.sub(r"\1 to ", _CLOCK.sub(" ", without_dates(text)))
    text = _UNIT_TWICE.sub(r"\1 to \3", text)
    text = _ARTICLE_AS_ONE.sub("1 ", _ONE_AS_PRONOUN.sub(" ", text))
    found: list[Quantity] = []
    end = 0
    for match in _QUANTITY.finditer(text):
        unit = UNITS.get((match["currency"] or match["word"] or "").strip(), COUNT)
        low, high = float(match["low"]), float(match["high"] or match["low"])
        before = text[max(0, match.start() - 40) : match.start()]
        after = text[match.end("low") : match.end("low") + 40]
        quantity = Quantity(low, high, unit, before, after)
        adjoins = match.start() - end <= 6 and text[end : match.start()].strip(", ") in ("", "and")
        if found and adjoins and _is_remainder(quantity, found[-1]):
            larger = found.pop()
            total = larger.low * larger.unit.size / unit.size + low
            quantity = replace(quantity, low=total, high=total, before=larger.before)
        found.append(quantity)
        end = match.end()
    for place in reversed(range(len(found) - 1)):
        quantity = found[place]
        if quantity.unit == COUNT and not quantity.may_be_year and _RUNS_ON.match(quantity.after):
            found[place] = replace(quantity, unit=found[place + 1].unit)
    return found


def _is_remainder(part: Quantity, whole: Quantity) -> bool:
    """Return whether an amount continues a larger one, as in "1 year and 5 months"."""
    alike = part.unit.dimension == whole.unit.dimension != "count"
    return alike and part.unit.size * max(part.low, 1) < whole.unit.size
