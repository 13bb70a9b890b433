"""Who the people are: what lasts, what will pass, and where the record disagrees with itself."""

from collections.abc import Sequence
from datetime import date

from pydantic import BaseModel

from pytest_memops._core.protocol import Recall
from pytest_memops._systems.reference.llm import Prose, record
from pytest_memops._systems.reference.memscenes.kit import Kit
from pytest_memops._systems.reference.memscenes.scenes import MemScene
from pytest_memops._systems.reference.turns import batches

_TASK = """\
<values> is the profile of the people that you talk with. Return all of it, brought up to date \
with the memories. Each entry is one short sentence that names who it is about.
- facts: what they have said of themselves and is likely to last, such as their home or work.
- traits: tastes and habits that their conduct shows more than once.
- states: what is so for now and will pass, with its last day if that is known. A passing state \
never replaces a fact or a trait.
- conflicts: where a memory contradicts an entry, keep the later one in its list, and note both."""


class State(BaseModel):
    text: Prose
    until: date | None = None


class Conflict(BaseModel):
    earlier: Prose
    later: Prose


class Profile(BaseModel):
    # Each list is required, or a reply of "{}" would wipe the profile.
    facts: list[Prose]
    traits: list[Prose]
    states: list[State]
    conflicts: list[Conflict]

    def as_recalls(self, day: date | None = None) -> list[Recall]:
        """One or none. Given a day, the states that are over by then are left out."""
        lines = [
            *(f"Lasting: {text}" for text in (*self.facts, *self.traits)),
            *(f"For now: {s.text}" for s in self.states if not (day and s.until and s.until < day)),
            *(f"Changed: {each.earlier} Later: {each.later}" for each in self.conflicts),
        ]
        return [Recall("\n".join(["Profile", *lines]))] if lines else []


BLANK = Profile(facts=[], traits=[], states=[], conflicts=[])


def updated_profile(profile: Profile, scenes: Sequence[MemScene], kit: Kit) -> Profile:
    if llm := kit.llm_for("profile"):
        in_order = sorted(scenes, key=lambda scene: scene.at.date() if scene.at else date.min)
        news = [told for scene in in_order for told in scene.as_records()]
        for records in batches(news):
            profile = llm.ask(Profile, _TASK, record("values", profile.model_dump_json()), *records)
    return profile
