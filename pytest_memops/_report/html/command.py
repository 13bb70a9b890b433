"""The command that asks one question again."""

import shlex
from collections.abc import Sequence

#: Stands for a value that may be a secret.
HIDDEN = "FILL_IN"
# The report that is being read must not be replaced by that of one question.
_ALONE = ("--memory-no-gates", "--memory-report=reports/rerun", "-v")


def rerun_command(nodeid: str, options: Sequence[str]) -> str | None:
    """None for a shard of an earlier release, which kept neither."""
    return shlex.join(["pytest", nodeid, *options, *_ALONE]) if nodeid and options else None
