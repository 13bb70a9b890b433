// Small pieces that several views use.

import { counted, fill, h, status } from "/shared/dom.js";

export const alert = (message) => h("p.alert.error", { role: "alert" }, message);

/** Gives a handler that is not called again until its last call has ended. */
function oneAtATime(act) {
  let isBusy = false;
  return async () => {
    if (isBusy) return;
    isBusy = true;
    try {
      await act();
    } finally {
      isBusy = false;
    }
  };
}

/** The second click of a double click, which may land on a button that the first one put there. */
const isRepeat = (event) => event.detail > 1 || !event.target.isConnected;

/** Acts once, however quickly it is pressed again. */
export function button(label, act, properties = {}) {
  const once = oneAtATime(act);
  const onclick = (event) => void (isRepeat(event) || once());
  return h("button", { type: "button", onclick, ...properties }, label);
}

/** Shows what went wrong, wherever the page is scrolled to. */
export function showTrouble(place, message) {
  fill(place, alert(message)).scrollIntoView({ block: "nearest" });
}

export function primary(element) {
  element.classList.add("primary");
  return element;
}

export const heading = (title, subtitle, ...actions) =>
  h("header.heading",
    h("div", h("h1", title), h("p.muted", subtitle)),
    h("div.actions", actions),
  );

export const when = (at) => at?.replace("T", " ").replace(/( 00:00)?:00$/, "");

/** A form over the page. `submit` may throw, and its message is shown. */
export function openDialog(title, content, actions, submit) {
  const trouble = h("div");
  const close = button("Close", () => dialog.close());
  const form = h("form", h("h2", title), content, trouble, h("div.actions", close, actions));
  const dialog = h("dialog.card", { ariaLabel: title, onclose: () => dialog.remove() }, form);
  const attempt = async (action) => {
    fill(trouble);
    await action().catch((error) => showTrouble(trouble, error.message));
  };
  const given = () => Object.fromEntries(new FormData(form));
  const once = oneAtATime(() => attempt(() => submit(given(), dialog)));
  form.onsubmit = (event) => {
    event.preventDefault();
    if (dialog.open) once();
  };
  document.body.append(dialog);
  dialog.showModal();
  return { dialog, attempt };
}

export const reportSummary = (report) => [
  report.runs.map(({ label, score }) => h("p", `${label}: `, h("strong", score))),
  [...report.problems, ...report.tripped].map(alert),
  report.remarks.map((remark) => h("p.muted", remark)),
];

export const isError = ({ severity }) => severity === "error";

export const describe = ({ kind, message, question_ids }) =>
  `${kind} (${question_ids.slice(0, 12).join(", ")}). ${message}`;

const findingView = (finding, linkTo) =>
  h("li.finding",
    status(isError(finding) ? "wrong" : "warning", finding.severity),
    h("div",
      h("p", h("strong", `${finding.kind}: `), finding.message),
      h("p.ids",
        finding.question_ids.slice(0, 12).map(linkTo),
        finding.question_ids.length > 12 && `and ${finding.question_ids.length - 12} more`,
      ),
    ),
  );

/** The lint's findings, folded away if they are many and none is an error. */
export const findingsView = (findings, linkTo) =>
  h("details", { open: findings.length < 3 || findings.some(isError) },
    h("summary", `The lint has ${counted(findings.length, "finding")}`),
    h("ul", findings.map((finding) => findingView(finding, linkTo))),
  );

/** Grows with its text. `write` is given that text without the space around it. */
export function textBox(value = "", write, properties) {
  // For browsers that cannot size it.
  const lines = String(value).split("\n");
  const rows = lines.reduce((sum, line) => sum + (Math.ceil(line.length / 70) || 1), 0);
  const oninput = ({ target }) => write(target.value.trim());
  return h("textarea", { value, rows, oninput, ...properties });
}

/** Asks first if work would be lost. */
export function removeButton(what, remove, holdsWork = () => true, label = undefined) {
  const onclick = () => (!holdsWork() || confirm(`Remove ${what}?`)) && remove();
  const title = label ?? `Remove ${what}`;
  return button(label ?? "✕", onclick, { className: "link remove", title, ariaLabel: title });
}
