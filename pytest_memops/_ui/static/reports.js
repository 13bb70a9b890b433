// Earlier reports, of which two can be chosen to compare.

import { counted, h, status } from "/shared/dom.js";
import { get, reportAddress, viewAddress } from "./api.js";
import { button, heading, primary, reportSummary } from "./parts.js";

export async function reportsView() {
  const reports = await get("reports");
  const boxes = reports.map(({ path }) =>
    h("input", { type: "checkbox", value: path, ariaLabel: `Compare ${path}` }),
  );
  const chosen = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const compare = primary(button("Compare", () => {
    const [after, before] = chosen();
    location.href = viewAddress("comparison", { before, after });
  }, { disabled: true }));
  const onchange = () => (compare.disabled = chosen().length !== 2);
  const hint = reports.length > 1 ? ". Tick two to compare them." : "";
  return [
    heading("Reports", counted(reports.length, "report") + hint, reports.length > 1 && compare),
    reports.length
      ? h("ul.card.flush", { onchange }, reports.map((report, n) => reportView(report, boxes[n])))
      : h("p.card.empty", "Open a suite and run it, or run pytest with --memory-system."),
  ];
}

function reportView(report, box) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  const isUngated = report.status === "passed" && !report.gates;
  return h("li.report",
    box,
    h("div",
      h("a.name", { href: reportAddress(report.path) }, report.path),
      h("p.muted", new Date(1000 * report.written).toLocaleString(undefined, style)),
    ),
    h("div", reportSummary(report)),
    isUngated ? status("skipped", "no gates") : status(report.status),
  );
}
