"""`memops ui`, as its user meets it."""

import yaml
from playwright.sync_api import expect

from browsing import HOSTILE, fits_a_phone, needs_chromium
from builders import CASE, row, rows, turn
from ui_server import press, ui

pytestmark = needs_chromium


def test_write_a_case_save_it_run_it_and_open_its_report(project):
    with ui(project) as page:
        page.get_by_role("link", name="New case").click()
        press(page, "Paste a chat log…")
        page.get_by_label("Chat log", exact=True).fill(f"User: I live in Rome.\nAI: {HOSTILE}")
        press(page, "Add")
        expect(page.get_by_label("Text of turn 2")).to_have_value(HOSTILE)
        press(page, "Add a session")
        page.keyboard.type("Big news! We have moved to Oslo.")
        press(page, "Add a question")
        page.keyboard.type("Where do I live?")
        expect(page.locator("#at-questions-0-answer .alert")).to_have_text('Needs an "answer".')

        page.get_by_label("Answer").fill("Oslo")
        page.get_by_label("It asks for").select_option("update")
        page.get_by_label("Old values").fill("Rome")
        page.get_by_role("button", name="We have moved").click()
        page.get_by_label("Quote from evidence 1").fill("moved to Bergen")
        page.get_by_label("File").fill("cases/ana.memory.yaml")
        press(page, "Save")
        expect(page.locator("#at-questions-0-evidence .alert")).to_contain_text("does not say")
        assert not (project.path / "cases").exists()
        page.get_by_label("Quote from evidence 1").fill("moved to Oslo")
        assert fits_a_phone(page)

        press(page, "Save and run…")
        page.get_by_label("System").fill("notebook")
        press(page, "Run")
        page.get_by_role("link", name="Open the report").click()
        expect(page.locator(".tile")).to_contain_text("100.0% evidence found")
        expect(page.locator("mark.found")).to_have_text("moved to Oslo")
        page.get_by_label("Search").fill("live")
        page.reload()
        expect(page.locator(".context")).to_contain_text(HOSTILE)

    assert yaml.safe_load((project.path / "cases/ana.memory.yaml").read_bytes()) == {
        "format": 1,
        "sessions": [
            {"turns": [{"user": "I live in Rome."}, {"assistant": HOSTILE}]},
            {"turns": [{"user": "Big news! We have moved to Oslo.", "id": "t1"}]},
        ],
        "questions": [
            {
                "id": "q1",
                "ability": "update",
                "question": "Where do I live?",
                "answer": "Oslo",
                "stale": ["Rome"],
                "evidence": [{"turn": "t1", "quote": "moved to Oslo"}],
            }
        ],
    }


def test_edit_a_file_that_was_written_by_hand(project):
    unedited = "    rubric: FACT\n    facets: {topic: no}\n"
    text = CASE.replace("  - id: earlier\n", f"  # Why\n  - id: earlier\n{unedited}")
    file = project.write("ana.memory.yaml", text)
    with ui(project) as page:
        page.get_by_role("link", name="Edit ana").click()
        press(page, "Remove turn 2 of session 1")
        page.get_by_role("button", name="Which café").click()
        page.get_by_label("Answer").fill("Álvaro")
        page.keyboard.press("Control+s")
        expect(page.get_by_role("status")).to_have_text("saved")
        text = text.replace("      - assistant: That is a fine part of town.\n", "")
        assert file.read_text(encoding="utf-8") == text.replace("r: Álvaro 🙂", "r: Álvaro")

        project.write("ana.memory.yaml", CASE)
        page.get_by_label("Answer").fill("The Álvaro")
        press(page, "Save")
        expect(page.get_by_role("alert")).to_contain_text("was changed since you opened it")
        page.get_by_label("File").fill("mine.memory.yaml")
        press(page, "Save")
        expect(page.get_by_role("status")).to_have_text("saved")
    assert file.read_text(encoding="utf-8") == CASE
    assert "# Why" in (project.path / "mine.memory.yaml").read_text(encoding="utf-8")


def test_the_id_of_a_removed_turn_goes_to_no_other(project):
    text = CASE.replace("id: rome", "id: t1").replace("[rome]", "[t1]")
    file = project.write("ana.memory.yaml", text)
    with ui(project) as page:
        page.get_by_role("link", name="Edit ana").click()
        press(page, "Remove turn 1 of session 1")
        press(page, "Add a question")
        page.get_by_text("That is a fine part of town.").click()
        press(page, "Remove the question")
        press(page, "Save")
        expect(page.get_by_text('"t1" is not a turn id').first).to_be_visible()
    assert file.read_text(encoding="utf-8") == text


def test_the_token_leaves_the_address_and_a_browser_without_it_is_told_what_to_open(project):
    with ui(project) as page:
        expect(page.get_by_role("link", name="New case")).to_be_visible()
        assert "token" not in page.url
        page.context.clear_cookies()
        page.reload()
        expect(page.locator("main")).to_contain_text("address that memops ui printed")
        assert fits_a_phone(page)


def test_inspect_a_dataset(project):
    sessions = {"2023/01/01": [turn("Dull.")], "2023/01/02": [turn(HOSTILE, True)]}
    project.suite(
        [*rows(2), row("odd", sessions=sessions, question=HOSTILE, question_date="2022/01/01")]
    )
    with ui(project) as page:
        page.get_by_role("link", name="suite.json").click()
        expect(page.locator("mark")).to_have_text("Locker q0 opens with wq0w.")
        page.get_by_label("History").select_option("1")
        expect(page.locator("mark")).to_contain_text("Locker q1")
        expect(page.locator(".finding").first).to_contain_text("evidence after its question")
        press(page, "odd")
        expect(page.locator(".asked summary")).to_contain_text(HOSTILE)
        press(page, "session 2, turn 1")
        expect(page.locator(".turn:focus p")).to_have_text(HOSTILE)
        page.reload()
        page.get_by_text("Session 1", exact=True).click()
        expect(page.locator(".turn p")).to_have_text(["Dull.", HOSTILE])
        assert fits_a_phone(page)


def test_compare_two_reports(project, monkeypatch):
    run = "--memory-system=notebook", project.suite(rows(4))
    project.run(*run, "--memory-report=reports/monday")
    monkeypatch.setenv("LOSE", "q2")
    project.run(*run, "--memory-report=reports/friday")
    with ui(project) as page:
        page.get_by_role("link", name="Reports").click()
        page.get_by_label("Compare reports/friday").check()
        page.get_by_label("Compare reports/monday").check()
        assert fits_a_phone(page)
        press(page, "Compare")
        expect(page.locator("tr").last.locator("td")).to_contain_text(["100.0%", "75.0%"])
        assert fits_a_phone(page)
        page.get_by_role("link", name="What opens locker q2?").click()
        expect(page.locator(".evidence")).to_contain_text("missed")
