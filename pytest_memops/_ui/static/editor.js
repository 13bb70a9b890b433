// Writes a case: checks it as it changes, saves it and runs it.

import { field, fill, h, status } from "/shared/dom.js";
import { get, send, viewAddress } from "./api.js";
import { Draft } from "./draft.js";
import { questionsEditor } from "./edit-questions.js";
import { sessionsEditor } from "./edit-sessions.js";
import { alert, button, heading, primary } from "./parts.js";
import { showProblem } from "./problem.js";
import { openRunDialog } from "./run.js";

const CHECK_AFTER_MS = 500;
const BLANK = {
  source: "format: 1\n",
  document: { format: "1", sessions: [{ turns: [{ user: "" }] }], questions: [] },
};

export async function editorView({ path }) {
  const opened = path ? await get("case", { path }) : BLANK;
  const draft = new Draft(opened.document);
  const content = () => JSON.stringify(draft.document);
  let saved = { path, source: opened.source, content: content() };
  let problem, timer;

  const name = h("input", { value: path ?? "cases/new.memory.yaml", spellcheck: false });
  const state = h("span", { role: "status" });
  const trouble = h("div");
  const columns = h("div.columns.edit");
  const isSaved = () => content() === saved.content && name.value === saved.path;
  const request = () => ({
    path: name.value,
    source: saved.source,
    replaces: name.value === saved.path,
    document: draft.document,
  });
  const fail = (error) => void fill(trouble, alert(error.message));

  function showState() {
    const unsaved = status("skipped", "not saved");
    const mend = button(status("error", "needs mending"), goToProblem, { className: "link" });
    fill(state, problem && mend, isSaved() ? status("passed", "saved") : unsaved);
    return showProblem(columns, problem);
  }

  function goToProblem() {
    if (problem.place[0] === "questions") draft.chosen = draft.questions[problem.place[1]];
    else draft.isMarking = false;
    redraw().focus();
  }

  async function check() {
    const checked = content();
    const answer = await send("POST", "check", request());
    if (checked !== content()) return;
    problem = answer.problem;
    showState();
  }

  /** Focus goes to the control with this id, or stays where it was. */
  function redraw(focusId = document.activeElement.id) {
    const scrolled = columns.querySelector(".pane")?.scrollTop ?? 0;
    fill(columns, sessionsEditor(draft, changed), questionsEditor(draft, changed));
    columns.querySelector(".pane")?.scrollTo(0, scrolled);
    document.getElementById(focusId)?.focus();
    return showState();
  }

  /** Typing needs no redraw. A change of structure does, and may move what a problem points at. */
  const changed = {
    text() {
      clearTimeout(timer);
      timer = setTimeout(() => check().catch(fail), CHECK_AFTER_MS);
      showState();
    },
    structure(focusId) {
      problem = null;
      redraw(focusId);
      changed.text();
    },
    view: redraw,
  };

  async function save() {
    if (isSaved()) return true;
    const sent = { path: name.value, content: content() };
    const answer = await send("PUT", "case", request()).catch(fail);
    if (!answer) return false;
    fill(trouble);
    problem = answer.problem;
    if (problem) {
      goToProblem();
      return false;
    }
    saved = { ...sent, source: answer.source };
    history.replaceState(null, "", viewAddress("edit", { path: saved.path }));
    showState();
    return true;
  }

  name.oninput = showState;
  onbeforeunload = (event) => {
    if (content() !== saved.content) event.preventDefault();
  };
  onkeydown = (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  };
  redraw();
  if (path) check().catch(fail);
  return [
    heading(path ? "Edit a case" : "New case", "Write what was said, then ask about it."),
    h("div.toolbar",
      field("File", name),
      state,
      h("div.actions",
        button("Save and run…", async () => (await save()) && openRunDialog(saved.path)),
        primary(button("Save", save)),
      ),
      trouble,
    ),
    columns,
  ];
}
