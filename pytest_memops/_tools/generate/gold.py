"""A story's question, with every label worked out by replaying its trace."""

from collections.abc import Iterable

from pytest_memops._core.model import Ability, Question, Rubric
from pytest_memops._datasets.fields import NEVER_SAID
from pytest_memops._tools.generate.kinds import KINDS
from pytest_memops._tools.generate.plan import Story
from pytest_memops._tools.generate.trace import State, Step, replay
from pytest_memops._util.text import counted

_RUBRICS = {
    Ability.UPDATE: Rubric.UPDATE,
    Ability.TEMPORAL: Rubric.TEMPORAL,
    Ability.ABSTENTION: Rubric.ABSTENTION,
    Ability.FORGETTING: Rubric.FORGETTING,
}


def as_question(story: Story, text: str) -> Question:
    kind, state = KINDS[story.kind], replay(story.steps)
    is_about_the_past = story.kind == "course"
    rubric = Rubric.FACT if is_about_the_past else _RUBRICS.get(kind.ability, Rubric.FACT)
    return Question(
        id=story.key,
        ability=kind.ability,
        category=kind.ability.value,
        facets=(("probe", kind.probe),),
        text=text,
        options=tuple(story.options),
        gold=_gold(story, state),
        rubric=Rubric.CHOICE if story.options else rubric,
        at=story.asked_at,
        stale=_values(state.unrealised if is_about_the_past else state.replaced + state.unrealised),
        forgotten=_values(state.forgotten),
        # A superseded value is never needed evidence, so the last value alone would pass.
        needs_answer=is_about_the_past,
    )


def _gold(story: Story, state: State) -> str:
    if not state.held:
        return NEVER_SAID
    first, last = state.held[0].at, state.held[-1].at
    match story.kind:
        case "interval":
            return counted((last.date() - first.date()).days, "day")
        case "date":
            return last.date().isoformat()
        case "count":
            return str(len(state.held))
        case "course":
            return ", then ".join(_values(state.replaced + state.held))
        case "leaning":
            return state.value_of(story.names["name"]) or NEVER_SAID
    return ", ".join(_values(state.held))


def _values(steps: Iterable[Step]) -> tuple[str, ...]:
    return tuple(step.value for step in steps if step.value)
