// Writes a case: checks it as it changes, saves it and runs it.

import { counted, field, fill, h, status } from "/shared/dom.js";
import { get, send, viewAddress } from "./api.js";
import { Draft } from "./draft.js";
import { questionsEditor } from "./edit-questions.js";
import { sessionsEditor } from "./edit-sessions.js";
import { button, describe, findingsView, heading, isError, primary, showTrouble } from "./parts.js";
import { showProblem } from "./problem.js";
import { openRunDialog } from "./run.js";

const CHECK_AFTER_MS = 500;
const BLANK = {
  source: "format: 1\n",
  document: { format: "1", sessions: [{ turns: [{ user: "" }] }], questions: [] },
};

export async function editorView({ path, question }) {
  const opened = path ? await get("case", { path }) : BLANK;
  const draft = new Draft(opened.document);
  const content = () => JSON.stringify(draft.document);
  let saved = { path, source: opened.source, content: content() };
  let checked = { problem: null, findings: [] };
  let saving = Promise.resolve();
  let hasFailed = false;
  let timer;

  const name = h("input", { value: path ?? "cases/new.memory.yaml", spellcheck: false });
  const state = h("span", { role: "status" });
  const trouble = h("div");
  const lint = h("div.card.flush");
  const columns = h("div.columns.edit");
  const file = () => name.value.trim();
  const isSaved = () => !hasFailed && content() === saved.content && file() === saved.path;
  const request = () => ({
    path: file(),
    source: saved.source,
    stored: file() === saved.path ? saved.source : null,
    document: draft.document,
  });
  const fail = (error) => showTrouble(trouble, error.message);

  function showState() {
    const { problem, findings } = checked;
    const errors = findings.filter(isError).length;
    const link = (kind, label, act) => button(status(kind, label), act, { className: "link" });
    const done = errors ? status("warning", "saved with errors") : status("passed", "saved");
    const goToLint = () => lint.scrollIntoView({ block: "center" });
    fill(state,
      problem && link("error", "needs mending", goToProblem),
      errors > 0 && link("wrong", counted(errors, "lint error"), goToLint),
      isSaved() ? done : status("skipped", "not saved"),
    );
    const linkTo = (id) => button(id, () => choose(id), { className: "link" });
    fill(lint, findings.length > 0 && findingsView(findings, linkTo));
    return showProblem(columns, problem);
  }

  function choose(id) {
    draft.chosen = draft.questions.find((each) => each.id === id);
    redraw("field-question");
  }

  function goToProblem() {
    const [part, index] = checked.problem.place;
    if (part === "questions") draft.chosen = draft.questions[index];
    else draft.isMarking = false;
    redraw().focus();
  }

  async function check() {
    const sent = content();
    const answer = await send("POST", "check", request());
    if (sent !== content()) return;
    checked = answer;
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
      checked.problem = null;
      redraw(focusId);
      changed.text();
    },
    view: redraw,
  };

  /** Saves take turns, so that each knows what the one before left in the file. */
  const save = () => (saving = saving.then(write));

  /** Gives whether the case is saved. Only the server knows that, even if nothing was edited. */
  async function write() {
    const sent = { path: file(), content: content() };
    const answer = await send("PUT", "case", request()).catch(fail);
    hasFailed = !answer?.source;
    if (answer) {
      checked = answer;
      fill(trouble);
    }
    if (!hasFailed) {
      saved = { ...sent, source: answer.source };
      history.replaceState(null, "", viewAddress("edit", { path: saved.path }));
      const error = answer.findings.find(isError);
      if (error) showTrouble(trouble, `Saved, but with a lint error: ${describe(error)}`);
    }
    showState();
    if (answer?.problem) goToProblem();
    return !hasFailed;
  }

  name.oninput = showState;
  onbeforeunload = (event) => {
    if (content() !== saved.content || hasFailed) event.preventDefault();
  };
  onkeydown = (event) => {
    if (event.key?.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (!event.repeat) save();
  };
  draft.chosen = draft.questions.find(({ id }) => id === question) ?? draft.chosen;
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
    lint,
  ];
}
