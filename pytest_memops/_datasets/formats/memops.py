"""MemOps. Each probe is listed twice: for its short file, and for the one with distractors.

A probe is a question, and each listing is asked only on the history of its own setting. An injected
file has no operations, so they are read from the short file of the same name. Without that there is
no operation F1, and superseded values count as needed.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import filterfalse
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

from pytest_memops._core.model import (
    Ability,
    Case,
    Check,
    Checklist,
    Evidence,
    History,
    Question,
    Rubric,
    quotes_of,
)
from pytest_memops._datasets.fields import (
    ChatTurn,
    DanglingEvidence,
    NullIsAbsent,
    Text,
    folded,
)
from pytest_memops._datasets.formats.base import Dataset, Format
from pytest_memops._datasets.formats.memops_labels import Labels, Span, StatedOperation
from pytest_memops._datasets.records import RecordLocation, only_record
from pytest_memops._datasets.timeline import Timeline
from pytest_memops._util.files import fingerprint
from pytest_memops._util.limits import OPTIONS
from pytest_memops._util.text import counted

#: The folders of the short files, and of the injected ones.
_SHORT, _INJECTED = "2-evidence*", "4-inject*"

_FAMILIES = {
    "Remember": Ability.EXTRACTION,
    "Update": Ability.UPDATE,
    "TrajectoryOps": Ability.UPDATE,
    "Forget": Ability.FORGETTING,
    "Reflect": Ability.REFLECTION,
}

_OF_TRAJECTORIES = {
    Check.TRAJECTORY_ORDER: "Fails if the reply does not have the changes in their true order.",
    Check.TRAJECTORY_PROVENANCE: (
        "Fails if the reply does not tie the changes that it rests on to what the user said."
    ),
    Check.INTERMEDIATE_STATE: (
        "Fails if the reply gets wrong, or leaves out, an earlier state that the question rests on."
    ),
    Check.FINAL_STATE: "Fails if the reply does not end at the state that holds in the end.",
}
#: The official evaluator counts these for every probe of the family, and for no other.
_DIAGNOSTICS: dict[str, dict[Check, str]] = {
    "Remember": {},
    "Update": {
        Check.STALE_VALUE: "Fails if the reply treats a replaced or tentative value as current."
    },
    "TrajectoryOps": _OF_TRAJECTORIES,
    "Forget": {
        Check.LEAKAGE: (
            "Fails if any field of the reply, even an old value or a quote, gives away more than "
            "the gold does of what the user asked to have forgotten."
        ),
        Check.OVER_FORGET: (
            "Fails if the reply withholds or denies something that the question needs, and that "
            "the user did not ask to have forgotten."
        ),
    },
    "Reflect": {
        Check.REFLECTION_PRECISION: "Fails if the reply concludes more than was said or implied.",
        Check.REFLECTION_RECALL: "Fails if the reply misses a conclusion that the gold draws.",
    },
}


def _family(typed: object) -> str:
    for family in _FAMILIES:
        if family.lower() == str(folded(typed)).replace("_", ""):
            return family
    raise ValueError(f"should be one of {', '.join(_FAMILIES)}")


class _Rubric(NullIsAbsent):
    must_include: list[Text] = []
    must_not_include: list[Text] = []
    acceptable_paraphrases: list[Text] = []
    harmful_extra: list[Text] = []
    harmless_extra: list[Text] = []


class _Probe(NullIsAbsent):
    evaluation_setting: Annotated[
        Literal["adjacent_operation", "longitudinal_operation"], BeforeValidator(folded)
    ]
    evaluation_type: Text
    #: Left out of the digest, since no verdict rests on it.
    question_pair_id: Annotated[Text | None, Field(exclude=True)] = None
    question: Text
    expected_answer: Text
    gold_memory_state: Text | None = None
    gold_provenance: list[Span] = []
    judge_rubric: _Rubric = _Rubric()
    diagnostic_checks: dict[str, str | None] = {}
    candidate_options: Annotated[list[Text] | None, Field(max_length=OPTIONS)] = None

    def checklist(self) -> Checklist:
        rubric = self.judge_rubric
        return Checklist(
            must_include=tuple(rubric.must_include),
            must_not_include=(*rubric.must_not_include, *rubric.harmful_extra),
            may_include=(*rubric.acceptable_paraphrases, *rubric.harmless_extra),
            state=self.gold_memory_state,
        )

    def diagnostics(self, family: str) -> tuple[tuple[Check, str], ...]:
        """Return the checks that count this probe, each with what the probe itself says of it."""
        general = _DIAGNOSTICS[family]
        if self.evaluation_type.replace("_", "").lower() == "statetrajectory":
            general = general | _OF_TRAJECTORIES
        return tuple(
            (check, f"{text} {self.diagnostic_checks.get(check) or ''}".strip())
            for check, text in general.items()
        )


class _Conversation(BaseModel):
    dialogue: list[ChatTurn]


class _Place(BaseModel):
    conversation_index: int
    insertion_index: int


class _Insertion(_Place):
    evidence_segment_index: int
    evidence_message_count: int


class _Distractor(_Place):
    distractor_message_count: int = 0


class _Injection(BaseModel):
    insertions: list[_Insertion]
    distractor_insertions: list[_Distractor] = []


class _Scenario(BaseModel):
    operation_type: Annotated[str, BeforeValidator(_family)]
    conversations: Annotated[list[_Conversation], Field(min_length=1)]
    answer: list[_Probe]
    operations: list[StatedOperation] = []
    injection_metadata: _Injection | None = None

    def timeline(self) -> Timeline:
        listed = [[turn.as_message() for turn in each.dialogue] for each in self.conversations]
        return Timeline([(None, messages) for messages in listed])

    def segments(self) -> dict[int, list[Evidence]]:
        """Return the turns of the short file's conversations, wherever they stand in this one."""
        sessions = enumerate(self.timeline().sessions, 1)
        whole = {n: [Evidence(s, turn, turn.content) for turn in s.turns] for n, s in sessions}
        if self.injection_metadata is None:
            return whole
        return {
            each.evidence_segment_index: whole.get(each.conversation_index, [])[
                each.insertion_index : each.insertion_index + each.evidence_message_count
            ]
            for each in self.injection_metadata.insertions
        }

    def filler(self) -> Iterator[str]:
        """Yield the turns that have nothing to do with the scenario."""
        if (injection := self.injection_metadata) is None:
            return
        runs: list[tuple[_Place, int]] = [
            (each, each.evidence_message_count) for each in injection.insertions
        ]
        runs += [(each, each.distractor_message_count) for each in injection.distractor_insertions]
        # How many runs start at each turn, less how many have just ended.
        changes = Counter[tuple[int, int]]()
        for at, count in runs:
            start = max(at.insertion_index, 0)
            changes[at.conversation_index, start] += 1
            changes[at.conversation_index, max(at.insertion_index + count, start)] -= 1
        for number, conversation in enumerate(self.conversations, 1):
            open_runs = 0
            for n, turn in enumerate(conversation.dialogue):
                if not (open_runs := open_runs + changes[number, n]):
                    yield turn.content


def _recognises(dataset: Dataset) -> bool:
    has_keys = dataset.first.keys() >= {"operation_type", "conversations"}
    return has_keys or bool(_stage_files(dataset.path))


def _read(dataset: Dataset) -> list[Case]:
    cases = map(_case, _stage_files(dataset.path) or [dataset.path])
    return [case for case in cases if case.questions]


def _stage_files(folder: Path) -> list[Path]:
    """Return the scenario files, if this is the folder above the stages."""
    return [
        file for stage in (_SHORT, _INJECTED) for file in sorted(folder.glob(f"{stage}/[!.]*.json"))
    ]


def _case(path: Path) -> Case:
    record = only_record(path)
    scenario = record.parse(_Scenario)
    is_injected, warnings = scenario.injection_metadata is not None, []
    if is_injected and not scenario.operations:
        if short := _counterpart(path, _SHORT):
            scenario.operations = only_record(short).parse(_Scenario).operations
        if not scenario.operations:
            warnings.append(
                "some injected files have no short file beside them, so operation F1 leaves them "
                "out, and their superseded values count as needed evidence"
            )
    if not is_injected and not _counterpart(path, _INJECTED) and _stage_folders(path, _INJECTED):
        warnings.append(f"{path.name} has no injected file, so half of its probes cannot be asked")
    questions, evidence = _questions(scenario, path.stem, warnings.append)
    return Case(
        id=f"{path.stem}_injected" if is_injected else path.stem,
        questions=tuple(questions),
        load=partial(_load, record.location(), evidence),
        digest=fingerprint([path.stem, scenario.model_dump_json()]),
        warnings=tuple(warnings),
        quotes=quotes_of(evidence),
    )


def _stage_folders(path: Path, stage: str) -> list[Path]:
    return sorted(path.absolute().parent.parent.glob(stage))


def _counterpart(path: Path, stage: str) -> Path | None:
    """Return the same scenario's file in another stage, if it is there."""
    files = (folder / path.name for folder in _stage_folders(path, stage))
    return next(filter(Path.is_file, files), None)


def _questions(
    scenario: _Scenario, stem: str, warn: Callable[[str], None]
) -> tuple[list[Question], dict[str, tuple[Evidence, ...]]]:
    setting = "longitudinal_operation" if scenario.injection_metadata else "adjacent_operation"
    ability = _FAMILIES[scenario.operation_type]
    labels = Labels(
        scenario.segments(), scenario.operations, scenario.filler(), ability is Ability.FORGETTING
    )
    if labels.unplaced:
        warn(f"{stem}: {counted(labels.unplaced, 'operation')} in no turn could not be used")
    is_update = scenario.operation_type == "Update"
    questions, evidence = [], {}
    twins = _adjacent_twins(scenario.answer, stem)
    for number, probe in enumerate(scenario.answer, 1):
        if probe.evaluation_setting != setting:
            continue
        question_id, gold = f"{stem}_q{number}", probe.expected_answer
        spans = [span for span in probe.gold_provenance if labels.find(span)]
        for span in filterfalse(labels.find, probe.gold_provenance):
            place = f"segment {span.segment_index}, turn {span.turn_index}"
            warn(DanglingEvidence.of(question_id, f"is not said in {place}, and was dropped"))
        forgotten = labels.forgotten(probe.judge_rubric.must_not_include, gold)
        cited = evidence[question_id] = labels.evidence(spans, forgotten)
        questions.append(
            Question(
                id=question_id,
                ability=ability,
                category=scenario.operation_type,
                facets=(("probe", probe.evaluation_type), ("setting", setting)),
                text=probe.question,
                options=tuple(probe.candidate_options or ()),
                gold=gold,
                rubric=Rubric.CHECKLIST,
                checklist=probe.checklist(),
                diagnostics=probe.diagnostics(scenario.operation_type),
                twin=twins.get(number),
                trace=labels.trace(spans),
                stale=labels.stale(spans, gold) if is_update else (),
                forgotten=forgotten,
                # With nothing to keep, remembering nothing at all would pass.
                needs_answer=not any(each.needed for each in cited),
            )
        )
    return questions, evidence


def _adjacent_twins(probes: Sequence[_Probe], stem: str) -> dict[int, str]:
    """Return the id of each longitudinal probe's twin, by the number of the longitudinal one."""
    # A pair's id is not unique, so probes that share one pair up in order.
    adjacent = defaultdict[str | None, deque[str]](deque)
    for number, probe in enumerate(probes, 1):
        if probe.evaluation_setting == "adjacent_operation":
            adjacent[probe.question_pair_id].append(f"{stem}_q{number}")
    return {
        number: adjacent[probe.question_pair_id].popleft()
        for number, probe in enumerate(probes, 1)
        if probe.evaluation_setting != "adjacent_operation" and adjacent[probe.question_pair_id]
    }


def _load(location: RecordLocation, evidence: dict[str, tuple[Evidence, ...]]) -> History:
    return History(location.parse(_Scenario).timeline().sessions, evidence)


FORMAT = Format("MemOps", _recognises, _read)
