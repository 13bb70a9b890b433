"""What we promise to keep, as docs/reference.md lists it.

A failure means a break for users, or an addition that still has to be documented and listed here.
"""

import argparse
import inspect
import pkgutil
import re
import tomllib
from dataclasses import MISSING, fields

import pytest

import pytest_memops
from builders import CASE
from manual_pages import PAGES, code_in, rows, section, text_of
from pytest_memops import _cli
from pytest_memops._core.model import Ability, Rubric
from pytest_memops._core.settings import OPTIONS
from pytest_memops._datasets.casefile.schema import KEYS
from pytest_memops._datasets.named import NAMES
from pytest_memops._metrics.table import METRICS
from pytest_memops._plugin.fixtures import Memory, MemoryJudge
from pytest_memops._scoring import ranking
from pytest_memops._scoring.judge_prompts import Judgement
from pytest_memops._tools.conformance.checks import CHECKS
from pytest_memops._tools.serve.server import ROUTE_NAMES

REFERENCE = "docs/reference.md"
MANUAL = "\n".join(map(text_of, PAGES))
PROJECT = tomllib.loads(text_of("pyproject.toml"))["project"]

TYPES = {
    "LLMConfig": "base_url api_key model embedding_model=None",
    "Message": "text conversation at=None speaker='user'",
    "Query": "text at=None k=20 budget=4000",
    "Recall": "text sources=() at=None score=None",
    "Reply": "text recalls=None",
    "Scope": "id path options={} llm=None",
    "Session": "id at turns",
    "Turn": "id role speaker content",
}
OTHER_NAMES = (
    "InputError Judge Judgement Matcher Memory MemoryJudge MemorySystem Report Verdict "
    "evaluate evaluate_async load_report"
)
CALLS = [
    "memory.tell(*turns, at=None)",
    "memory.search(question, *, at=None)",
    "memory.ask(question, *, at=None)",
    "memory.chat(text, *, conversation='main', at=None)",
    "memory.dump()",
    "memory.restart()",
    "memory.erase()",
    "memory.user(name)",
    "memory.system",
    "memory_judge(answer, *, question, gold, rubric='fact')",
]
OPTIONS_BY_KIND = {
    "many": "system suite errata judge-prompt option min max max-drop price",
    "one": "reader llm judge votes answers top-k context window concurrency timeout report "
    "baseline matcher delays max-sessions sample shard repeats max-tokens max-cost",
    "flag": "update-baseline accept-collapse no-gates strict check diagnose no-cache dry-run "
    "keep-store no-relay",
}
_JUDGING = "--concurrency --votes --judge-prompt --no-cache"
_STRETCHING = "--out --sessions --tokens --filler --seed --sample"
_LOGS = "--out --sample --user-from --no-redact --keep-tools"
_SPENDING = "--model --concurrency --max-tokens --max-cost --price"
_GATES = "--min --max --max-drop --baseline --update-baseline --accept-collapse --no-gates"
COMMANDS = {
    "lint SUITE": "--all",
    "convert SOURCE": f"{_LOGS} --to --questions",
    "draft LOGS": f"{_LOGS} --offline {_SPENDING}",
    "schema": "",
    "ui [PATH]": "--port",
    "generate": f"--out --questions --offline --stage --filler --seed --topics {_SPENDING}",
    "compile SUITE": _STRETCHING,
    "sweep SUITE": f"{_STRETCHING} --memory-report",
    "shrink QUESTION_ID": "--out --max-calls",
    "compare A B": "",
    "trend REPORT...": "--out",
    "merge DIR...": f"--report {_GATES}",
    "serve NAME": "--host --port",
    "score MODEL HYPOTHESES REFERENCE": f"--partial {_JUDGING}",
    "metrics [MODEL] LOG REFERENCE": "--partial",
    "audit-judge JUDGE [FILE]": f"--max-false-accepts --max-false-rejects {_JUDGING}",
    "download [DIR]": "--multilingual",
}
ALIASES = {"merge": _GATES.replace("--", "--memory-")}
BUILT_IN = (
    "rag bm25 hybrid facts memscenes mem0 memos memos-cloud memoryos everos "
    "long-context no-context oracle"
)
ABILITIES = "extraction multi-session update temporal abstention forgetting reflection"
ROUTES = "hello open add search close settle dump answer describe renew chat restart erase"
METRIC_NAMES = """
    context_tokens task_averaged without_abstention needs_memory undisputed f1 beam_score
    beam_score_no_halves rubric_score order_score unsure lucky operation_f1 provenance_support
    leakage_rate stale_value_rate over_forgetting_rate hallucination_rate omission_rate
    reflection_precision reflection_recall trajectory_order trajectory_provenance intermediate_state
    final_state longitudinal_gap memory_recall weighted_memory_recall false_memory_resistance
    memory_accuracy target_precision extraction_f1 update_accuracy update_hallucination_rate
    update_omission_rate formation management retrieval application stale_held forgotten_held
    store_ratio store_growth duplicates stored_tokens history_tokens write_seconds write_tokens
"""
CHECK_NAMES = """
    found isolated starts-empty similar-ids many-users same-facts busy-neighbour assistant-turns
    tool-turns speakers relatives negation certainty values odd-text non-english empty-turns
    turn-order long-turn huge-turn long-session capacity near-duplicates dump dates relative-dates
    time-zones any-date undated updates forgetting restart erase top-k ranking odd-queries fresh
    read-only no-repeats sources invention outdated
"""


def first_column(page, heading):
    return [name for row in rows(section(page, heading)) for name in code_in(row[0])]


def test_the_package_offers_these_names_and_no_other():
    names = sorted([*TYPES, *OTHER_NAMES.split()])
    assert pytest_memops.__all__ == names
    assert all(getattr(pytest_memops, name).__name__ == name for name in names)
    assert sorted(first_column(REFERENCE, "Python")) == names


def test_every_module_is_private():
    modules = [module.name for module in pkgutil.iter_modules(pytest_memops.__path__)]
    assert "_plugin" in modules
    assert [name for name in modules if not name.startswith("_")] == []


@pytest.mark.parametrize("name", TYPES)
def test_the_fields_and_defaults_of_a_type(name):
    def spelt(field):
        default = field.default if field.default_factory is MISSING else field.default_factory()
        return field.name if default is MISSING else f"{field.name}={default!r}"

    declared = fields(getattr(pytest_memops, name))
    assert [spelt(field) for field in declared if not field.kw_only] == TYPES[name].split()
    (cell,) = [row[1] for row in rows(section(REFERENCE, "Python")) if row[0] == f"`{name}`"]
    assert set(code_in(re.sub(r"\(.*?\)|\[.*?\]", "", cell))) == {field.name for field in declared}


def test_the_fixtures(project):
    listing = project.run("--fixtures").stdout.str()
    ours = re.findall(r"^(\w+).* -- .*pytest_memops[/\\]", listing, re.MULTILINE)
    assert ours == ["memory", "memory_judge"]


def test_what_the_fixtures_can_be_asked():
    def spelt(name, method):
        if isinstance(method, property):
            return name
        _, *parameters = inspect.signature(method).parameters.values()
        bare = [each.replace(annotation=each.empty) for each in parameters]
        return f"{name}{inspect.Signature(bare)}"

    methods = {f"memory.{name}": each for name, each in vars(Memory).items() if name[0] != "_"}
    methods["memory_judge"] = MemoryJudge.__call__
    methods["memory_judge_async"] = MemoryJudge.judge_async
    twins = {call.replace("(", "_async(", 1) for call in CALLS if "memory.user" not in call}
    assert {spelt(*each) for each in methods.items()} == {*CALLS, *twins}
    assert first_column(REFERENCE, "Fixtures") == CALLS
    assert [field.name for field in fields(Judgement)] == ["correct", "reason", "unsure"]


def test_the_options():
    promised = {name: kind for kind, names in OPTIONS_BY_KIND.items() for name in names.split()}
    kinds = {(False, False): "one", (True, False): "many", (False, True): "flag"}
    assert {name: kinds[o.is_repeatable, o.is_flag] for name, o in OPTIONS.items()} == promised


def test_the_documented_defaults_are_those_of_a_run(project):
    project.system("""
        from pytest_memops._plugin.config import run_config

        def pytest_collection_finish(session):
            s = run_config(session.config).settings
            log(f"{s.votes} {s.top_k} {s.budget} {s.window} {s.timeout:g} {s.concurrency}")
    """)
    project.write("ana.memory.yaml", CASE)
    project.run("--memory-system=rag", "--collect-only")
    documented = re.findall(r"Default: (\d+)\.", section(REFERENCE, "Options"))
    assert [" ".join(documented)] == project.events() == ["1 20 4000 120000 600 16"]


def test_the_commands_and_their_flags():
    declared = {}
    for name in _cli._COMMANDS:
        parser = argparse.ArgumentParser(add_help=False)
        _cli.declare_command(name, parser)
        shapes = {None: "{}", "?": "[{}]", "+": "{}..."}
        usage = [shapes[a.nargs].format(a.metavar) for a in parser._actions if not a.option_strings]
        flags = {flag for action in parser._actions for flag in action.option_strings}
        aliases = set(ALIASES.get(name, "").split())
        assert aliases <= flags
        declared[" ".join([name, *usage])] = flags - aliases
    assert declared == {usage: set(flags.split()) for usage, flags in COMMANDS.items()}


def test_the_manual_names_no_option_or_command_that_does_not_exist():
    assert set(re.findall(r"--memory-([a-z-]+)", MANUAL)) == set(OPTIONS)
    assert set(re.findall(r"(?:`|\$ )memops ([a-z][a-z-]+)", MANUAL)) <= _cli._COMMANDS.keys()


def test_the_entry_points_and_extras():
    assert [*PROJECT["scripts"]] == ["memops"]
    assert set(PROJECT["entry-points"]["pytest_memops.systems"]) == set(BUILT_IN.split())
    assert set(BUILT_IN.split()) <= set(code_in(MANUAL.replace("```", "")))
    extras = PROJECT["optional-dependencies"].keys() - {"dev"}
    assert sorted(extras) == ["embeddings", "mem0", "ui"]
    assert extras <= set(code_in(section(REFERENCE, "Extras")))


def test_the_routes_of_the_protocol():
    documented = first_column("docs/http.md", "Protocol, version 1")
    assert set(ROUTE_NAMES) == set(documented) == set(ROUTES.split())


def test_the_abilities_named_suites_and_rubrics():
    assert [*Ability] == first_column(REFERENCE, "Terms") == ABILITIES.split()
    public = first_column("docs/datasets.md", "Run a public benchmark")
    assert ["starter", "time-bounded", *public] == NAMES
    assert {*first_column(REFERENCE, "Judging"), "choice"} == set(Rubric)


def test_the_metrics():
    documented = first_column(REFERENCE, "Metrics")
    assert set(METRICS) - set(ranking.NAMES) == set(documented) == set(METRIC_NAMES.split())


def test_the_checks():
    assert set(CHECKS) == set(CHECK_NAMES.split())


def test_every_key_of_a_case_file_is_documented():
    assert set(KEYS) - set(code_in(section(REFERENCE, "Case files"))) == set()


def test_a_report_has_the_documented_files_and_keys(project):
    project.write("ana.memory.yaml", CASE)
    options = "--memory-system=rag", "--memory-reader=extractive", "--memory-baseline=b.json"
    project.run(*options, "--memory-update-baseline")
    project.run(*options)
    cells = dict(rows(section(REFERENCE, "Reports")))
    files = {name for cell in cells for name in code_in(cell)}
    written = {path.name for path in (project.path / "reports/latest").iterdir()}
    assert written == files - {"contexts.jsonl"}

    report = project.report()
    objects = {
        "report": report,
        "run": report["runs"][0],
        "tally": project.overall(),
        "gate": report["gates"][0],
        "change": report["changes"][0],
        "verdict": project.verdicts()[0],
    }
    for name, found in objects.items():
        assert set(code_in(re.sub(r"\(.*?\)", "", cells[name]))) - found.keys() == set(), name
