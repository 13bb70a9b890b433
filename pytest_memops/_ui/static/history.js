// One history: its questions, beside a timeline that shows the chosen one's evidence.

import { counted, h } from "/shared/dom.js";
import { button, when } from "./parts.js";
import { Timeline } from "./timeline.js";

export function historyView({ sessions, questions }, chosenId, onChoose) {
  const timeline = new Timeline(sessions);
  const items = questions.map((question) => {
    const summary = h("summary",
      h("span.said", question.text),
      h("small", `${question.ability} · ${question.id}`),
    );
    const ontoggle = ({ target }) => {
      if (!target.open) return;
      if (!target.querySelector("dl")) target.append(factsView(question, timeline));
      timeline.mark(question);
      onChoose(question.id);
    };
    return h("details.asked", { name: "question", ontoggle }, summary);
  });
  const list = h("div.card.flush.pane", items);
  const search = h("input", { type: "search", placeholder: "Search", ariaLabel: "Search questions" });
  search.oninput = () => {
    const wanted = search.value.toLowerCase();
    for (const item of items) item.hidden = !item.textContent.toLowerCase().includes(wanted);
  };
  const chosen = items[Math.max(questions.findIndex(({ id }) => id === chosenId), 0)];
  if (chosen) chosen.open = true;
  requestAnimationFrame(() => list.scrollTo(0, chosen?.offsetTop));
  return h("div.columns.inspect",
    h("section", h("header", h("h2", "Questions"), items.length > 8 && search), list),
    h("section",
      h("header", h("h2", "Timeline"), h("span.muted", counted(sessions.length, "session"))),
      timeline.view,
    ),
  );
}

function factsView(question, timeline) {
  const links = question.evidence.map(({ turn, needed }) => {
    const label = timeline.nameOf(turn) + (needed ? "" : " (not needed)");
    return button(label, () => timeline.reveal(turn), { className: "link" });
  });
  const facts = {
    Options: question.options.length > 0 && h("ol.options", question.options.map((each) => h("li", each))),
    Gold: question.gold,
    Evidence: links.length ? h("span.ids", links) : "None is cited.",
    Stale: question.stale.join("\n"),
    Forgotten: question.forgotten.join("\n"),
    Asked: [when(question.at), question.after && `after session ${question.after}`].filter(Boolean).join(", "),
    Category: question.category !== question.ability && question.category,
  };
  const known = Object.entries(facts).filter(([, value]) => value);
  return h("dl", known.map(([name, value]) => [h("dt", name), h("dd.said", value)]));
}
