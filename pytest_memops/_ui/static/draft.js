// The case being edited, in the shape of its file. Keys that the editor does not know pass through.

export const roleOf = (turn) =>
  ["user", "system", "tool"].find((role) => role in turn) ?? "assistant";

const isBlank = (turn) => !turn[roleOf(turn)];

/** The format allows one value where a list may stand. */
export const asList = (value) => (Array.isArray(value) ? value : value ? [value] : []);

export const citedTurn = (citation) => citation.turn ?? citation;

/** An empty value removes its key. */
export function put(entry, key, value) {
  if (value.length) entry[key] = value;
  else delete entry[key];
}

/** An id that is still cited is not free, or its citations would come to mean something else. */
function freeId(prefix, entries, cited = []) {
  const taken = new Set([...entries.map(({ id }) => id), ...cited]);
  let number = 1;
  while (taken.has(`${prefix}${number}`)) number++;
  return `${prefix}${number}`;
}

export class Draft {
  /** The question whose evidence is shown. */
  chosen;
  /** Whether a click on a turn marks it, instead of editing it. */
  isMarking = false;
  /** What was added last. Until it is filled in, adding its like again only leads back to it. */
  #added;

  constructor(document) {
    this.document = document;
    this.sessions = document.sessions ??= [];
    this.questions = document.questions ??= [];
    this.chosen = this.questions[0];
  }

  get turns() {
    return this.sessions.flatMap(({ turns }) => turns);
  }

  /** A first session that is still blank gives way to them. */
  addSessions(sessions) {
    if (this.turns.every(isBlank)) this.sessions.length = 0;
    this.sessions.push(...sessions);
  }

  addSession() {
    const last = this.sessions.at(-1);
    if (last && last === this.#added && !last.at && last.turns.every(isBlank)) return;
    this.sessions.push((this.#added = { turns: [{ user: "" }] }));
  }

  /** Gives the index of the new turn. */
  addTurn({ turns }, index) {
    const last = turns.indexOf(this.#added);
    if (last >= 0 && [index - 1, index].includes(last) && isBlank(turns[last])) return last;
    const followsUser = index > 0 && roleOf(turns[index - 1]) === "user";
    turns.splice(index, 0, (this.#added = followsUser ? { assistant: "" } : { user: "" }));
    return index;
  }

  swapRole(turn) {
    const role = roleOf(turn);
    turn[role === "user" ? "assistant" : "user"] = turn[role];
    delete turn[role];
  }

  addQuestion() {
    if (!this.questions.includes(this.#added) || this.#added.question) {
      this.#added = { id: freeId("q", this.questions), ability: "extraction", question: "" };
      this.questions.push(this.#added);
    }
    this.chosen = this.#added;
    this.isMarking = true;
  }

  removeQuestion(question) {
    this.questions.splice(this.questions.indexOf(question), 1);
    this.chosen = undefined;
    this.isMarking = false;
  }

  /** The chosen question's citations of a turn. */
  citationsOf(turn) {
    return asList(this.chosen?.evidence).filter((citation) => citedTurn(citation) === turn.id);
  }

  toggleEvidence(turn) {
    const [all, own] = [asList(this.chosen.evidence), this.citationsOf(turn)];
    const citing = [this.questions.map((q) => asList(q.evidence)), asList(this.document.operations)];
    turn.id ??= freeId("t", this.turns, citing.flat(2).map(citedTurn));
    const toggled = own.length ? all.filter((each) => !own.includes(each)) : [...all, turn.id];
    put(this.chosen, "evidence", toggled);
  }

  /** Gives the session an id if it has none. */
  idOf(session) {
    const runs = asList(this.document.filler?.runs);
    const cited = [...this.questions.map(({ after }) => after), ...runs.map(({ before }) => before)];
    return (session.id ??= freeId("s", this.sessions, cited));
  }
}
