// The filters over the questions. They live in the address, so that a view can be linked to.

import { field, fill, h, option } from "./dom.js";

const CHOICES = {
  outcome: "Outcome",
  ability: "Ability",
  flip: "Since baseline",
  blame: "Blame",
  system: "System",
  suite: "Suite",
};
const SEARCHED = ["question_id", "question", "gold", "answer", "reason", "category"];
const PREFIX = "#questions?";

export class Filters {
  #form;
  #rows;

  constructor(form, rows, onChange) {
    this.#form = form;
    this.#rows = rows;
    fill(form,
      field("Search", h("input", { type: "search", name: "text", placeholder: "Text or id" })),
      Object.entries(CHOICES).map(([name, label]) => this.#choice(name, label)),
      h("input", { type: "hidden", name: "id" }),
      h("button", { type: "button", onclick: () => (location.hash = PREFIX) }, "Clear"),
    );
    form.onsubmit = (event) => event.preventDefault();
    form.oninput = () => {
      form.elements.id.value = "";
      history.replaceState(null, "", PREFIX + new URLSearchParams(this.#chosen()));
      onChange();
    };
    addEventListener("hashchange", () => this.followAddress() && onChange());
  }

  /** Whether the address names filters. If so, they are set and brought into view. */
  followAddress() {
    if (!location.hash.startsWith(PREFIX)) return false;
    const given = new URLSearchParams(location.hash.slice(PREFIX.length));
    for (const control of this.#form.querySelectorAll("[name]")) {
      control.value = given.get(control.name) ?? "";
    }
    this.#form.parentElement.scrollIntoView();
    return true;
  }

  matching() {
    const { text = "", id, ...choices } = Object.fromEntries(this.#chosen());
    const words = text.toLowerCase().split(/\s+/).filter(Boolean);
    const wanted = Object.entries(id ? { ...choices, question_id: id } : choices);
    return this.#rows.filter((row) =>
      wanted.every(([name, value]) => row[name] === value) &&
      words.every((word) => searchable(row).includes(word)),
    );
  }

  #chosen() {
    return [...new FormData(this.#form)].filter(([, value]) => value);
  }

  /** Nothing, if it could not tell any two questions apart. */
  #choice(name, label) {
    const values = [...new Set(this.#rows.map((row) => row[name]))];
    const options = values.filter(Boolean).sort().map((value) => option(value));
    return values.length > 1 && field(label, h("select", { name }, option("", "all"), options));
  }
}

function searchable(row) {
  const texts = () => [SEARCHED.map((name) => row[name]), row.found_evidence, row.missed_evidence];
  return (row.searchable ??= texts().flat().join("\n").toLowerCase());
}
