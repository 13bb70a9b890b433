"""The tokens that an endpoint reports, and whether they show that it cut the prompt."""

import re

from pydantic import AliasChoices, BaseModel, Field

from pytest_memops._util.text import count_tokens

_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff"
#: What takes at least one token: a word, or three characters of Chinese or Japanese.
_PIECE = re.compile(rf"[{_UNSPACED}]{{1,3}}|[^\s!-&(-/:-@\[-`{{-~{_UNSPACED}]+")
_REPEATS = re.compile(r"(.)\1++")
# Windows are multiples of this. Ollama cuts to a window or to half of one, give or take a few.
_WINDOW_STEP, _WINDOW_SLACK = 512, 8
#: Any other count below this is more likely a stand-in's constant than a window.
_SMALLEST_ODD_WINDOW = 2000


class _Details(BaseModel):
    cached_tokens: int | None = None


class Usage(BaseModel):
    """A reply's `usage`, in the words of the Chat Completions, Responses or Messages API."""

    prompt_tokens: int | None = None
    input_tokens: int | None = None
    written: int | None = Field(
        default=None, validation_alias=AliasChoices("completion_tokens", "output_tokens")
    )
    total_tokens: int | None = None
    details: _Details | None = Field(
        default=None, validation_alias=AliasChoices("prompt_tokens_details", "input_tokens_details")
    )
    cache_read_input_tokens: int | None = None
    cache_creation_input_tokens: int | None = None
    prompt_cache_hit_tokens: int | None = None

    def billed(self, estimated_input: int, estimated_output: int) -> tuple[int, int]:
        """Return the input and output tokens, with an estimate for a count that is missing."""
        sent = self._stated
        if self.prompt_tokens is None and self.details is None:
            sent += self._cached  # the Messages API counts these apart
        elif self._cached > sent:
            sent += self._cached
        total = self.total_tokens or 0
        if not sent and self.written is None and not estimated_output:
            sent = total  # as some embedding and reranking services give it
        sent = sent or estimated_input
        # Gemini's thinking is in the total alone.
        return sent, max(self.written or 0, total - sent) or estimated_output

    def cut_to(self, prompt: str) -> int | None:
        """Return the count of tokens read, if no tokenizer could fit the prompt in so few."""
        nearest_window = max(1, round(self._stated / _WINDOW_STEP)) * _WINDOW_STEP
        if abs(self._stated - nearest_window) <= _WINDOW_SLACK:
            margin = 0.9
        elif self._stated >= _SMALLEST_ODD_WINDOW:
            margin = 0.5
        else:
            return None
        # Cached tokens may or may not be in the count, so they get the benefit of the doubt.
        at_most = self._stated + self._cached
        if at_most >= margin * count_tokens(prompt):
            return None
        fewest = len(_PIECE.findall(_REPEATS.sub(r"\1", prompt)))
        return self._stated if at_most < margin * fewest else None

    @property
    def _stated(self) -> int:
        return self.prompt_tokens or self.input_tokens or 0

    @property
    def _cached(self) -> int:
        return max(
            (self.cache_read_input_tokens or 0) + (self.cache_creation_input_tokens or 0),
            self.prompt_cache_hit_tokens or 0,
            (self.details and self.details.cached_tokens) or 0,
        )
