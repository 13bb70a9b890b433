"""A search for whole phrases in many texts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from pytest_memops._util.text import plain


class PhraseIndex:
    """An index by word, so that the texts are not all read again for each phrase."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = [*map(plain, texts)]
        self._by_word = defaultdict[str, list[int]](list)
        for index, text in enumerate(self._texts):
            for word in set(text.split()):
                self._by_word[word].append(index)

    def saying(self, phrase: str) -> Iterator[int]:
        """Yield the index of each text that has the phrase's words, whole and in a row."""
        phrase = plain(phrase)
        rarest = min((self._by_word.get(word, []) for word in phrase.split()), key=len, default=[])
        return (index for index in rarest if phrase in self._texts[index])

    def __contains__(self, phrase: str) -> bool:
        return next(self.saying(phrase), None) is not None
