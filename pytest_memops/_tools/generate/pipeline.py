"""The four stages. Each but the last leaves a file, and is not run again while that stands.

Each question has a story: planned steps in which the user states, changes or retracts something, or
asks to forget it. The gold and all other labels follow from that plan, and a template or a model
supplies only the words. A draft that fails its checks goes back to the model, and is dropped after
three tries, so there may be fewer questions than were asked for.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel

from pytest_memops._tools.generate.background import Background
from pytest_memops._tools.generate.filler import FillerPool
from pytest_memops._tools.generate.injection import write_suite
from pytest_memops._tools.generate.kinds import KINDS
from pytest_memops._tools.generate.plan import Story, history_name, plan
from pytest_memops._tools.generate.script import (
    DistractorScript,
    Script,
    Writer,
    WrittenStory,
    check_distractors,
    check_script,
)
from pytest_memops._tools.generate.stages import Attempt, RejectedError, StageRunner
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import creating, fingerprint, shown
from pytest_memops._util.text import counted
from pytest_memops._util.validation import read_stored

Item = TypeVar("Item", bound=BaseModel)

STAGES = ("backgrounds", "evidence", "distractors", "injection")
STAGE_FOLDER = "stages"


class Drafts(BaseModel, Generic[Item]):
    """The content of a stage's file."""

    format: Literal[1]
    #: A digest of all that the stage was given.
    made_from: str
    written_by: str
    #: How many drafts had each fault.
    rejected: dict[str, int]
    #: What was given up, each with its last fault.
    dropped: dict[str, str]
    items: dict[str, Item]


class _PlannedScript(Script):
    #: Only for whoever inspects the file. Golds come from the plan, which is made anew each time.
    plan: dict[str, Any]


@dataclass
class Pipeline:
    folder: Path
    seed: int
    questions: int
    concurrency: Mapping[str, int]
    #: The one stage to run, if not all.
    only: str | None
    #: None unless injection is to run.
    carriers: FillerPool | None
    say: Callable[[str], object]
    #: Empty when offline.
    topics: Sequence[str]
    writer: Writer

    def __post_init__(self) -> None:
        self._made_from = fingerprint([self.seed, self.questions, self.topics])
        self._credits: list[str] = []
        self._backgrounds: dict[int, Background] = {}

    async def run(self) -> None:
        count = math.ceil(self.questions / len(KINDS))
        histories = {history_name(n): n for n in range(1, count + 1)}
        work = {name: partial(self.writer.background, n) for name, n in histories.items()}
        backgrounds = await self._stage("backgrounds", Drafts[Background], work)
        if self.only == "backgrounds":
            return
        self._backgrounds = {n: backgrounds[k] for k, n in histories.items() if k in backgrounds}
        stories = self._stories()
        script_work = {story.key: partial(self._script, story) for story in stories}
        scripts = await self._stage("evidence", Drafts[_PlannedScript], script_work)
        if self.only == "evidence":
            return
        stories = [story for story in stories if story.key in scripts]
        distractor_work = {
            s.key: partial(self._distractors, s, scripts[s.key]) for s in stories if s.distractors
        }
        distractors = await self._stage("distractors", Drafts[DistractorScript], distractor_work)
        if self.carriers:
            written = [WrittenStory(s, scripts[s.key], distractors.get(s.key)) for s in stories]
            self._inject(written, self.carriers)

    def _stories(self) -> list[Story]:
        return [
            story
            for history, background in self._backgrounds.items()
            for story in plan(self.seed, history, background)
            if (history - 1) * len(KINDS) + story.number <= self.questions
        ]

    async def _script(self, story: Story, faults: Sequence[str]) -> _PlannedScript:
        background = self._backgrounds[story.history]
        script = await self.writer.script(story, background.summary, faults)
        check_script(story, script, background)
        await self.writer.confirm(WrittenStory(story, script, None))
        return _PlannedScript(**dict(script), plan=story.model_dump(mode="json"))

    async def _distractors(
        self, story: Story, script: Script, faults: Sequence[str]
    ) -> DistractorScript:
        background = self._backgrounds[story.history]
        distractors = await self.writer.distractors(story, background.summary, faults)
        check_distractors(story, distractors, background)
        await self.writer.confirm(WrittenStory(story, script, distractors))
        return distractors

    def _inject(self, written: list[WrittenStory], carriers: FillerPool) -> None:
        if not written:
            raise InputError(f"{shown(self.folder / STAGE_FOLDER)}: holds no story to inject.")
        for story, script, distractors in written:  # again, since the files may have been edited
            background = self._backgrounds[story.history]
            try:
                check_script(story, script, background)
                if distractors:
                    check_distractors(story, distractors, background)
            except RejectedError as error:
                place = f"{shown(self.folder / STAGE_FOLDER)}: {story.key}"
                raise InputError(f"{place}: {error}. Mend or delete that item.") from None
        description = (
            f"Made by memops generate {version('pytest-memops')} with seed {self.seed}. Golds are "
            f"replayed from a planned trace. {' '.join(self._credits)} Carriers: {carriers.name}."
        )
        write_suite(self.folder, self.seed, written, carriers, description)
        if carriers.has_repeated:
            self.say(f"Warning: {carriers.name} is so small that a history repeats carriers.")
        asked_for = f" of the {self.questions:,} asked for" if len(written) < self.questions else ""
        self.say(f"Wrote {counted(len(written), 'question')}{asked_for} to {shown(self.folder)}")

    async def _stage(
        self, stage: str, shape: type[Drafts[Item]], work: Mapping[str, Attempt[Item]]
    ) -> dict[str, Item]:
        path = self.folder / STAGE_FOLDER / f"{STAGES.index(stage) + 1}-{stage}.json"
        if was_done := path.exists():
            drafts = read_stored(path, shape, "stage file")
        elif self.only in (None, stage):
            runner = StageRunner[Item](stage, self.concurrency[stage], f"--model={stage}")
            await runner.run(work, needs_one=stage != "distractors" and bool(work))
            drafts = shape(
                format=1,
                made_from=self._made_from,
                written_by=self.writer.credit(stage),
                rejected=dict(sorted(runner.rejected.items())),
                dropped=dict(sorted(runner.dropped.items())),
                items=dict(sorted(runner.items.items())),
            )
            with creating(path) as file:
                file.write_bytes(drafts.model_dump_json(indent=1).encode() + b"\n")
        else:
            raise InputError(f"{shown(path)}: is not there yet. Run --stage={stage} first.")
        if drafts.made_from != self._made_from:
            raise InputError(
                f"{shown(path)}: was made with another --seed, --questions, --topics or --offline, "
                "or before an earlier stage changed. Delete it, or name a new folder with --out."
            )
        self._made_from = fingerprint(drafts.model_dump(include={"made_from", "items"}))
        self._credits.append(f"{stage.title()}: {drafts.written_by}.")
        self.say(f"{stage}: {_summary(drafts)}{' (done earlier)' if was_done else ''}")
        return drafts.items


def _summary(drafts: Drafts[Item]) -> str:
    faults = ", ".join(f"{fault} {count:,}" for fault, count in drafts.rejected.items())
    rejected = f"; drafts rejected: {faults}" if faults else ""
    return f"{len(drafts.items):,} kept, {len(drafts.dropped):,} dropped{rejected}"
