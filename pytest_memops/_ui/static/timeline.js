// The sessions of one history. A session's turns are drawn only while it is open.

import { counted, fill, h, status } from "/shared/dom.js";
import { marked } from "/shared/marks.js";
import { when } from "./parts.js";

export class Timeline {
  #sessions;
  #places = new Map();
  #evidence = [];
  #ticks = h("div.ticks", { ariaHidden: "true" });
  #list = h("div.card.flush.pane");

  constructor(sessions) {
    this.#sessions = sessions;
    sessions.forEach(({ turns }, s) => turns.forEach(({ id }, t) => this.#places.set(id, [s, t])));
    const none = h("p.card.empty", "This file has questions and answers, but no conversations.");
    this.view = sessions.length ? [this.#ticks, this.#list] : none;
    this.mark({ evidence: [] });
  }

  nameOf(turnId) {
    const [session, turn] = this.#places.get(turnId);
    return `session ${session + 1}, turn ${turn + 1}`;
  }

  mark({ evidence, after }) {
    this.#evidence = evidence;
    const citing = evidence.map(({ turn }) => this.#places.get(turn)[0]);
    fill(this.#ticks, this.#sessions.map((_, n) => h(citing.includes(n) ? "b" : "i")));
    fill(this.#list, this.#sessions.map((session, n) =>
      this.#sessionView(session, n, citing.includes(n), n + 1 === after),
    ));
    if (evidence.length) this.#scrollTo(evidence[0].turn);
  }

  reveal(turnId) {
    this.#list.children[this.#places.get(turnId)[0]].open = true;
    this.#scrollTo(turnId).focus();
  }

  #scrollTo(turnId) {
    const [session, turn] = this.#places.get(turnId);
    const view = this.#list.children[session].querySelectorAll(".turn")[turn];
    this.#list.scrollTo(0, view.offsetTop - 90);
    return view;
  }

  #sessionView(session, index, open, isAskedAfter) {
    const turns = h("ol.turns");
    const draw = () => turns.firstChild || fill(turns, session.turns.map(this.#turnView, this));
    if (open) draw();
    return h("details.session", { open, ontoggle: draw },
      h("summary",
        h("strong", `Session ${index + 1}`),
        h("span.muted", when(session.at)),
        isAskedAfter && h("span.tag", "asked after this"),
        open && status("found", "evidence"),
        h("span.muted.size", counted(session.turns.length, "turn")),
      ),
      turns,
    );
  }

  #turnView({ id, role, speaker, content }) {
    const cited = this.#evidence.filter(({ turn }) => turn === id);
    const quotes = cited.map(({ text, needed }) => ({ text, kind: needed ? "found" : "skipped" }));
    const isNeeded = cited.some(({ needed }) => needed);
    const label = isNeeded ? status("found", "evidence") : status("skipped", "not needed");
    return h("li", { tabIndex: -1, className: `turn ${role === "user" ? "user" : ""}` },
      h("small", speaker, cited.length > 0 && label),
      h("p.said", marked(content, quotes).nodes),
    );
  }
}
