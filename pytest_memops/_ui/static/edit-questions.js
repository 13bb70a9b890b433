// The editor's questions. The chosen one is a form, and the others are a line each.

import { field, h, option } from "/shared/dom.js";
import { asList, citedTurn, put, roleOf } from "./draft.js";
import { button, removeButton, textBox } from "./parts.js";
import { at } from "./problem.js";

const ABILITIES = {
  extraction: "one thing that was said",
  "multi-session": "facts from several sessions",
  update: "a fact that has changed",
  temporal: "when, or in what order",
  abstention: "something never said",
  forgetting: "something to be forgotten",
  reflection: "what follows from the facts",
};
const WITH_FIELDS = [
  ...["id", "ability", "question", "answer", "options", "evidence", "draft"],
  ...["stale", "forgotten", "forbidden", "after", "at", "category"],
];

export function questionsEditor(draft, changed) {
  const add = () => {
    draft.addQuestion();
    changed.structure("field-question");
  };
  const items = draft.questions.map((question, q) => {
    const choose = () => {
      Object.assign(draft, { chosen: question, isMarking: true });
      changed.view("field-question");
    };
    const traits = [question.ability, question.id, "draft" in question && "draft"].filter(Boolean);
    const line = [h("span.said", question.question), h("small", traits.join(" · "))];
    return h("li", { id: at("questions", q) },
      question === draft.chosen
        ? formView(draft, changed, q)
        : button(line, choose, { className: "row" }),
    );
  });
  return h("section.aside", { id: at("questions") },
    h("header", h("h2", "Questions"), button("Add a question", add, { id: "add-question" })),
    items.length
      ? h("ul.card.flush.pane", items)
      : h("p.card.empty", "Once the conversation is there, add what should be remembered of it."),
  );
}

function formView(draft, changed, q) {
  const question = draft.chosen;
  const { text, select } = controls(question, changed, q);
  const sessions = draft.sessions.map((_, s) => option(s, `session ${s + 1}`));
  const after = question.after ? draft.sessions.findIndex(({ id }) => id === question.after) : "";
  const remove = () => {
    draft.removeQuestion(question);
    changed.structure("add-question");
  };
  const accept = () => {
    delete question.draft;
    changed.structure("field-question");
  };
  return h("div.form",
    "draft" in question && h("p.actions", h("span.tag", "draft"), button("Accept", accept)),
    questionFields(draft, changed, q),
    h("div.pair",
      select("after", "Asked after", [option("", "all sessions"), sessions], after, (s) =>
        s && draft.idOf(draft.sessions[s]),
      ),
      text("at", "Asked on", "Optional date"),
      text("id", "Id"),
      text("category", "Category", "Optional"),
    ),
    otherKeysView(question),
    removeButton("this question", remove, () => question.question, "Remove the question"),
  );
}

/** The fields that say what the chosen question asks, and what is right. */
export function questionFields(draft, changed, q) {
  const question = draft.chosen;
  const { place, text, lines, select } = controls(question, changed, q);
  const ability = String(question.ability).toLowerCase().replace(/[_ ]/, "-");
  const abilities = Object.entries(ABILITIES).map((each) => option(each[0], each.join(": ")));
  return [
    text("question", "Question"),
    text("answer", "Answer", ability === "abstention" ? "Not needed" : ""),
    lines("options", "Options", "For multiple choice, one a line"),
    select("ability", "It asks for", abilities, ability),
    (ability === "update" || question.stale) && lines("stale", "Old values"),
    (ability === "forgetting" || question.forgotten) && lines("forgotten", "Values to forget"),
    question.forbidden && lines("forbidden", "Forbidden values"),
    place("evidence", evidenceView(draft, changed)),
  ];
}

function controls(question, changed, q) {
  const place = (key, view) => h("div", { id: at("questions", q, key) }, view);
  const setter = (key, convert = (text) => text) => (text) => {
    put(question, key, convert(text));
    changed.text();
  };
  const text = (key, label, placeholder = "") => {
    const box = textBox(question[key], setter(key), { id: `field-${key}`, placeholder });
    return place(key, field(label, box));
  };
  const lines = (key, label, placeholder = "One a line") => {
    const write = setter(key, (all) => all.split("\n").map((each) => each.trim()).filter(Boolean));
    const box = textBox(asList(question[key]).join("\n"), write, { placeholder });
    return place(key, field(label, box));
  };
  const select = (key, label, options, value, convert) => {
    const onchange = ({ target }) => {
      setter(key, convert)(target.value);
      changed.view();
    };
    return place(key, field(label, h("select", { id: `field-${key}`, value, onchange }, options)));
  };
  return { place, text, lines, select };
}

/** The keys that have no field, which bear on the verdict all the same. */
function otherKeysView(question) {
  const text = (value) => (typeof value === "string" ? value : JSON.stringify(value));
  const others = Object.entries(question).filter(([key]) => !WITH_FIELDS.includes(key));
  return others.map(([key, value]) => h("p.muted.said", `${key}: ${text(value)}`));
}

function evidenceView(draft, changed) {
  const question = draft.chosen;
  const replace = (index, ...citations) =>
    put(question, "evidence", asList(question.evidence).toSpliced(index, 1, ...citations));
  const items = asList(question.evidence).map((citation, index) => {
    const id = citedTurn(citation);
    const turn = draft.turns.find((each) => each.id === id);
    const whole = typeof citation === "string" ? { turn: id } : { ...citation };
    const write = (key) => (text) => {
      put(whole, key, text);
      replace(index, Object.keys(whole).length > 1 ? whole : id);
      changed.text();
    };
    const reveal = () => {
      const s = draft.sessions.findIndex(({ turns }) => turns.includes(turn));
      const t = draft.sessions[s].turns.indexOf(turn);
      document.getElementById(at("sessions", s, "turns", t)).scrollIntoView({ block: "center" });
    };
    const remove = () => {
      replace(index);
      changed.structure("field-question");
    };
    return h("li.citation",
      turn ? button(turn[roleOf(turn)], reveal, { className: "link" }) : `${id} (no such turn)`,
      removeButton(`evidence ${index + 1}`, remove, () => false),
      textBox(citation.quote, write("quote"), {
        placeholder: "The words that matter, if not all",
        ariaLabel: `Quote from evidence ${index + 1}`,
      }),
      citation.fact && field("What a memory must state", textBox(citation.fact, write("fact"))),
    );
  });
  return [
    h("span.caption", "Evidence"),
    items.length ? h("ul", items) : h("p.muted", "None yet. Mark turns in the conversation."),
  ];
}
