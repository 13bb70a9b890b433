"""The slips of a new user in the editor, and runs that are started from it."""

from playwright.sync_api import expect

from browsing import fits_a_phone, needs_chromium
from builders import CASE
from scripted_server import failure, faithful
from ui_server import button, press, ui

pytestmark = needs_chromium
ANA = "ana.memory.yaml"
EDIT, SUITE = f"view=edit&path={ANA}", f"view=suite&path={ANA}"
#: Two presses with no time between them for an answer from the server.
TWICE = "button => { button.click(); button.click(); }"


def test_two_pasted_conversations_and_each_button_pressed_twice(project):
    text = "[2 March 2024]\nUser: My PIN is 4411.\n\nDate: 2024-06-11\n**User:** Forget my PIN."
    with ui(project, "view=edit") as page:
        button(page, "Paste a chat log…").evaluate(TWICE)
        page.get_by_label("Chat log", exact=True).fill(text)
        button(page, "Add").evaluate(TWICE)
        expect(page.get_by_label("Date of session 1")).to_have_value("2024-03-02")
        expect(page.get_by_label("Date of session 2")).to_have_value("2024-06-11")
        for name in ("Add a session", "Add a turn", "Insert above"):
            button(page, name).last.click()
            button(page, name).last.click()
        expect(page.locator(".sitting")).to_have_count(3)
        expect(page.locator(".turn")).to_have_count(4)
        button(page, "Remove turn 1 of session 3").dblclick()
        expect(page.locator(".turn")).to_have_count(3)
        press(page, "Remove session 3")

        press(page, "Add a question")
        press(page, "Add a question")
        page.keyboard.type("What is my PIN?")
        page.get_by_label("Answer").fill("It was forgotten.")
        page.get_by_label("It asks for").select_option("forgetting")
        press(page, "Save")
        expect(page.locator("#at-questions-0-forgotten .alert")).to_contain_text("Needs the value")
        assert not (project.path / "cases").exists()

        page.get_by_label("Values to forget").fill("4411")
        button(page, "Save").evaluate(TWICE)
        page.keyboard.press("Control+s")
        button(page, "Save and run…").evaluate(TWICE)
        expect(page.get_by_role("dialog")).to_have_count(1)
        expect(page.locator(".alert")).to_have_count(0)
        expect(page.locator(".finding")).to_contain_text(["nothing to keep"])
    saved = (project.path / "cases/new.memory.yaml").read_text(encoding="utf-8")
    assert (saved.count("question:"), saved.count("user:")) == (1, 2)


def test_each_way_that_a_save_goes_wrong_is_told(project):
    text = CASE.replace("    stale:", "    options: [Oslo, Rome]\n    rubric: choice\n    stale:")
    file = project.write(ANA, text)

    def refused(cause):
        press(page, "Save")
        expect(page.get_by_role("alert")).to_contain_text(cause)
        expect(page.get_by_role("alert")).to_be_in_viewport()
        expect(page.get_by_role("status")).to_have_text("not saved")

    with ui(project, EDIT) as page:
        expect(page.get_by_label("Options")).to_have_value("Oslo\nRome")
        expect(page.locator(".form")).to_contain_text("rubric: choice")
        project.write(ANA, CASE)
        refused("was changed since")
        file.unlink()
        refused("was moved or deleted")
        project.write(ANA, text).chmod(0o444)
        page.get_by_label("Options").fill("Oslo\nRome\nBern")
        refused("read-only")
        file.chmod(0o644)
        for name, cause in (("ana.txt", "ends in"), (f"conftest.py/{ANA}", "Not saved")):
            page.get_by_label("File").fill(name)
            refused(cause)
        page.get_by_label("File").fill(ANA)
        page.route("**/api/case", lambda route: route.abort(), times=1)
        refused("does not answer")
        assert file.read_text(encoding="utf-8") == text

        page.get_by_label("Asked on").fill("2020-01-01")
        press(page, "Save")
        expect(page.get_by_role("alert")).to_contain_text("lint error: evidence after its question")
        expect(page.get_by_role("status")).to_contain_text("1 lint error")
    assert "Bern" in file.read_text(encoding="utf-8")


def test_a_run_shows_and_keeps_the_settings_and_has_a_model_read_and_judge(project, server):
    project.write(ANA, CASE)
    project.ini(
        *(f"memory_suite = {ANA}", "memory_system = notebook", "memory_reader = reads"),
        *("memory_judge = other", "memory_top_k = 1", "memory_min = overall=0.9"),
    )
    with ui(project, SUITE) as page:
        press(page, "Run…")
        expect(page.get_by_label("System")).to_have_value("notebook")
        expect(page.get_by_label("Reader")).to_have_value("reads")
        expect(page.locator("dialog dt")).to_have_text(["suite", "top-k", "min"])
        expect(page.get_by_label("Apply the gates")).to_be_checked()
        page.get_by_label("Judge").fill("judges")
        button(page, "Run").dblclick()
        expect(page.get_by_role("alert")).to_contain_text("against a floor of 0.9")
        expect(page.locator("dialog")).to_contain_text("50.0% accuracy (1/2)")
        page.get_by_role("link", name="Open the report").click()
        expect(page.locator("body")).to_contain_text("reader reads, judge judges")
        page.locator(".question summary").first.click()
        expect(page.locator(".question").first).to_contain_text("the gold is absent.")
        assert "sk-secret" not in page.content()
    assert sorted(each.model for each in server.requests) == ["judges"] * 2 + ["reads"] * 2


def test_the_reason_for_a_failed_run_is_in_view(project, server):
    server.script = lambda asked: failure(400, "no judge") if asked.tag("gold") else faithful(asked)
    project.write(ANA, CASE)
    project.ini("memory_system = notebook", "memory_option =", *(f"  k{n}=1" for n in range(20)))
    with ui(project, SUITE) as page:
        assert fits_a_phone(page)
        press(page, "Run…")
        page.get_by_label("Reader").fill("reads")
        press(page, "Run")
        expect(page.get_by_role("alert").filter(has_text="no judge")).to_be_in_viewport()

        project.system("import absent_module")
        press(page, "Run")
        reason = page.get_by_role("alert").filter(has_text="No module named 'absent_module'")
        expect(reason).to_be_in_viewport(ratio=0.9)
        press(page, "Close")
        press(page, "Run…")
        expect(reason).to_be_in_viewport(ratio=0.9)
