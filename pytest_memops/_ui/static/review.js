// Goes through a suite's drafted questions: each is accepted, edited or dropped with one key.

import { counted, fill, h, status } from "/shared/dom.js";
import { get, viewAddress } from "./api.js";
import { Decisions } from "./decisions.js";
import { Draft } from "./draft.js";
import { questionFields } from "./edit-questions.js";
import { alert, button, describe, heading, isError, primary, showTrouble } from "./parts.js";
import { showProblem } from "./problem.js";
import { evidenceView, questionView } from "./review-question.js";

const OUTCOMES = { accepted: "passed", edited: "passed", dropped: "skipped" };
const KEY_NAMES = { arrowleft: "←", arrowright: "→", "ctrl+enter": "Ctrl+↵", escape: "Esc" };

/** Leads to the review, once it is known that there are drafts. */
export function draftsNotice(path) {
  const view = h("div.card.flush");
  const link = primary(h("a.button", { href: viewAddress("review", { path }) }, "Review drafts"));
  get("drafts", { path }).then(
    ({ drafts }) =>
      drafts.length && fill(view, h("p.line", counted(drafts.length, "drafted question"), link)),
    (error) => fill(view, alert(error.message)),
  );
  return view;
}

export async function reviewView({ path = "." }) {
  const { drafts, errors } = await get("drafts", { path });
  const review = new Review(new Decisions(drafts), path);
  onkeydown = (event) => review.press(event);
  onbeforeunload = (event) => review.holdsWork && event.preventDefault();
  await review.show(drafts[0]);
  return [
    heading("Review drafts", "Each decision is saved at once, and can be undone."),
    errors.map((error) => alert(`Left out: ${error}`)),
    review.view,
  ];
}

class Review {
  #decisions;
  #path;
  /** The item in view, which is none once all are decided, and its question. */
  #item;
  #question;
  /** The case with a copy of that question, while it is edited. */
  #editing;
  /** What can be done now, by its key. */
  #actions = new Map();
  #progress = h("div", { role: "status" });
  #trouble = h("div");
  #buttons = h("div.actions");
  #columns = h("div.columns");
  view = h("section.review", this.#progress, this.#buttons, this.#trouble, this.#columns);

  constructor(decisions, path) {
    [this.#decisions, this.#path] = [decisions, path];
  }

  get holdsWork() {
    return Boolean(this.#editing || this.#decisions.pending);
  }

  /** While a draft is edited, no letter is a key. */
  press(event) {
    const name = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.key?.toLowerCase()}`;
    const act = this.#actions.get(name);
    if (!act || event.altKey || event.isComposing) return;
    event.preventDefault();
    if (!event.repeat) act();
  }

  async show(item) {
    [this.#item, this.#question, this.#editing] = [item];
    this.#offer();
    if (!item) return this.#draw(this.#endView());
    try {
      const { sessions, questions } = (await this.#decisions.fileOf(item)).opened.document;
      if (this.#item !== item) return; // another was chosen meanwhile
      this.#question = item.decision?.questions[0] ?? questions.find(({ id }) => id === item.id);
      if (!this.#question) throw new Error(`${item.path} has changed. Reload the page.`);
      this.#draw(this.#card(questionView(this.#question)), evidenceView(sessions, this.#question));
    } catch (error) {
      if (this.#item === item) this.#draw(alert(error.message));
    }
  }

  #draw(...content) {
    fill(this.#columns, content);
    this.#offer();
  }

  /** Shows the progress, and a button for each key. */
  #offer() {
    const { items, last, pending } = this.#decisions;
    const index = this.#item ? items.indexOf(this.#item) : items.length;
    const step = (by) => items[index + by] && (() => this.show(items[index + by]));
    const onDraft = (act) => this.#question && act;
    const actions = this.#editing
      ? [
          ["ctrl+enter", "Save and accept", !pending && (() => this.#saveEdit())],
          ["escape", "Cancel", !pending && (() => this.show(this.#item))],
        ]
      : [
          ["a", "Accept", onDraft(() => this.#decide("accepted", this.#question))],
          ["e", "Edit", onDraft(() => this.#edit())],
          ["d", "Drop", onDraft(() => this.#decide("dropped"))],
          ["u", "Undo", last && (() => this.#undo())],
          ["arrowleft", "Previous", step(-1)],
          ["arrowright", "Next", step(1)],
        ];
    this.#actions = new Map(actions.map(([key, , act]) => [key, act]));
    this.#drawButtons(actions);
    const done = items.length - this.#decisions.count(undefined);
    const counts = Object.keys(OUTCOMES).map((each) => `${this.#decisions.count(each)} ${each}`);
    const saving = pending > 0 && " · saving…";
    fill(this.#progress, items.length > 0 && [
      h("progress", { value: done, max: items.length }),
      h("p.muted", `${done} of ${items.length} reviewed: ${counts.join(", ")}`, saving),
    ]);
  }

  /** A button that stays is kept, with its focus and any click that is under way. */
  #drawButtons(actions) {
    if (this.#buttons.firstChild?.name !== actions[0][0]) {
      fill(this.#buttons, actions.map(([name, label]) => {
        const key = h("kbd", { ariaHidden: "true" }, KEY_NAMES[name] ?? name.toUpperCase());
        return button([label, key], () => void this.#actions.get(name)?.(), { name });
      }));
      primary(this.#buttons.firstChild);
    }
    for (const each of this.#buttons.children) each.disabled = !this.#actions.get(each.name);
  }

  #card(content) {
    const { path, id, decision } = this.#item;
    const { items } = this.#decisions;
    return h("div.card.form",
      h("p.ids",
        `Draft ${items.indexOf(this.#item) + 1} of ${items.length}`,
        h("a", { href: viewAddress("edit", { path, question: id }) }, `${path}: ${id}`),
        decision && status(OUTCOMES[decision.outcome], decision.outcome),
      ),
      content,
    );
  }

  #endView() {
    const text = this.#decisions.items.length ? "Every draft is reviewed. " : "No drafts. ";
    const suite = this.#path === "." ? "/" : viewAddress("suite", { path: this.#path });
    return h("p.card.empty", text, h("a", { href: suite }, "Go on to the suite"), ".");
  }

  #decide(outcome, question) {
    const item = this.#item;
    const kept = outcome === "accepted" && item.decision?.outcome === "edited" ? "edited" : outcome;
    this.#follow(item, this.#decisions.decide(item, decisionOf(kept, question)));
    this.show(this.#decisions.nextOpen(item));
  }

  #undo() {
    const item = this.#decisions.last;
    this.#follow(item, this.#decisions.undo());
    this.show(item);
  }

  /** Says how a save ended. If it failed, its draft comes back, unless another is being edited. */
  async #follow(item, saving) {
    fill(this.#trouble);
    try {
      const error = (await saving).find((f) => isError(f) && f.question_ids.includes(item.id));
      if (error) showTrouble(this.#trouble, `Saved, but with a lint error: ${describe(error)}`);
      return true;
    } catch (error) {
      if (!this.#editing) await this.show(item);
      if (this.#editing && this.#item === item && error.problem) {
        const place = error.problem.place.with(1, 0); // the form holds one question
        showProblem(this.#columns, { ...error.problem, place }).focus();
      } else showTrouble(this.#trouble, error.message);
      return false;
    } finally {
      this.#offer();
    }
  }

  async #edit() {
    const { sessions } = (await this.#decisions.fileOf(this.#item)).opened.document;
    const draft = new Draft({ sessions, questions: [structuredClone(this.#question)] });
    const redraw = (focusId = document.activeElement.id) => {
      const form = this.#card(questionFields(draft, changed, 0));
      this.#draw(form, evidenceView(sessions, draft.chosen));
      document.getElementById(focusId)?.focus();
    };
    const changed = { text() {}, structure: redraw, view: redraw };
    this.#editing = draft;
    redraw("field-question");
  }

  async #saveEdit() {
    const [item, question] = [this.#item, structuredClone(this.#editing.chosen)];
    const saving = this.#decisions.decide(item, decisionOf("edited", question));
    this.#offer();
    if (await this.#follow(item, saving)) this.show(this.#decisions.nextOpen(item));
  }
}

function decisionOf(outcome, question) {
  if (!question) return { outcome, questions: [] };
  const { draft: _, ...accepted } = question;
  return { outcome, questions: [accepted] };
}
