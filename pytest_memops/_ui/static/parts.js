// Small pieces that several views use.

import { fill, h, status } from "/shared/dom.js";

export const alert = (message) => h("p.alert.error", { role: "alert" }, message);

export const button = (label, onclick, properties = {}) =>
  h("button", { type: "button", onclick, ...properties }, label);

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
    await action().catch((error) => fill(trouble, alert(error.message)));
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    attempt(() => submit(Object.fromEntries(new FormData(form)), dialog));
  };
  document.body.append(dialog);
  dialog.showModal();
  return { dialog, attempt };
}

export const reportSummary = (report) => [
  report.runs.map(({ label, score }) => h("p", `${label}: `, h("strong", score))),
  report.remarks.map((remark) => h("p.muted", remark)),
];

export const findingView = (finding, linkTo) =>
  h("li.finding",
    status(finding.severity === "error" ? "wrong" : "warning", finding.severity),
    h("div",
      h("p", h("strong", `${finding.kind}: `), finding.message),
      h("p.ids",
        finding.question_ids.slice(0, 12).map(linkTo),
        finding.question_ids.length > 12 && `and ${finding.question_ids.length - 12} more`,
      ),
    ),
  );

/** Grows with its text. `write` is given that text without the space around it. */
export function textBox(value = "", write, properties) {
  const rows = Math.ceil(String(value).length / 70) || 1; // for browsers that cannot size it
  const oninput = ({ target }) => write(target.value.trim());
  return h("textarea", { value, rows, oninput, ...properties });
}

/** Asks first if work would be lost. */
export function removeButton(what, remove, holdsWork = () => true, label = undefined) {
  const onclick = () => (!holdsWork() || confirm(`Remove ${what}?`)) && remove();
  const title = label ?? `Remove ${what}`;
  return button(label ?? "✕", onclick, { className: "link remove", title, ariaLabel: title });
}
