"""Regular expressions that are compiled at their first use, so that importing stays quick."""

import re
from typing import AnyStr, cast

KANA = "\u3040-\u30ff"
HAN = "\u3005\u3007\u3400-\u9fff"


class _LazyPattern:
    def __init__(self, source: str | bytes) -> None:
        self._source = source

    def __getattr__(self, name: str) -> object:
        attribute = getattr(re.compile(self._source), name)
        setattr(self, name, attribute)
        return attribute


def lazy(source: AnyStr) -> re.Pattern[AnyStr]:
    """Return a pattern that is compiled when it is first used."""
    return cast("re.Pattern[AnyStr]", _LazyPattern(source))
