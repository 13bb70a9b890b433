"""The raw material of one history: a made-up person, and values that their life could take."""

from collections.abc import Iterator
from itertools import combinations
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, model_validator

from pytest_memops._datasets.fields import number_as_text
from pytest_memops._util.text import one_line, plain, stems


def _is_phrase(text: str) -> str:
    if not stems(text):
        raise ValueError("has no word that means anything")
    return one_line(text)


Phrase = Annotated[
    str, Field(max_length=200), BeforeValidator(number_as_text), AfterValidator(_is_phrase)
]


class Target(BaseModel):
    """Something in a person's life that a question can be about."""

    name: Phrase
    #: How a question refers to it, in other words.
    alias: Phrase


class Detail(Target):
    """A target that has one value at a time."""

    #: The name of another detail, which is easily taken for this one.
    neighbour: Phrase
    values: Annotated[list[Phrase], Field(min_length=6)]


class Series(Target):
    """A target that has several values at once."""

    values: Annotated[list[Phrase], Field(min_length=5)]


class Leaning(BaseModel):
    """One value of a preference, with the deeds that suggest it."""

    conclusion: Phrase
    signs: Annotated[list[Phrase], Field(min_length=3)]


class Preference(Target):
    """A target that is never stated, and has to be concluded from signs."""

    leanings: Annotated[list[Leaning], Field(min_length=4)]

    @property
    def values(self) -> list[str]:
        return [leaning.conclusion for leaning in self.leanings]


class Background(BaseModel):
    """A made-up person, whose names and values cannot be taken for one another."""

    summary: Annotated[str, Field(min_length=1, max_length=2000)]
    details: Annotated[list[Detail], Field(min_length=9)]
    series: Annotated[list[Series], Field(min_length=2)]
    events: Annotated[list[Target], Field(min_length=3)]
    taste: Preference

    @property
    def values(self) -> list[str]:
        """Every value, which only the plan may put into a conversation."""
        listed: list[Detail | Series | Preference] = [*self.details, *self.series, self.taste]
        return [
            *(value for each in listed for value in each.values),
            *(event.name for event in self.events),
            *(sign for leaning in self.taste.leanings for sign in leaning.signs),
        ]

    @property
    def names(self) -> list[str]:
        """The name of everything that a step can be about."""
        named = [each.name for each in (*self.details, *self.series, self.taste)]
        return named + [detail.neighbour for detail in self.details]

    @model_validator(mode="after")
    def _is_unambiguous(self) -> Self:
        if clash := next(self._clashes(), None):
            raise ValueError(clash)
        return self

    def _clashes(self) -> Iterator[str]:
        names = [*map(plain, self.names)]
        for name, other in combinations(names, 2):
            if name == other:
                yield f'two subjects are called "{name.strip()}"'
        values = [*map(plain, self.values)]
        for index, value in enumerate(values):
            for other in (*values[:index], *values[index + 1 :], *names):
                if value in other:
                    yield f'"{value.strip()}" occurs again in "{other.strip()}"'
