// The editor's conversation. Its turns are either text to edit, or buttons that mark evidence.

import { field, h, status } from "/shared/dom.js";
import { marked } from "/shared/marks.js";
import { send } from "./api.js";
import { put, roleOf } from "./draft.js";
import { button, openDialog, primary, removeButton, textBox } from "./parts.js";
import { at } from "./problem.js";

export function sessionsEditor(draft, changed) {
  const switchTo = (isMarking) => {
    draft.isMarking = isMarking;
    changed.view();
  };
  const mode = (label, isMarking) =>
    button(label, () => switchTo(isMarking), {
      id: `marking-${isMarking}`,
      ariaPressed: String(draft.isMarking === isMarking),
      disabled: isMarking && !draft.chosen,
    });
  const add = () => {
    draft.addSession();
    changed.structure(`say-${draft.sessions.length - 1}-0`);
  };
  return h("section", { id: at("sessions") },
    h("header",
      h("h2", "Conversation"),
      h("div.switch", mode("Edit text", false), mode("Mark evidence", true)),
    ),
    draft.isMarking && h("p.muted", "Click each turn that the answer rests on."),
    draft.sessions.map((session, s) => sessionView(draft, changed, session, s)),
    !draft.isMarking && h("div.actions",
      button("Add a session", add, { id: "add-session" }),
      button("Paste a chat log…", () => openPasteDialog(draft, changed)),
    ),
  );
}

function sessionView(draft, changed, session, s) {
  const date = h("input", {
    value: session.at ?? "",
    placeholder: "Date, as 2025-03-02",
    ariaLabel: `Date of session ${s + 1}`,
    oninput() {
      put(session, "at", date.value.trim());
      changed.text();
    },
  });
  const remove = () => {
    draft.sessions.splice(s, 1);
    changed.structure("add-session");
  };
  const add = () => changed.structure(`say-${s}-${draft.addTurn(session, session.turns.length)}`);
  const turnView = draft.isMarking ? markableTurn : editableTurn;
  return h("div.card.sitting", { id: at("sessions", s) },
    h("header", { id: at("sessions", s, "at") },
      h("h3", `Session ${s + 1}`),
      draft.isMarking
        ? h("span.muted", session.at)
        : [date, removeButton(`session ${s + 1}`, remove)],
    ),
    h("ol.turns", session.turns.map((turn, t) =>
      h("li", { id: at("sessions", s, "turns", t) }, turnView(draft, changed, turn, s, t)),
    )),
    !draft.isMarking && button("Add a turn", add, { id: `add-turn-${s}`, className: "link" }),
  );
}

function editableTurn(draft, changed, turn, s, t) {
  const role = roleOf(turn);
  const name = `turn ${t + 1} of session ${s + 1}`;
  const swap = () => {
    draft.swapRole(turn);
    changed.structure();
  };
  const remove = () => {
    draft.sessions[s].turns.splice(t, 1);
    changed.structure(`add-turn-${s}`);
  };
  const insert = () => changed.structure(`say-${s}-${draft.addTurn(draft.sessions[s], t)}`);
  const write = (text) => {
    turn[role] = text;
    changed.text();
  };
  return h(`div.turn.${role}`,
    h("small",
      button(`${role} ⇄`, swap, { id: `role-${s}-${t}`, className: "link", title: "Switch" }),
      turn.speaker,
      draft.citationsOf(turn).length > 0 && status("found", "evidence"),
      button("Insert above", insert, { className: "link insert", title: `Above ${name}` }),
      removeButton(name, remove, () => turn[role]),
    ),
    textBox(turn[role], write, { id: `say-${s}-${t}`, ariaLabel: `Text of ${name}` }),
  );
}

function markableTurn(draft, changed, turn, s, t) {
  const [role, citations] = [roleOf(turn), draft.citationsOf(turn)];
  const quotes = citations.flatMap(({ quote }) => (quote ? { text: quote, kind: "found" } : []));
  const toggle = () => {
    draft.toggleEvidence(turn);
    changed.structure(`mark-${s}-${t}`);
  };
  return button(
    [
      h("small", turn.speaker ?? role, citations.length > 0 && status("found", "evidence")),
      h("span.said", marked(String(turn[role] ?? ""), quotes).nodes),
    ],
    toggle,
    { id: `mark-${s}-${t}`, className: `turn ${role}`, ariaPressed: String(citations.length > 0) },
  );
}

function openPasteDialog(draft, changed) {
  const example = "2025-03-02\nUser: I have moved to Oslo.\nAssistant: How do you like it?";
  const content = [
    field("Chat log", h("textarea.log", { name: "text", required: true, placeholder: example })),
    h("p.muted",
      "Turns that start with User: and Assistant:, or with names. A line with a date starts a ",
      "session. You can also paste messages as JSON. Nothing that you paste is redacted.",
    ),
  ];
  openDialog("Paste a chat log", content, primary(h("button", "Add")), async (given, dialog) => {
    const sessions = await send("POST", "pasted", given);
    if (!dialog.open) return;
    draft.addSessions(sessions);
    dialog.close();
    changed.structure("add-question");
  });
}
