"""The page's address, keyboard and layout, and what it says of runs that went wrong.

The reports are made once, and share one browser.
"""

import math
import re
from functools import partial
from itertools import combinations

import pytest
from playwright.sync_api import expect

from browsing import HOSTILE, chromium, fits_a_phone, needs_chromium
from builders import mixed_rows, row
from locker_runs import lockers, write_suite
from pytest_memops import evaluate
from pytest_memops._gates.checks import leak
from pytest_memops._report.contents import read_report
from pytest_memops._report.html.page import render_html, render_trend_html
from pytest_memops._report.trend import trends_in

pytestmark = needs_chromium

BROKEN_NUMBERS = r"""() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
  while (texts.nextNode()) {
    for (const number of texts.currentNode.data.matchAll(/\b\d[\d.,\/e-]*(%| ms)?/g)) {
      const range = new Range();
      range.setStart(texts.currentNode, number.index);
      range.setEnd(texts.currentNode, number.index + number[0].length);
      const lines = new Set([...range.getClientRects()].map((box) => box.top));
      if (lines.size > 1) broken.push(number[0]);
    }
  }
  return broken;
}"""


def enlarged(report):
    """The report, with figures as long as those of a large suite."""
    for run in report.runs:
        for tally in (run.overall, *run.abilities.values()):
            tally.correct, tally.scored = 101 * tally.correct, 101 * tally.scored
            tally.context_tokens = 1_234_567
        run.sizes = {ability: 101 * size for ability, size in run.sizes.items()}
    report.gates[0].p_value = 1.2e-15
    return report


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")

    def store(name, page):
        (folder / name).mkdir()
        (folder / name / "report.html").write_text(page, encoding="utf-8")

    suite = write_suite(folder, mixed_rows(10))
    run = partial(evaluate, suite=suite, baseline=folder / "baseline.json", matcher="verbatim")
    run(lockers(), update_baseline=True, report=folder / "passed")
    run(lockers(lose="q1 q2 t1"), report=folder / "regressed")
    run(lockers(lose="q1 q2 t1", fail="q3 q4 q5 q6 q7 q8 q9"), report=folder / "errors")
    ungated = partial(evaluate, suite=suite, matcher="verbatim")
    ungated(lockers(), shard="1/2", report=folder / "partial")
    ungated(lockers(forget_at_times="q3"), repeats=4, report=folder / "unsteady")
    tuned = {"top_k": "1,2,3", "context": "1000,2000", "report": folder / "tuned"}
    ungated([lockers(), "bm25"], sample=4, **tuned)
    write_suite(folder, [row("n1"), row("q0", question="Well, locker q0?"), *mixed_rows(10)[1:-1]])
    run(lockers(), report=folder / "edited")
    run(lockers(lose="q2"), update_baseline=True, report=folder / "updated")
    report, results = read_report(folder / "regressed")
    store("large", render_html(enlarged(report), results))
    store("trend", render_trend_html(*trends_in([folder])))
    report, (first, *rest) = read_report(folder / "passed")
    results = [first.model_copy(update={"foreign": [HOSTILE]}), *rest]
    report.gates = [leak(report.runs[0].as_run(results))]
    store("leaky", render_html(report, results))
    return folder


@pytest.fixture(scope="module")
def browser(pages):
    with chromium() as browser:
        yield browser.new_context()


@pytest.fixture
def visit(pages, browser):
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))

    def visit(name, address=""):
        page.goto((pages / name / "report.html").as_uri() + address)
        return page

    yield visit
    page.close()
    assert not errors


def test_the_header_keeps_the_filters(visit):
    page = visit("regressed")
    page.get_by_label("Outcome").select_option("wrong")
    page.get_by_label("Search").fill("locker q")
    page.locator(".question summary").first.click()
    for section in ("Scores", "Decision", "Questions"):
        page.get_by_role("navigation").get_by_text(section).click()
        expect(page).to_have_url(re.compile(rf"#{section.lower()}\?text=locker\+q&outcome=wrong"))
        expect(page.locator(f"#{section.lower()}")).to_be_in_viewport()
        expect(page.locator(".question[open]")).to_have_count(1)
    page.go_back()
    page.reload()
    expect(page.get_by_role("status")).to_have_text("2 of 20 questions")
    expect(page.locator("h1")).to_be_in_viewport()


def test_the_keyboard_follows_a_question_as_it_opens_and_closes(visit):
    page = visit("regressed")
    expect(page.get_by_role("status")).to_have_text("20 questions")
    link = page.locator(".changes").get_by_text("What opens locker t1?")
    summary = page.locator(".question[open] summary")
    for _ in range(2):  # the second time, the address does not change
        link.press("Enter")
        expect(summary).to_be_focused()
        page.keyboard.press("Tab")
        page.get_by_label("Context").press("Escape")
        expect(page.locator(".question:not([open]) summary")).to_be_focused()
    page.keyboard.press("Enter")
    expect(summary).to_be_focused()
    page.go_back()
    expect(link).to_be_focused()
    expect(page.get_by_role("status")).to_have_text("20 questions")


@pytest.mark.parametrize(
    ("filters", "said", "shown"),
    [
        ("ability=temporl", "no question with “temporl” as its ability", "0 of 20 questions"),
        ("outcome=wrong", "no question with “wrong” as its outcome", "0 of 20 questions"),
        ("flip=lost&suite=suite", "“lost” as its change since the baseline", "0 of 20 questions"),
        ("id=q99", "no question with “q99” as its id", "0 of 20 questions"),
        (f"system={HOSTILE}", f"“{HOSTILE}” as its system", "0 of 20 questions"),
        ("colour=red", "no filter called “colour”", "20 questions"),
    ],
    ids=["misspelt", "no control", "flip", "id", "markup", "name"],
)
def test_an_address_that_names_what_the_report_lacks(visit, filters, said, shown):
    page = visit("passed", f"#questions?{filters}")
    expect(page.get_by_role("alert")).to_contain_text(said)
    expect(page.get_by_role("status")).to_have_text(shown)
    page.get_by_role("button", name="Clear").press("Enter")
    expect(page.get_by_role("status")).to_have_text("20 questions")
    expect(page.locator("#lacking")).to_be_hidden()
    expect(page.get_by_role("button", name="Clear")).to_be_focused()


def test_errors_hide_no_loss_and_are_all_counted(visit):
    page = visit("errors", "#questions?flip=lost")
    expect(page.get_by_role("status")).to_have_text("3 of 20 questions")
    expect(page.locator(".changes .lost")).to_have_text("3 lost")
    expect(page.locator(".caveat")).to_contain_text("no result for 7 questions")
    expect(page.locator(".decision")).to_contain_text("no result for 7 of 20 questions")
    expect(page.locator(".tile")).to_contain_text("No score")


def test_new_changed_and_deleted_questions(visit):
    page = visit("edited")
    expect(page.locator(".changes .status")).to_have_text(["1 new", "1 changed", "1 deleted"])
    expect(page.locator(".changes")).to_contain_text(re.compile(r"1 deleted\s+t9"))
    page.get_by_role("link", name="1 changed").click()
    expect(page.locator(".question summary")).to_contain_text("Well, locker q0?")


def test_what_an_update_accepted(visit):
    page = visit("updated")
    expect(page.locator("h2.minor")).to_contain_text("Accepted into the baseline")
    page.get_by_role("link", name="1 lost").click()
    expect(page.locator(".question summary")).to_contain_text("locker q2?")


def test_an_unsteady_question(visit):
    page = visit("unsteady")
    page.get_by_label("Repeats").select_option("unsteady")
    expect(page.locator(".question")).to_contain_text(re.compile("locker q3.*Right in 2 of 4"))


def test_from_a_leak_to_the_other_user_s_memory(visit):
    page = visit("leaky")
    page.get_by_role("link", name="the leaks").click()
    expect(page.get_by_label("Isolation")).to_have_value("leaked")
    expect(page.locator("dt:text('Of another user') + dd")).to_contain_text(HOSTILE)


def test_a_partial_run_has_no_headline(visit):
    page = visit("partial")
    expect(page.locator(".tile")).to_contain_text(re.compile(r"No score\s+A partial run: \d+ q"))
    assert not re.search(r"\d\.\d%", page.locator("main").inner_text())


def test_tuned_runs_make_a_line_for_each_system_and_hide_no_number(visit):
    page = visit("tuned")
    expect(page.locator(".matrix tbody tr")).to_have_count(12)
    plot = page.get_by_role("group", name="Evidence found against tokens")
    expect(plot.locator(".curve")).to_have_count(2)
    expect(plot.locator(".join")).to_have_count(10)
    assert fits_a_phone(page)
    places = plot.locator(".badge circle").evaluate_all(
        "all => all.map((each) => each.getBoundingClientRect()).map(({x, y}) => [x, y])"
    )
    assert min(math.dist(*pair) for pair in combinations(places, 2)) >= 12


@pytest.mark.parametrize("name", ["large", "errors", "tuned", "trend"])
def test_no_number_breaks_across_lines(visit, name):
    page = visit(name)
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    for width in (320, 340, 360, 390, 720):
        page.set_viewport_size({"width": width, "height": 700})
        assert page.evaluate(BROKEN_NUMBERS) == []
    assert fits_a_phone(page)
