"""What the adapters refuse before anything runs, and how they reshape a session."""

from importlib.metadata import PackageNotFoundError

import pytest
from hypothesis import strategies as st

from pytest_memops import Session, Turn
from pytest_memops._systems.adapters.conversion import MOST_BYTES, batches
from pytest_memops._systems.adapters.memoryos import exchanges
from seeded import given


@pytest.mark.parametrize(
    ("system", "command"),
    [
        ("mem0", "pip install 'mem0ai>=2.2,<3'"),
        ("memos", "pip install 'MemoryOS[tree-mem]>=2.0.33,<3' qdrant-client"),
        ("memoryos", "pip install --no-deps memoryos-pro"),
        ("everos", "pip install 'everos>=1.5.1,<1.6'"),
    ],
)
@pytest.mark.parametrize("installed", [None, "0.0.4"])
def test_a_missing_or_old_package_gives_its_install_command(
    project, monkeypatch, system, command, installed
):
    def version(package):
        if installed is None:
            raise PackageNotFoundError(package)
        return installed

    monkeypatch.setattr("pytest_memops._systems.adapters.packages.version", version)
    assert command in project.refuses(f"--memory-system={system}")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--memory-system=mem0"], "Set --memory-llm"),
        (["--memory-system=mem0", "--memory-llm=m"], "EMBEDDING_MODEL"),
        (["--memory-system=mem0", "--memory-option=turns_per_add=0"], 'not "0"'),
        (["--memory-system=memos", "--memory-option=store=graph"], '"flat" or "tree"'),
        (["--memory-system=everos", "--memory-option=server=mine"], '"local" or "cloud"'),
    ],
)
def test_what_is_missing_or_mistyped_is_named(project, server, arguments, message):
    assert message in project.refuses(*arguments)


def session_of(turns):
    made = [Turn(str(n), role, who, text) for n, (role, who, text) in enumerate(turns)]
    return Session("s", None, made)


@given(st.lists(st.tuples(st.text(max_size=9), st.sampled_from([1, 3000]))), st.integers(1, 4))
def test_batches_are_bounded_and_lose_no_word(texts, most_turns):
    session = session_of(("user", "user", text * times) for text, times in texts)
    made = list(batches(session, most_turns))
    assert all(1 <= len(batch) <= most_turns for batch in made)
    assert all(sum(len(t.content.encode()) for t in batch) <= MOST_BYTES for batch in made)
    for whole in session.turns:
        kept = "".join(t.content for batch in made for t in batch if t.id == whole.id)
        assert "".join(kept.split()) == "".join(whole.content.split())


@pytest.mark.parametrize(
    ("speakers", "pairs"),
    [
        ("assistant user assistant", [("(nothing)", "0"), ("1", "2")]),
        (
            "system user user assistant",
            [("system: 0", "(nothing)"), ("1", "(nothing)"), ("2", "3")],
        ),
        ("Bo Ada Bo", [("Bo: 0", "Ada: 1"), ("Bo: 2", "(nothing)")]),
    ],
)
def test_memoryos_gets_every_turn_on_its_own_side(speakers, pairs):
    turns = [
        (who if who.islower() else "user", who, str(n)) for n, who in enumerate(speakers.split())
    ]
    assert list(exchanges(session_of(turns))) == pairs
