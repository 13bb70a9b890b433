// One question: a line in the list, which opens to all that is known of it.

import { counted, h, status, terms } from "./dom.js";
import { marked } from "./marks.js";
import { contextOf } from "./packed.js";

const LABELS = { found: "found", missed: "missed", leaked: "leaked" };

export function questionView(row, open) {
  const summary = h("summary",
    status(row.outcome),
    h("span.about",
      h("span.said", row.question),
      h("small", `${row.question_id} · ${row.system} on ${row.suite}`),
    ),
    h("span.tags",
      row.flip && status(row.flip),
      row.repeats && status(row.repeats),
      row.isolation && status("leaked", "another user's memory"),
      row.blame && h("span.tag", `blame: ${row.blame}`),
      row.disputed && h("span.tag", "disputed"),
      h("span.tag", row.ability),
    ),
  );
  const view = h("details.question", { open }, summary);
  view.addEventListener("toggle", async () => {
    view.append(factsView(row, await contextOf(row.number)));
    const first = view.querySelector(".context li:has(mark)");
    first?.parentElement.scrollTo(0, first.offsetTop);
  }, { once: true });
  view.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    summary.focus(); // or it would be hidden with whatever holds it
    view.open = false;
  });
  return view;
}

function factsView(row, context) {
  const quotes = [
    ...row.missed_evidence.map((text) => ({ ...matchOf(row, text), text, kind: "missed" })),
    ...row.found_evidence.map((text) => ({ ...matchOf(row, text), text, kind: "found" })),
    ...row.leaked.map((text) => ({ text, kind: "leaked" })),
  ];
  const present = quotes.filter(({ kind }) => kind !== "missed");
  const memories = context?.map(({ at, text }) => ({ at, ...marked(text, present) }));
  const evidence = quotes.map((quote) => quoteView(quote, memories));
  const facets = Object.entries(row.facets).map((each) => each.join(": "));
  const facts = {
    Gold: row.gold,
    Answer: row.answer === "" ? h("span.muted", "Empty.") : row.answer,
    Reason: [row.reason, row.unsure && h("span.muted", " The rules were unsure.")],
    Attempts: row.attempts.length > 1 &&
      `Right in ${row.attempts.filter(Boolean).length} of ${row.attempts.length}. This is the first.`,
    "Of another user": row.foreign.length > 0 &&
      h("ul.evidence", row.foreign.map((text) => h("li", status("leaked"), h("span", text)))),
    Blame: row.blame && `${row.blame}${row.approximate ? " (approximate)" : ""}`,
    Proof: row.proof,
    Faults: Object.keys(row.faults).filter((check) => row.faults[check]).join(", "),
    Category: (row.category === row.ability ? facets : [row.category, ...facets]).join(" · "),
    Evidence: evidence.length > 0 && h("ul.evidence", evidence),
    "Rests on": row.unchecked_evidence.length > 0 && row.unchecked_evidence.map((text) => h("div", text)),
    Context: row.context_tokens !== null && contextView(row, context, memories),
    Rerun: row.command && commandView(row.command),
  };
  return h("dl.facts", terms(facts));
}

function matchOf(row, text) {
  return row.evidence.find((each) => each.text === text);
}

function quoteView(quote, memories) {
  const at = memories?.findIndex(({ held }) => held.has(quote));
  const why = quote.shortfall === "absent" ? "" : `, ${quote.shortfall}`;
  const lead = quote.kind === "missed" ? `Nearest memory${why}: ` : "Carried by: ";
  return h("li",
    status(quote.kind, LABELS[quote.kind]),
    h("span", quote.text,
      at >= 0
        ? h("span.muted", ` (memory ${at + 1})`)
        : quote.memory && h("div", h("span.muted", lead), quote.memory),
    ),
  );
}

function contextView(row, context, memories) {
  const size = counted(row.context_tokens, "token");
  if (!row.context_tokens) return h("span.muted", "Empty: the system recalled nothing.");
  if (!context?.length) return h("span.muted", `${size}, which only a rerun can show.`);
  const characters = context.reduce((sum, { text }) => sum + text.length, 0);
  const isCut = Math.ceil(characters / 4) < row.context_tokens - 10; // hiding a key shortens it too
  return [
    h("span.muted", isCut ? `${size}, of which this is the start.` : `${size}.`),
    h("ol.context", { tabIndex: 0, ariaLabel: "Context" }, memories.map(memoryView)),
  ];
}

function memoryView({ at, nodes, held }, index) {
  const kinds = [...new Set([...held].map(({ kind }) => kind))];
  return h("li",
    h("small",
      h("strong", `${index + 1}`),
      at && h("span", at),
      kinds.map((kind) => status(kind, LABELS[kind])),
    ),
    nodes,
  );
}

function commandView(command) {
  const text = h("pre", command);
  const copy = h("button", "Copy");
  copy.onclick = async () => {
    getSelection().selectAllChildren(text); // so that Ctrl+C works where the clipboard is barred
    const copied = navigator.clipboard?.writeText(command).then(() => true, () => false);
    copy.textContent = (await copied) ? "Copied" : "Selected";
  };
  const secret = command.includes("FILL_IN") ? " FILL_IN stands for what may be a secret." : "";
  return h("div.command", text, copy, h("small", `Run it in the project's root.${secret}`));
}
