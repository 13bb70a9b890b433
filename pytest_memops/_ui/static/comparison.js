// Two reports, question by question.

import { h, status } from "/shared/dom.js";
import { get, reportAddress } from "./api.js";
import { heading } from "./parts.js";

export async function comparisonView({ before, after }) {
  const { comparisons, unpaired } = await get("comparison", { before, after });
  const link = (path) => h("a", { href: reportAddress(path) }, path);
  return [
    heading("Comparison", ["A is ", link(before), ", and B is ", link(after), "."]),
    comparisons.map((each) => [
      h("h3", each.title),
      each.remarks.map((remark) => h("p.muted", remark)),
      tableView(each.table),
      h("div.columns", ["lost", "gained"].map((flip) => flipsView(each, flip, after))),
    ]),
    unpaired.map((sentence) => h("p.muted", sentence)),
  ];
}

const tableView = ({ headers, rows }) =>
  h("div.card.flush", h("div.scroll", { tabIndex: 0 }, h("table.figures",
    h("thead", h("tr", headers.map((header) => h("th", header)))),
    h("tbody", rows.map((row) => h("tr", row.map((cell) => h("td", cell))))),
  )));

function flipsView({ system, suite, ...flips }, flip, report) {
  return h("ul.card.flush.pane",
    h("li.line", status(flip, `${flips[flip].length} ${flip}`)),
    flips[flip].map(([id, text]) =>
      h("li.line", h("a.said", { href: reportAddress(report, { system, suite, id }) }, text)),
    ),
  );
}
