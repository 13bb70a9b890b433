// One history: its questions, beside a timeline that shows the chosen one's evidence.

import { counted, h, terms } from "/shared/dom.js";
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
      const end = target.offsetTop + target.offsetHeight - list.clientHeight;
      list.scrollTo(0, Math.min(Math.max(list.scrollTop, end), target.offsetTop));
      timeline.mark(question);
      onChoose(question.id);
    };
    return h("details.asked", { name: "question", ontoggle }, summary);
  });
  const list = h("div.card.flush.pane", items);
  const search = h("input", { type: "search", placeholder: "Search", ariaLabel: "Search" });
  search.oninput = () => {
    const wanted = search.value.toLowerCase();
    for (const item of items) item.hidden = !item.textContent.toLowerCase().includes(wanted);
  };
  const chosen = items[Math.max(questions.findIndex(({ id }) => id === chosenId), 0)];
  if (chosen) chosen.open = true;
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
  const options = question.options.map((option) => h("li", option));
  const asked = [when(question.at), question.after && `after session ${question.after}`];
  const facts = {
    Options: options.length > 0 && h("ol.options", options),
    Gold: question.gold,
    Evidence: links.length ? h("span.ids", links) : "None is cited.",
    Stale: question.stale.join("\n"),
    Forgotten: question.forgotten.join("\n"),
    Asked: asked.filter(Boolean).join(", "),
    Category: question.category !== question.ability && question.category,
  };
  return h("dl.facts", terms(facts));
}
