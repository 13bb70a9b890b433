"""The models that a system calls, and the replies that it would quietly misread."""

from collections.abc import Callable

import httpx

from pytest_memops._core.protocol import LLMConfig
from pytest_memops._llm.thinking import text_of, without_thinking
from pytest_memops._util.text import one_line

DRAWS = 3


def require_models(llm: LLMConfig | None, *, embeddings: bool = True) -> LLMConfig:
    if llm is None:
        raise ValueError("it needs a model. Set --memory-llm and LLM_BASE_URL.")
    if embeddings and not llm.embedding_model:
        raise ValueError("it needs an embedding model. Name one in EMBEDDING_MODEL.")
    return llm


def embedding_size(llm: LLMConfig) -> int:
    response = httpx.post(
        f"{llm.base_url.rstrip('/')}/embeddings",
        json={"model": llm.embedding_model, "input": ["size"], "encoding_format": "float"},
        headers={"Authorization": f"Bearer {llm.api_key}"},
        timeout=None,  # the run has its own limit on each call to a system
        trust_env=False,  # no proxy can reach the relay
    )
    if response.is_error:
        raise RuntimeError(f'"{llm.embedding_model}" gave no embedding: {one_line(response.text)}')
    return len(response.json()["data"][0]["embedding"])


def readable_reply(draw: Callable[[], str | None], is_readable: Callable[[str], bool]) -> str:
    """Return a reply that the system can read, or it would lose the memories in it unseen."""
    for _ in range(DRAWS):
        reply = without_thinking(text_of(draw()))
        if is_readable(reply):
            return reply
    raise RuntimeError(f'the model\'s reply was unreadable {DRAWS} times: "{one_line(reply, 200)}"')
