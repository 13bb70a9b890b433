// The filters over the questions.

import { field, fill, h, option } from "./dom.js";

const CHOICES = {
  outcome: "Outcome",
  ability: "Ability",
  flip: "Since baseline",
  blame: "Blame",
  repeats: "Repeats",
  isolation: "Isolation",
  system: "System",
  suite: "Suite",
};
const SEARCHED = ["question_id", "question", "gold", "answer", "reason", "category"];

export class Filters {
  #form;
  #rows;
  #unknownNames = [];

  constructor(form, rows, onInput) {
    this.#form = form;
    this.#rows = rows;
    const clear = () => {
      this.set(new URLSearchParams());
      onInput();
    };
    fill(form,
      field("Search", h("input", { type: "search", name: "text", placeholder: "Text or id" })),
      Object.entries(CHOICES).map(([name, label]) => field(label, h("select", { name }))),
      h("input", { type: "hidden", name: "id" }),
      h("button", { type: "button", onclick: clear }, "Clear"),
    );
    form.onsubmit = (event) => event.preventDefault();
    form.oninput = () => {
      form.elements.id.value = "";
      this.#unknownNames = [];
      onInput();
    };
  }

  get chosen() {
    return new URLSearchParams([...new FormData(this.#form)].filter(([, value]) => value));
  }

  /** A value that no question has is set all the same, lest the list seem to be filtered by it. */
  set(given) {
    for (const name of Object.keys(CHOICES)) {
      const values = new Set(this.valuesOf(name));
      if (given.get(name)) values.add(given.get(name));
      const select = this.#form.elements[name];
      fill(select, option("", "all"), [...values].filter(Boolean).sort(byName).map((v) => option(v)));
      select.parentElement.hidden = values.size < 2; // it could tell no two questions apart
    }
    const controls = [...this.#form.querySelectorAll("[name]")];
    for (const control of controls) control.value = given.get(control.name) ?? "";
    this.#unknownNames = [...given.keys()].filter((key) => !controls.some((c) => c.name === key));
  }

  valuesOf(name) {
    return new Set(this.#rows.map((row) => row[name]));
  }

  /** A sentence for each filter, and each value of one, that the report lacks. */
  lacking() {
    const values = this.#wanted().filter(([name, value]) => !this.valuesOf(name).has(value));
    return [
      ...values.map(([name, value]) =>
        `This report has no question with “${value}” as its ${nounFor(name)}.`),
      ...this.#unknownNames.map((name) => `This report has no filter called “${name}”.`),
    ];
  }

  matching() {
    const words = this.#form.elements.text.value.toLowerCase().split(/\s+/).filter(Boolean);
    const wanted = this.#wanted();
    return this.#rows.filter((row) =>
      wanted.every(([name, value]) => row[name] === value) &&
      words.every((word) => searchable(row).includes(word)),
    );
  }

  /** The values that a row must have, each with its key in the row. */
  #wanted() {
    const exact = [...this.chosen].filter(([name]) => name !== "text");
    return exact.map(([name, value]) => [name === "id" ? "question_id" : name, value]);
  }
}

const byName = new Intl.Collator("en", { numeric: true }).compare;
const nounFor = (key) => ({ question_id: "id", flip: "change since the baseline" })[key] ?? key;

function searchable(row) {
  const texts = () => [SEARCHED.map((name) => row[name]), row.found_evidence, row.missed_evidence];
  return (row.searchable ??= texts().flat().join("\n").toLowerCase());
}
