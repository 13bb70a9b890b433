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
from pytest_memops._core.model import Ability
from pytest_memops._core.settings import OPTIONS
from pytest_memops._datasets.casefile.schema import KEYS
from pytest_memops._datasets.named import NAMES
from pytest_memops._metrics.table import METRICS
from pytest_memops._plugin.fixtures import Memory, MemoryJudge
from pytest_memops._scoring import ranking
from pytest_memops._scoring.judge_prompts import Judgement
from pytest_memops._tools.serve.server import ROUTE_NAMES

REFERENCE, SYSTEMS = "docs/reference.md", "docs/systems.md"
MANUAL = "\n".join(map(text_of, PAGES))
PROJECT = tomllib.loads(text_of("pyproject.toml"))["project"]

TYPES = {
    "LLMConfig": "base_url api_key model embedding_model=None",
    "Query": "text at=None k=20 budget=4000",
    "Recall": "text sources=() at=None score=None",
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
    "memory.dump()",
    "memory_judge(answer, *, question, gold, rubric='fact')",
]
OPTIONS_BY_KIND = {
    "many": "system suite errata judge-prompt option min max max-drop price",
    "one": "reader llm judge votes answers top-k context window concurrency timeout report "
    "baseline matcher delays max-sessions sample shard max-tokens max-cost",
    "flag": "update-baseline accept-collapse no-gates strict check diagnose no-cache dry-run",
}
_JUDGING = "--concurrency --votes --judge-prompt --no-cache"
_STRETCHING = "--out --sessions --tokens --filler --seed --sample"
_GATES = "--min --max --max-drop --baseline --update-baseline --accept-collapse --no-gates"
COMMANDS = {
    "lint SUITE": "--all",
    "convert SOURCE": "--out --to --sample",
    "schema": "",
    "ui [PATH]": "--port",
    "generate": "--out --questions --offline --stage --filler --seed --topics --model "
    "--concurrency --max-tokens --max-cost --price",
    "compile SUITE": _STRETCHING,
    "sweep SUITE": f"{_STRETCHING} --memory-report",
    "shrink QUESTION_ID": "--out --max-calls",
    "compare A B": "",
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
ROUTES = "hello open add search close settle dump answer describe renew"


def first_column(page, heading):
    return [name for row in rows(section(page, heading)) for name in code_in(row[0])]


def test_the_package_offers_these_names_and_no_other():
    names = sorted([*TYPES, *OTHER_NAMES.split()])
    assert pytest_memops.__all__ == names
    assert all(getattr(pytest_memops, name).__name__ == name for name in names)
    assert first_column(REFERENCE, "What is public")[1 : len(names) + 1] == names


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
    (cell,) = [row[1] for row in rows(section(SYSTEMS, "Methods")) if row[0] == f"`{name}`"]
    assert set(code_in(re.sub(r"\(.*?\)|\[.*?\]", "", cell))) == {field.name for field in declared}


def test_the_fixtures(project):
    listing = project.run("--fixtures").stdout.str()
    ours = re.findall(r"^(\w+).* -- .*pytest_memops[/\\]", listing, re.MULTILINE)
    assert ours == ["memory", "memory_judge"]


def test_what_the_fixtures_can_be_asked():
    def spelt(name, method):
        _, *parameters = inspect.signature(method).parameters.values()
        bare = [each.replace(annotation=each.empty) for each in parameters]
        return f"{name}{inspect.Signature(bare)}"

    methods = {f"memory.{name}": each for name, each in vars(Memory).items() if name[0] != "_"}
    methods["memory_judge"] = MemoryJudge.__call__
    assert {spelt(*each) for each in methods.items()} == set(CALLS)
    assert first_column(SYSTEMS, "Your own tests") == CALLS
    assert [field.name for field in fields(Judgement)] == ["correct", "reason", "unsure"]


def test_the_options():
    promised = {name: kind for kind, names in OPTIONS_BY_KIND.items() for name in names.split()}
    kinds = {(False, False): "one", (True, False): "many", (False, True): "flag"}
    assert {name: kinds[o.is_repeatable, o.is_flag] for name, o in OPTIONS.items()} == promised
    documented = {
        re.match(r"`--memory-([a-z-]+)", cell)[1]: (
            "many" if "(repeatable)" in cell else "one" if "=" in cell else "flag"
        )
        for cell, _ in rows(section(REFERENCE, "Options"))
    }
    assert documented == promised


def test_the_documented_defaults_are_those_of_a_run(project):
    project.system("""
        from pytest_memops._plugin.config import run_config

        def pytest_collection_finish(session):
            s = run_config(session.config).settings
            log(f"{s.votes} {s.top_k} {s.budget} {s.window} {s.concurrency} {s.timeout:g}")
    """)
    project.write("ana.memory.yaml", CASE)
    project.run("--memory-system=rag", "--collect-only")
    documented = re.findall(r"Default: (\d+)\.", section(REFERENCE, "Options"))
    assert [" ".join(documented)] == project.events() == ["1 20 4000 120000 16 600"]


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
    table = rows(section(REFERENCE, "Commands"))
    documented = {usage.strip("`"): set(code_in(flags)) for usage, flags, _ in table}
    assert declared == documented == {usage: set(f.split()) for usage, f in COMMANDS.items()}


def test_the_manual_names_no_option_or_command_that_does_not_exist():
    assert set(re.findall(r"--memory-([a-z-]+)", MANUAL)) == set(OPTIONS)
    assert set(re.findall(r"(?:`|\$ )memops ([a-z][a-z-]+)", MANUAL)) <= _cli._COMMANDS.keys()


def test_the_entry_points_and_extras():
    assert [*PROJECT["scripts"]] == ["memops"]
    assert set(PROJECT["entry-points"]["pytest_memops.systems"]) == set(BUILT_IN.split())
    assert set(BUILT_IN.split()) <= set(code_in(MANUAL.replace("```", "")))
    extras = PROJECT["optional-dependencies"].keys() - {"dev"}
    assert sorted(extras) == first_column(REFERENCE, "Extras") == ["embeddings", "mem0", "ui"]


def test_the_routes_of_the_protocol():
    assert set(ROUTE_NAMES) == set(ROUTES.split())
    assert first_column("docs/http.md", "Protocol, version 1") == ROUTES.split()


def test_the_abilities_and_named_suites():
    assert [*Ability] == first_column("docs/terms.md", "Abilities") == ABILITIES.split()
    assert first_column("docs/datasets.md", "By name") == NAMES


def test_every_metric_is_documented():
    pages = ("docs/scoring.md", "docs/lifecycle.md", "docs/diagnosis.md")
    documented = set(re.findall(r"`(\w+)`", "".join(map(text_of, pages))))
    assert set(METRICS) - set(ranking.NAMES) - documented == set()


def test_every_key_of_a_case_file_is_documented():
    tables = (
        section("docs/cases.md", "Keys"),
        section("docs/lifecycle.md", "In your own cases"),
        section("docs/generating.md", "The `filler` key"),
    )
    assert set(KEYS) - set(code_in("".join(tables))) == set()


def test_a_report_has_the_documented_files_and_keys(project):
    project.write("ana.memory.yaml", CASE)
    project.run("--memory-system=rag", "--memory-reader=extractive", "--memory-min=overall=0")
    cells = dict(rows(section(REFERENCE, "Report files")))
    files = {name for cell in cells for name in code_in(cell) if "." in name}
    written = {path.name for path in (project.path / "reports/latest").iterdir()}
    assert written == files - {"contexts.jsonl"}

    report = project.report()
    objects = {
        "`report.json`": report,
        "run": report["runs"][0],
        "tally": project.overall(),
        "gate": report["gates"][0],
        "verdict": project.verdicts()[0],
    }
    by_name = {cell.split()[0]: keys for cell, keys in cells.items()}
    for name, found in objects.items():
        without_asides = re.sub(r"\(.*?\)|the report's `status`|`--.*?`", "", by_name[name])
        assert set(code_in(without_asides)) - found.keys() == set(), name
