// Inspects a suite, one history at a time.

import { counted, field, fill, h, option, status } from "/shared/dom.js";
import { get, viewAddress } from "./api.js";
import { historyView } from "./history.js";
import { alert, button, findingsView, heading, primary } from "./parts.js";
import { draftsNotice } from "./review.js";
import { openRunDialog } from "./run.js";

export async function suiteView({ path, question }) {
  const { histories, editable } = await get("suite", { path });
  const shown = h("div");
  const picker = h("select", { onchange: () => show(histories[picker.value].questions[0]) },
    histories.map((each, number) => option(number, labelOf(each))),
  );

  function remember(id) {
    history.replaceState(null, "", viewAddress("suite", { path, question: id }));
  }

  async function show(id) {
    const number = id ? histories.findIndex((each) => each.questions.includes(id)) : picker.value;
    const asked = (picker.value = String(Math.max(number, 0)));
    const view = await get("history", { path, number: asked }).then(
      (found) => () => historyView(found, id, remember),
      (error) => () => alert(error.message),
    );
    if (picker.value === asked) fill(shown, view()); // unless another was picked meanwhile
  }

  await show(question);
  const questions = histories.reduce((sum, each) => sum + each.questions.length, 0);
  const size = histories.length > 1 ? ` on ${histories.length.toLocaleString("en")} histories` : "";
  return [
    heading(path, counted(questions, "question") + size,
      editable && h("a.button", { href: viewAddress("edit", { path }) }, "Edit"),
      primary(button("Run…", () => openRunDialog(path))),
    ),
    draftsNotice(path),
    lintView(path, (id) => show(id).then(() => shown.scrollIntoView())),
    histories.length > 1 && field("History", picker),
    shown,
  ];
}

const labelOf = ({ id, first, questions }) =>
  `${id}: ${questions.length === 1 ? first.slice(0, 100) : counted(questions.length, "question")}`;

/** The lint reads every history, so the page does not wait for it. */
function lintView(path, show) {
  const view = h("div.card.flush", h("p.line.muted", "Checking the suite…"));
  const linkTo = (id) => button(id, () => show(id), { className: "link" });
  get("findings", { path }).then(
    (findings) => fill(view,
      !findings.length && h("p.line", status("passed", "The lint finds nothing")),
      findings.length > 0 && findingsView(findings, linkTo),
    ),
    (error) => fill(view, alert(error.message)),
  );
  return view;
}
