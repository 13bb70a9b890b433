"""`memops trend`."""

import json
import re
import shutil
from functools import partial
from pathlib import Path

import pytest

from browsing import HOSTILE
from builders import mixed_rows
from locker_runs import lockers, write_suite
from pytest_memops import evaluate

RELEASED = Path(__file__).parent.parent / "released/version-0.1"


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """The content of `report.json`, for several kinds of run on 8 questions."""
    folder = tmp_path_factory.mktemp("reports")
    run = partial(evaluate, suite=write_suite(folder, mixed_rows(4)), matcher="verbatim")
    made = {
        "all": run(lockers()),
        "most": run(lockers(lose="t1 t2")),
        "errors": run(lockers(fail="t1")),
        "shard": run(lockers(), shard="1/2"),
        "k": run(lockers(), top_k=2),
        "sample": run(lockers(), sample=4),
        "answers": run(lockers(), reader="extractive"),
        "cases": run(lockers(), suite=write_suite(folder, mixed_rows(5))),
    }
    return {name: report.model_dump(mode="json") for name, report in made.items()}


@pytest.fixture
def store(reports, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def store(kind, day, path=None, **changes):
        path = tmp_path / (path or f"runs/{day}/report.json")
        path.parent.mkdir(parents=True, exist_ok=True)
        made = {"created_at": f"2026-03-{day:02}T09:00:00Z", "commit": f"{day:02}c0ffee" * 5}
        path.write_text(json.dumps(reports[kind] | made | changes))
        return path

    return store


def words(text):
    return " ".join(text.split())


def overall_chart():
    page = Path("reports/trend.html").read_text(encoding="utf-8")
    return re.search(r"(?s)<svg.*?</svg>", page)[0]


def test_reports_are_drawn_once_each_in_the_order_of_their_dates(store, memops):
    newest = store("most", 9, "a/report.json").parent
    store("all", 2, "kept/monday.json")
    store("all", 2, "kept/deep/copy/report.json")
    Path("kept/baseline.json").write_text('{"format": 1}')
    eastern = store("all", 5, "c.json", created_at="2026-03-09T17:00:00+09:00")
    status, printed = memops("trend", newest, "kept", eastern, newest)
    assert status == 0
    assert re.findall(r"#\d (\S+ \S+) (\w+) passed (\S+ \S+)", words(printed)) == [
        ("2026-03-02 09:00", "02c0ffee", "8/8 100.0%"),
        ("2026-03-09 08:00", "05c0ffee", "8/8 100.0%"),
        ("2026-03-09 09:00", "09c0ffee", "6/8 75.0%"),
    ]
    assert re.search(r"# extraction temporal .* #3 100.0% \(\d+-100\) 50.0% \(", words(printed))
    assert (overall_chart().count("<circle"), overall_chart().count('"join"')) == (3, 2)


def test_reports_with_no_date_come_first(store, memops):
    store("all", 1)
    store("all", 10, created_at=None, commit=None)
    store("most", 9, created_at=None, commit=None)
    shutil.copytree(RELEASED / "report", "released")
    status, printed = memops("trend", "runs", "released")
    assert status == 0
    assert re.findall(r"runs/\d+", printed) == ["runs/9", "runs/10", "runs/1"]
    assert re.search(r"#1 no date - passed \d/\d [\d.]+% \S+ released", words(printed))


@pytest.mark.parametrize(
    ("kind", "changes", "why"),
    [
        ("errors", {}, "#2 is invalid, so it has no score: 1 question had no result"),
        ("all", {"status": "invalid", "problems": ["A file was left out."]}, "A file was left"),
        ("shard", {}, r"#2 is partial, so it has no score: \d questions did not run"),
    ],
)
def test_an_invalid_or_partial_run_is_no_score(store, memops, kind, changes, why):
    store("most", 1), store(kind, 2, **changes), store("most", 3)
    _, printed = memops("trend", "runs")
    assert re.search(why, printed)
    assert not any(re.search(r"\d%", line) for line in printed.splitlines() if "#2" in line)
    assert (overall_chart().count("<circle"), overall_chart().count('"join"')) == (2, 0)


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("k", r"top-k was \d+, now 2"),
        ("sample", "the sample was all, now 4"),
        ("answers", "mode was evidence, now answer"),
        ("cases", "the suite's content changed"),
    ],
)
def test_other_conditions_break_the_line(store, memops, kind, change):
    store("all", 1), store(kind, 2), store(kind, 3)
    _, printed = memops("trend", "runs")
    assert re.search(rf"#2\* is not comparable with those before: .*{change}", printed)
    assert "#3*" not in printed
    assert (overall_chart().count('"change"'), overall_chart().count('"join"')) == (1, 1)


def test_a_report_s_text_stays_text(store, memops):
    store("all", 1, commit="<img x>\x1b")
    store("all", 2, status="invalid", problems=[f"{HOSTILE}\x1b[2J"])
    assert "\x1b" not in memops("trend", "runs")[1]
    assert not re.search("<img|<script", Path("reports/trend.html").read_text(encoding="utf-8"))


def test_only_an_earlier_trend_is_replaced(store, memops):
    report = store("all", 1)
    before = report.read_bytes()
    assert [memops("trend", "runs", "--out=mine.html")[0] for _ in range(2)] == [0, 0]
    status, printed = memops("trend", "runs", f"--out={report}")
    assert (status, report.read_bytes()) == (4, before)
    assert "is not a trend" in printed


def test_what_is_no_report_is_named(store, memops):
    Path("empty").mkdir()
    store("all", 1), store("all", 2).write_text("{")
    for path, said in (
        ("empty", "empty: holds no report.json"),
        ("nowhere", "nowhere: No such file"),
        ("runs", "runs/2/report.json: is not a report"),
    ):
        status, printed = memops("trend", path)
        assert (status, said in printed) == (4, True)
    assert not Path("reports").exists()
