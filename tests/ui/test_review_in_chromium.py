"""Reviewing drafted questions from the keyboard."""

from playwright.sync_api import expect

from browsing import HOSTILE, fits_a_phone, needs_chromium
from builders import CASE
from ui_server import button, ui

pytestmark = needs_chromium
MARK = "    draft: true\n"
DRAFTED = CASE.replace("    ability:", f"{MARK}    ability:")


def expect_reviewed(page, counts):
    """Waits for the saves too, during which the line says so."""
    line = "{} of {} reviewed: {} accepted, {} edited, {} dropped".format(*counts)
    expect(page.get_by_role("status")).to_have_text(line)


def test_accept_edit_drop_and_undo_across_files(project):
    ana = "\ufeff# Mine\n" + DRAFTED.replace("\n", "\r\n").rstrip()
    bo = DRAFTED.replace("That is a fine part of town.", f'"{HOSTILE}"')
    files = project.write("cases/ana.memory.yaml", ana), project.write("cases/x/bo.memory.yaml", bo)
    project.write("cases/cy.memory.yaml", CASE)

    def stored():
        return [file.read_bytes().decode() for file in files]

    with ui(project) as page:
        page.get_by_role("link", name="Review drafts").click()
        expect(page.locator("mark.found")).to_have_text("We have moved to Oslo.")
        expect(page.locator("mark.skipped")).to_have_text("Rome")
        page.keyboard.press("Control+d")
        page.keyboard.press("a")
        expect(page.locator("h2")).to_have_text("Which café is near me?")
        page.keyboard.press("d")
        expect(page.get_by_role("link", name="bo.memory.yaml: city")).to_be_visible()

        page.keyboard.press("e")
        page.get_by_label("Question").fill("")
        page.keyboard.type("due a dead end?")
        page.get_by_label("Quote from evidence 1").fill("Bergen")
        page.keyboard.press("Control+Enter")
        expect(page.locator("#at-questions-0-evidence .alert")).to_contain_text("does not say")
        page.get_by_label("Quote from evidence 1").fill("")
        assert fits_a_phone(page)
        page.keyboard.press("Control+Enter")
        expect(page.locator("h2")).to_have_text("Which café is near me?")
        expect(page.get_by_label("Evidence", exact=True)).to_contain_text(HOSTILE)
        page.keyboard.press("e")
        page.get_by_label("Answer").fill("Not this")
        page.keyboard.press("Escape")
        button(page, "Accept").dblclick()
        expect_reviewed(page, (4, 4, 2, 1, 1))
        expect(page.get_by_text("Every draft is reviewed.")).to_be_visible()
        edited = bo.replace(MARK, "").replace("Where do I live?", "due a dead end?")
        assert stored() == [
            ana.replace("    draft: true\r\n", "").partition("\r\n  - id: earlier")[0],
            edited.replace("evidence: oslo", "evidence:\n      - oslo"),
        ]

        page.keyboard.type("uuuuu")
        expect_reviewed(page, (0, 4, 0, 0, 0))
        assert stored() == [ana, bo]


def test_a_decision_that_cannot_be_saved_is_taken_back(project):
    file = project.write("ana.memory.yaml", DRAFTED)
    project.write("bo.memory.yaml", "draft: [")
    with ui(project, "view=review") as page:
        expect(page.get_by_role("alert")).to_contain_text("Left out: bo.memory.yaml")
        page.keyboard.press("ArrowRight")
        expect(page.locator("h2")).to_have_text("Which café is near me?")
        project.write("ana.memory.yaml", f"{DRAFTED}# meanwhile\n")
        page.keyboard.press("d")
        expect(page.get_by_role("alert").last).to_contain_text("was changed since")
        expect(page.locator("h2")).to_have_text("Which café is near me?")
        expect_reviewed(page, (0, 2, 0, 0, 0))
    assert file.read_text(encoding="utf-8") == f"{DRAFTED}# meanwhile\n"
