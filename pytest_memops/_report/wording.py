"""The sentences that every report shares, as plain text."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from pytest_memops._core.results import Result
from pytest_memops._core.run import OVERALL
from pytest_memops._core.settings import FILE_READER, Mode
from pytest_memops._gates.checks import Gate
from pytest_memops._metrics.tally import Tally, mean_of
from pytest_memops._report.model import Report, RunReport
from pytest_memops._report.tables import figure
from pytest_memops._util.text import counted, one_line, some_of

#: How many ids a sentence names.
_NAMED = 20


def by_suite(report: Report) -> dict[str, list[RunReport]]:
    """Return, by a title, the runs that can stand in one table: one suite, scored in one way."""
    groups = defaultdict[tuple[str, Mode, str | None, str | None], list[RunReport]](list)
    for run in report.runs:
        groups[run.suite, run.mode, run.reader, run.judge].append(run)
    titled: dict[str, list[RunReport]] = {}
    for (suite, *_), runs in groups.items():
        titled[f"{suite} ({runs[0].system})" if suite in titled else suite] = runs
    return titled


def describe_mode(mode: Mode, reader: str | None, judge: str | None) -> str:
    if mode == "evidence":
        return "evidence mode (is the evidence in the context? No answer is judged)"
    source = "answers from a file" if reader == FILE_READER else f"reader {reader}"
    return f"answer mode ({source}, judge {judge})"


def notes(runs: Sequence[RunReport], results: Sequence[Result]) -> Iterator[str]:
    yield from (f"Warning: {warning}." for warning in runs[0].warnings)
    skipped = {
        (result.question_id, result.reason)
        for result in results
        if result.outcome == "skipped" and result.suite == runs[0].suite
    }
    for reason, count in sorted(Counter(reason for _, reason in skipped).items()):
        yield f"{counted(count, 'question')} skipped. {reason}"
    for run in runs:
        if run.about:
            yield f"{run.system}: {'; '.join(map(': '.join, run.about.items())).rstrip('.')}."
        for note, count in run.notes.items():
            yield f"{run.system}: {note} ({counted(count, 'question')})."
        if run.unsteady:
            unsteady = counted(len(run.unsteady), "unsteady question")
            ids = some_of(run.unsteady, _NAMED)
            yield f"{run.system}: {unsteady}, right at only some attempts: {ids}."
        yield from filter(
            None, [_all_cached(run), _one_answer(run, results), _giveaway(run, results)]
        )
        if lucky := int(run.metrics.get("lucky", 0)):
            yield f"{run.system}: lucky in {counted(lucky, 'answer')}, right without its evidence."
        # Otherwise all that was found was verbatim, which goes without saying.
        if run.matches and (
            run.blame or run.matches.keys() - {"found verbatim", "missed verbatim"}
        ):
            methods = ", ".join(f"{count:,} {how}" for how, count in run.matches.items())
            yield f"{run.system}: searches for evidence: {methods}."
        if unsure := int(run.metrics.get("unsure", 0)):
            yield (
                f"{run.system}: the rules were unsure of {counted(unsure, 'verdict')}. "
                "--memory-judge=rules+MODEL asks a model about just those."
            )


def _all_cached(run: RunReport) -> str | None:
    cached = [cost for cost in run.cost.values() if cost.cache_hits]
    if not cached or any(cost.calls for cost in cached):
        return None
    calls = counted(sum(cost.cache_hits for cost in cached), "call")
    return f"{run.system}: the cache answered {calls} to a model. --memory-no-cache sends them."


def _one_answer(run: RunReport, results: Sequence[Result]) -> str | None:
    own = [
        r
        for r in results
        if r.answered_itself and r.scored and r.key[:2] == (run.system, run.suite)
    ]
    if len({result.answer for result in own}) > 1 or len({result.gold for result in own}) < 2:
        return None
    said = one_line(own[0].answer or "", 80)
    return f'Warning: {run.system} gave every question one answer, "{said}". It may hide an error.'


def _giveaway(run: RunReport, results: Sequence[Result]) -> str | None:
    if not run.has_no_memory or run.mode != "answer":
        return None
    choices = [result for result in run.as_run(results).results if result.scored and result.chance]
    tally, chance = Tally.of(choices), mean_of([result.chance for result in choices])
    if not (chance and tally.interval and tally.interval[0] > chance):
        return None
    return (
        f"Warning: with no memory, {tally.accuracy:.1%} of choices are right, where chance gives "
        f"{chance:.1%}. The options give their answers away: see `memops lint`."
    )


def gate_title(gate: Gate) -> str:
    return f"{gate.system} on {gate.suite}: {gate.name} {gate.kind}"


def gate_line(gate: Gate) -> str:
    return one_line(f"{gate_title(gate)}: {gate_finding(gate)}", 2000)


def gate_finding(gate: Gate, names_shown: int = 10) -> str:
    if gate.value is None or gate.limit is None or gate.status == "not-run":
        return (gate.why_tripped or gate.why_not_run or "") + _flips_named(gate, names_shown)
    if gate.kind in ("min", "max"):
        bound = "floor" if gate.kind == "min" else "ceiling"
        return f"{figure(gate.name, gate.value)} against a {bound} of {gate.limit:g}"
    if gate.before is not None:
        before, now = (figure(gate.name, value) for value in (gate.before, gate.now))
        finding = f"{now} against {before} in the baseline, and may worsen by {gate.limit:g}"
        return f"{finding}; {gate.remark}" if gate.remark else finding
    finding = f"{-100 * gate.value + 0:+.1f} points"
    if gate.p_value is not None:
        finding += f", p={gate.p_value:.2g}"
    if gate.why_tripped:
        finding += f"; {gate.why_tripped}"
    elif gate.detectable is not None:
        finding += f"; smallest detectable drop {100 * gate.detectable:.1f}"
    elif gate.kind == "paired":
        finding += "; only a collapse could trip it"
    else:
        finding += "; the gains outweigh any loss"
    finding += _flips_named(gate, names_shown)
    if gate.uncertain:
        finding += f"; taken for noise, as the verdict was not certain: {len(gate.uncertain):,}"
    return f"{finding}; {gate.remark}" if gate.remark else finding


def _flips_named(gate: Gate, names_shown: int) -> str:
    if gate.name == OVERALL:  # the abilities have named them
        return ""
    flips = (("lost", gate.lost), ("gained", gate.gained))
    return "".join(f"; {way} {some_of(ids, names_shown)}" for way, ids in flips if ids)


def gates_in_brief(report: Report) -> str:
    statuses = Counter(gate.status.replace("-", " ") for gate in report.gates)
    gates = ", ".join(f"{counted(count, 'gate')} {status}" for status, count in statuses.items())
    return gates or ("gates were off" if report.policy.gates_off else "no gate applies")


def decision(report: Report) -> Iterator[str]:
    """Yield the run's status, and then whatever qualifies it."""
    yield f"{report.status.upper()}: {gates_in_brief(report)}."
    yield from report.problems
    for run in () if report.policy.shard else report.runs:
        if left_out := run.left_out():
            yield (
                f"{run.label} is partial: {counted(left_out, 'question')} did not run, "
                "so its figures are not the suite's."
            )
    if report.policy.sample:
        yield f"This is a sample of at most {counted(report.policy.sample, 'question')} a suite."
    if report.policy.shard:
        yield "This is shard {} of {}.".format(*report.policy.shard)
    yield from changes(report)
    if report.policy.update_baseline:
        yield from _baseline_update(report)
    if report.earlier_answers:
        files = some_of(report.earlier_answers)
        yield f"The answers of an earlier run are kept in the report folder, as {files}."


def changes(report: Report) -> Iterator[str]:
    """Yield how the questions differ from the baseline's, and each flip that an update accepts."""
    ungated = "" if report.policy.update_baseline else ", and not gated until it is updated"
    for each in report.changes:
        label = f"{each.system} on {each.suite}"
        for ids, what in (
            (each.new, f"new since the baseline{ungated}"),
            (each.changed, f"changed since the baseline{ungated}"),
            (each.deleted, "deleted since the baseline"),
            (each.rescored, f"scored by newer rules than the baseline's{ungated}"),
        ):
            if ids:
                yield f"{label}: {counted(len(ids), 'question')} {what}: {some_of(ids, _NAMED)}."
        for ids, way in ((each.lost, "lost"), (each.gained, "gained")):
            for start in range(0, len(ids), _NAMED):
                yield f"{label}: {way} {some_of(ids[start : start + _NAMED], _NAMED)}."
        for name, (before, now) in each.moved.items():
            yield f"{label}: {name} goes from {figure(name, before)} to {figure(name, now)}."


def _baseline_update(report: Report) -> Iterator[str]:
    done = "was updated" if report.baseline_updated else "was not updated"
    yield f"The baseline {report.policy.baseline} {done}."
    if report.baseline_updated and any(run.uses_llm and not run.repeats for run in report.runs):
        yield (
            "A model took part, and each question was asked once. Only a baseline written with "
            "--memory-repeats=3 lets the gate catch a small loss."
        )
    tripped = {gate.kind for gate in report.gates if gate.status == "tripped"}
    if "collapse" in tripped:
        yield "A score has collapsed. If that is meant, add --memory-accept-collapse."
    if "leak" in tripped:
        yield "The system gave one user the memories of another. Mend that first."
    if tripped - {"collapse", "leak"}:
        yield "A floor or ceiling tripped. Mend the system, or move that limit."


def explain(result: Result) -> list[tuple[str, str]]:
    """Return why an answer is wrong, as labelled lines."""
    lines = [("question", result.question), ("gold", result.gold)]
    if result.answer is not None:
        lines.append(("answer", result.answer))
    lines += [("evidence", text) for text in result.unchecked_evidence]
    matches = {each.text: each for each in result.evidence}
    for text in result.missed_evidence:
        lines.append(("missed evidence", text))
        if (match := matches.get(text)) and match.shortfall != "absent":
            lines.append((str(match.shortfall), match.memory or ""))
    lines += [("leaked", value) for value in result.leaked]
    lines.append(("reason", result.reason))
    if result.blame and result.diagnosis:
        stage = f"{result.blame} (approximate)" if result.diagnosis.approximate else result.blame
        lines += [("blame", stage), ("proof", result.diagnosis.proof or "")]
    return [(label, one_line(text, 600)) for label, text in lines]
