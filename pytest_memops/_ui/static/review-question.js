// One draft: what it asks, and the turns that bear on it among their neighbours.

import { h, status, terms } from "/shared/dom.js";
import { marked } from "/shared/marks.js";
import { asList, citedTurn, roleOf } from "./draft.js";
import { at } from "./problem.js";

const ASKS_TO_FORGET = /\b(forget|erase|delete|wipe)\b/i;

export function questionView(question) {
  const list = (key) => asList(question[key]).join("\n");
  const options = asList(question.options).map((each) => h("li", each));
  const facts = {
    Options: options.length > 0 && h("ol.options", options),
    Answer: question.answer ? h("strong", question.answer) : "None: it never came up.",
    "Must recall": asList(question.evidence).flatMap(({ fact }) => fact ?? []).join("\n"),
    "Old values": list("stale"),
    "Values to forget": list("forgotten"),
    "Forbidden values": list("forbidden"),
    "Asked on": question.at,
    Ability: question.ability,
  };
  return [h("h2.said", question.question), h("dl.facts", terms(facts))];
}

export function evidenceView(sessions, question) {
  const citations = asList(question.evidence);
  const values = (key, kind) => asList(question[key]).map((text) => ({ text, kind }));
  const [stale, forgotten] = [values("stale", "skipped"), values("forgotten", "leaked")];
  const textOf = (turn) => String(turn[roleOf(turn)]);
  const holds = (turn, quotes) => marked(textOf(turn), quotes).held.size > 0;
  const isRequest = (turn) => forgotten.length > 0 && ASKS_TO_FORGET.test(textOf(turn));
  const explains = (turn) =>
    holds(turn, forgotten) || (roleOf(turn) === "user" && (holds(turn, stale) || isRequest(turn)));
  const cards = sessions.map(({ at: date, turns }, s) => {
    const cited = turns.map(({ id }) => citations.filter((each) => citedTurn(each) === id));
    const bears = turns.map((turn, t) => cited[t].length > 0 || explains(turn));
    const isShown = (t) => bears[t - 1] || bears[t] || bears[t + 1];
    const items = turns.map((turn, t) => {
      if (!isShown(t)) return undefined;
      const quotes = cited[t].map(({ quote }) => ({ text: quote ?? textOf(turn), kind: "found" }));
      const marks = [...quotes, ...stale, ...forgotten];
      const gap = t > 0 && !isShown(t - 1) ? "after-gap" : "";
      const className = `turn ${roleOf(turn)} ${bears[t] ? "" : "near"} ${gap}`;
      return h("li", { id: at("sessions", s, "turns", t), className },
        h("small", turn.speaker ?? roleOf(turn), quotes.length > 0 && status("found", "evidence")),
        h("p.said", marked(textOf(turn), marks).nodes),
      );
    });
    return bears.some(Boolean) && h("div.card.sitting",
      h("header", h("h3", `Session ${s + 1}`), h("span.muted", date)),
      h("ol.turns", items),
    );
  });
  return h("section", { ariaLabel: "Evidence" },
    cards.some(Boolean) ? cards : h("p.card.empty", "It cites no turn."),
  );
}
