"""The four stages. Each but the last leaves a file, and is not run again while that stands."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pytest_memops._tools.generate.background import Background
from pytest_memops._tools.generate.drafting import Attempt, Drafting, Drafts, Item
from pytest_memops._tools.generate.filler.pool import Pool
from pytest_memops._tools.generate.injection import write_suite
from pytest_memops._tools.generate.kinds import KINDS
from pytest_memops._tools.generate.plan import Story, history_name, plan
from pytest_memops._tools.generate.script import (
    Asides,
    RejectedError,
    Script,
    Told,
    Writer,
    check_asides,
    check_script,
)
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import creating, fingerprint, shown
from pytest_memops._util.text import counted
from pytest_memops._util.validation import read_stored

STAGES = ("backgrounds", "evidence", "distractors", "injection")
STAGE_FOLDER = "stages"


class PlannedScript(Script):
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
    carriers: Pool | None
    say: Callable[[str], object]
    #: Empty when offline.
    topics: Sequence[str]
    writer: Writer

    def __post_init__(self) -> None:
        self._made_from = fingerprint([self.seed, self.questions, self.topics])
        self._credits: list[str] = []
        self._backgrounds: dict[int, Background] = {}

    async def run(self) -> None:
        histories = {
            history_name(n): n for n in range(1, math.ceil(self.questions / len(KINDS)) + 1)
        }
        work = {name: partial(self.writer.background, n) for name, n in histories.items()}
        backgrounds = await self._stage("backgrounds", Drafts[Background], work)
        if self.only == "backgrounds":
            return
        self._backgrounds = {n: backgrounds[k] for k, n in histories.items() if k in backgrounds}
        stories = self._stories()
        telling = {story.key: partial(self._script, story) for story in stories}
        scripts = await self._stage("evidence", Drafts[PlannedScript], telling)
        if self.only == "evidence":
            return
        stories = [story for story in stories if story.key in scripts]
        luring = {s.key: partial(self._asides, s, scripts[s.key]) for s in stories if s.distractors}
        asides = await self._stage("distractors", Drafts[Asides], luring)
        if self.carriers:
            told = [Told(story, scripts[story.key], asides.get(story.key)) for story in stories]
            self._inject(told, self.carriers)

    def _stories(self) -> list[Story]:
        return [
            story
            for history, background in self._backgrounds.items()
            for story in plan(self.seed, history, background)
            if (history - 1) * len(KINDS) + story.number <= self.questions
        ]

    async def _script(self, story: Story, faults: Sequence[str]) -> PlannedScript:
        background = self._backgrounds[story.history]
        script = await self.writer.script(story, background.summary, faults)
        check_script(story, script, background)
        await self.writer.confirm(Told(story, script, None))
        return PlannedScript(**dict(script), plan=story.model_dump(mode="json"))

    async def _asides(self, story: Story, script: Script, faults: Sequence[str]) -> Asides:
        background = self._backgrounds[story.history]
        asides = await self.writer.asides(story, background.summary, faults)
        check_asides(story, asides, background)
        await self.writer.confirm(Told(story, script, asides))
        return asides

    def _inject(self, told: list[Told], carriers: Pool) -> None:
        if not told:
            raise InputError(f"{shown(self.folder / STAGE_FOLDER)}: holds no story to inject.")
        for story, script, asides in told:  # again, since the files may have been edited
            background = self._backgrounds[story.history]
            try:
                check_script(story, script, background)
                if asides:
                    check_asides(story, asides, background)
            except RejectedError as error:
                place = f"{shown(self.folder / STAGE_FOLDER)}: {story.key}"
                raise InputError(f"{place}: {error}. Mend or delete that item.") from None
        description = (
            f"Made by memops generate {version('pytest-memops')} with seed {self.seed}. Golds are "
            f"replayed from a planned trace. {' '.join(self._credits)} Carriers: {carriers.name}."
        )
        write_suite(self.folder, self.seed, told, carriers, description)
        if carriers.has_repeated:
            self.say(f"Warning: {carriers.name} is so small that a history repeats carriers.")
        asked_for = f" of the {self.questions:,} asked for" if len(told) < self.questions else ""
        self.say(f"Wrote {counted(len(told), 'question')}{asked_for} to {shown(self.folder)}")

    async def _stage(
        self, stage: str, shape: type[Drafts[Item]], work: Mapping[str, Attempt[Item]]
    ) -> dict[str, Item]:
        path = self.folder / STAGE_FOLDER / f"{STAGES.index(stage) + 1}-{stage}.json"
        if was_done := path.exists():
            drafts = read_stored(path, shape, "stage file")
        elif self.only in (None, stage):
            drafts = await self._draft(stage, shape, work)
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

    async def _draft(
        self, stage: str, shape: type[Drafts[Item]], work: Mapping[str, Attempt[Item]]
    ) -> Drafts[Item]:
        drafting = Drafting[Item](stage, self.concurrency[stage])
        await drafting.run(work, needs_one=stage != "distractors" and bool(work))
        return shape(
            format=1,
            made_from=self._made_from,
            written_by=self.writer.credit(stage),
            rejected=dict(sorted(drafting.rejected.items())),
            dropped=dict(sorted(drafting.dropped.items())),
            items=dict(sorted(drafting.items.items())),
        )


def _summary(drafts: Drafts[Item]) -> str:
    faults = ", ".join(f"{fault} {count:,}" for fault, count in drafts.rejected.items())
    rejected = f"; drafts rejected: {faults}" if faults else ""
    return f"{len(drafts.items):,} kept, {len(drafts.dropped):,} dropped{rejected}"
