// What has been decided about each draft of a suite, and saving it.

import { get, send } from "./api.js";

/** A case file. Each save starts from its text as opened, so an undo gives back the same bytes. */
class CaseFile {
  /** By a question's id: the questions that stand in its place on disk, one or none. */
  #replacements = new Map();
  #stored;

  constructor(opened) {
    this.opened = opened;
    this.#stored = opened.source;
  }

  /** With no `replacement`, the draft comes back. Gives the server's problem or findings. */
  async save(id, replacement) {
    const replacements = new Map(this.#replacements).set(id, replacement);
    const { document } = this.opened;
    const questions = document.questions.flatMap((each) => replacements.get(each.id) ?? each);
    const copy = { ...this.opened, stored: this.#stored, document: { ...document, questions } };
    const answer = await send("PUT", "case", copy);
    if (answer.problem) {
      const [part, index] = answer.problem.place;
      const of = part === "questions" ? questions[index]?.id : undefined;
      const message = `Not saved: ${copy.path}: ${of ?? part ?? ""} ${answer.problem.message}`;
      throw Object.assign(new Error(message), { problem: of === id && answer.problem });
    }
    [this.#replacements, this.#stored] = [replacements, answer.source];
    return answer.findings;
  }
}

/** A decision is `{outcome, questions}`. It shows at once, and is taken back if it is not saved. */
export class Decisions {
  /** How many are still to be saved. */
  pending = 0;
  #files = new Map();
  #steps = [];
  #queue = Promise.resolve();

  /** Each item is `{path, id}`, and is given its `decision`. */
  constructor(items) {
    this.items = items;
  }

  count(outcome) {
    return this.items.filter(({ decision }) => decision?.outcome === outcome).length;
  }

  /** The first undecided item after this one, going round. */
  nextOpen(item) {
    const index = this.items.indexOf(item);
    const inTurn = [...this.items.slice(index + 1), ...this.items.slice(0, index + 1)];
    return inTurn.find(({ decision }) => !decision);
  }

  fileOf({ path }) {
    if (!this.#files.has(path)) {
      this.#files.set(path, get("case", { path }).then((opened) => new CaseFile(opened)));
    }
    return this.#files.get(path);
  }

  /** The item that an undo would change. */
  get last() {
    return this.#steps.at(-1)?.item;
  }

  async decide(item, decision) {
    const step = { item, before: item.decision };
    this.#steps.push(step);
    try {
      return await this.#set(item, decision);
    } catch (error) {
      this.#steps = this.#steps.filter((each) => each !== step);
      throw error;
    }
  }

  async undo() {
    const step = this.#steps.pop();
    try {
      return await this.#set(step.item, step.before);
    } catch (error) {
      this.#steps.push(step);
      throw error;
    }
  }

  async #set(item, decision) {
    item.decision = decision;
    this.pending++;
    const save = async () => (await this.fileOf(item)).save(item.id, decision?.questions);
    this.#queue = this.#queue.then(save, save);
    try {
      const findings = await this.#queue;
      item.saved = decision;
      return findings;
    } finally {
      this.pending--;
      if (item.decision === decision) item.decision = item.saved;
    }
  }
}
