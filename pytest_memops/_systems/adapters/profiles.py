"""Where a user's profile goes among ranked memories."""

from pytest_memops._core.protocol import Recall


def with_profile(ranked: list[Recall], profile: list[Recall], k: int) -> list[Recall]:
    """It answers no question in particular, so it has the last of the k places, never the only."""
    return [*ranked[: max(1, k - len(profile))], *profile][:k]
