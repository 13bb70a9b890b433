"""report.html, opened from its file."""

import json

from playwright.sync_api import expect

from browsing import HOSTILE, fits_a_phone, needs_chromium, opened
from builders import CASE, mixed_rows, row, turn
from pytest_memops import evaluate

pytestmark = needs_chromium
NOTEBOOK, BASELINE = "--memory-system=notebook", "--memory-baseline=baseline.json"


def report_of(project):
    return opened((project.path / "reports/latest/report.html").as_uri())


def test_from_a_tripped_gate_to_its_cause(project, monkeypatch):
    suite = project.suite(mixed_rows(30))
    monkeypatch.setenv("LOSE", "q1 q2")
    project.run(NOTEBOOK, suite, BASELINE, "--memory-update-baseline")
    monkeypatch.setenv("LOSE", "q1 t7")
    project.run(NOTEBOOK, suite, BASELINE)
    with report_of(project) as page:
        expect(page.locator("h1")).to_contain_text("REGRESSED: 2 gates held, 1 gate tripped")
        questions = page.locator(".question")
        expect(questions).to_have_count(50)
        page.get_by_role("button", name="Show more").press("Enter")
        expect(questions).to_have_count(60)

        page.locator(".changes").get_by_text("What opens locker t7?").click()
        expect(page.locator(".evidence")).to_have_text("missedLocker t7 opens with wt7w.")
        expect(page.locator(".context")).to_contain_text("The weather was dull")
        expect(page.locator(".command")).to_contain_text("suite::notebook[temporal-t7]")

        page.get_by_role("button", name="Clear").click()
        expect(page.get_by_role("status")).to_have_text("60 questions")
        page.get_by_label("Outcome").select_option("wrong")
        expect(questions).to_have_count(2)
        page.get_by_label("Ability").select_option("extraction")
        page.reload()
        expect(questions).to_contain_text(["locker q1?"])
        expect(page.get_by_role("status")).to_have_text("1 of 60 questions")

        page.locator(".changes").get_by_text("1 gained").click()
        expect(questions).to_contain_text(["locker q2?"])
        assert fits_a_phone(page)


def test_evidence_and_leaks_are_marked_however_they_are_styled(project):
    project.system("""
        class Mine(Notebook):
            def search(self, query):
                return [note.text.upper().replace(" TO ", " -- TO ") for note in self.notes]
    """)
    project.write("ana.memory.yaml", CASE.replace("stale: [Rome]", "forgotten: [café álvaro]"))
    project.run("--memory-system=mine")
    with report_of(project) as page:
        page.locator(".question summary").first.press("Enter")
        expect(page.locator("mark.found")).to_have_text("WE HAVE MOVED -- TO OSLO")
        expect(page.locator("mark.leaked")).to_have_text("CAFÉ ÁLVARO")
        expect(page.locator(".evidence li")).to_contain_text(["(memory 3)", "(memory 1)"])


def test_markup_in_a_turn_is_text(project, monkeypatch):
    record = row("<i>", sessions={"2023/01/01": [turn(HOSTILE, True)]}, question=HOSTILE)
    suite = project.suite([record], "<u>.json")
    monkeypatch.setenv("LOSE", "7*7")
    project.run(NOTEBOOK, suite, BASELINE, "--memory-update-baseline", "--memory-accept-collapse")
    monkeypatch.delenv("LOSE")
    project.run(NOTEBOOK, suite, BASELINE, "--memory-min=overall=1")
    with report_of(project) as page:
        for place in (".changes", ".question summary", ".evidence", ".context"):
            expect(page.locator(place)).to_contain_text(HOSTILE)
        expect(page.locator("main :is(img, script, u)")).to_have_count(0)


def test_locomo_down_to_one_flipped_question(project, data):
    run = "--memory-system=rag", f"--memory-suite={data / 'locomo/locomo10.json'}", BASELINE
    files = {"baseline": "baseline.json", "report": "reports/latest"}
    evaluate("rag", suite=data / "locomo/locomo10.json", update_baseline=True, **files)
    wrong = [verdict for verdict in project.verdicts() if verdict["outcome"] == "wrong"]
    baseline = json.loads((project.path / "baseline.json").read_bytes())
    for each in wrong[:20]:
        baseline["runs"][0]["questions"][each["question_id"]]["outcome"] = "correct"
    project.write("baseline.json", baseline)
    assert project.run(*run).ret == 1
    assert (project.path / "reports/latest/report.html").stat().st_size < 10_000_000
    with report_of(project) as page:
        expect(page.get_by_role("status")).to_have_text("1,986 questions")
        page.get_by_label("Since baseline").select_option("lost")
        expect(page.get_by_role("status")).to_have_text("20 of 1,986 questions")
        page.get_by_label("Search").fill(wrong[7]["question"].upper())
        expect(page.get_by_role("status")).to_have_text("1 of 1,986 questions")
        expect(page.locator(".evidence")).to_contain_text(wrong[7]["missed_evidence"][0])
        expect(page.locator(".context li").first).to_be_visible()


def test_an_agents_answer_is_shown_with_what_it_rests_on(project):
    class Agent:
        def __init__(self, scope):
            pass

        def chat(self, message):
            return "Paris."

    project.write("ana.memory.yaml", CASE)
    evaluate(Agent, report="reports/latest")
    with report_of(project) as page:
        question = page.locator(".question", has_text="Where do I live?")
        question.locator("summary").click()
        expect(question).to_contain_text("Rests onWe have moved to Oslo.")
