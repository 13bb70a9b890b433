"""A context or a store, prepared once for however many pieces of evidence are looked for in it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain

from pytest_memops._text import plain, sentences, stems, words

Terms = frozenset[str]

_SENTENCES_IN_A_PASSAGE = 2
_WORDS_IN_A_PASSAGE = 60
#: Text of this many characters is not found by chance.
_LONG = 40
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {stem: str(n) for n, stem in enumerate(stems(_NUMBER_WORDS)) if n > 1}


@lru_cache(maxsize=4096)
def terms(text: str) -> Terms:
    return frozenset(_NUMBERS.get(stem, stem) for stem in stems(text))


def passages(text: str) -> Iterator[str]:
    """Terms count only when they stand together, or a list of every word would carry everything."""
    parts = sentences(text)
    for first in range(len(parts)):
        passage = "\n".join(parts[first : first + _SENTENCES_IN_A_PASSAGE])
        said = words(passage)
        if len(said) <= _WORDS_IN_A_PASSAGE:
            yield passage
        else:
            for start in range(0, len(said), _WORDS_IN_A_PASSAGE // 2):
                yield " ".join(said[start : start + _WORDS_IN_A_PASSAGE])


class Haystack:
    def __init__(self, texts: Iterable[str]) -> None:
        self.texts = list(texts)
        self._joined = "\n".join(self.texts)

    def quotes(self, text: str) -> bool:
        """Whether its words are here, whole and in order."""
        if len(text) < _LONG:
            return plain(text) in self._normalised
        # Spaces are ignored, since a store of fixed-size chunks cuts through words.
        return text in self._joined or plain(text).replace(" ", "") in self._unspaced

    def nearest(self, wanted: Terms) -> Sequence[tuple[str, int]]:
        """The texts that have any of the terms, with how many, most first."""
        shared = Counter(chain.from_iterable(self._postings.get(term, ()) for term in wanted))
        return [(self.texts[n], shared[n]) for n in sorted(shared, key=lambda n: (-shared[n], n))]

    @cached_property
    def _normalised(self) -> str:
        return plain(self._joined)

    @cached_property
    def _unspaced(self) -> str:
        return self._normalised.replace(" ", "")

    @cached_property
    def _postings(self) -> dict[str, list[int]]:
        postings = defaultdict(list)
        for number, text in enumerate(self.texts):
            for term in terms(text):
                postings[term].append(number)
        return postings
