// Draws the view that the address names. Each link loads a page, so Back and reloading just work.

import { fill, h } from "/shared/dom.js";
import { comparisonView } from "./comparison.js";
import { editorView } from "./editor.js";
import { homeView } from "./home.js";
import { alert } from "./parts.js";
import { reportsView } from "./reports.js";
import { reviewView } from "./review.js";
import { suiteView } from "./suite.js";

const VIEWS = new Map([
  ["suite", suiteView],
  ["edit", editorView],
  ["review", reviewView],
  ["reports", reportsView],
  ["comparison", comparisonView],
]);

// A cookie holds the token by now, so an address that is copied or shown need not.
const address = new URL(location);
address.searchParams.delete("token");
history.replaceState(null, "", address);

const { view, ...given } = Object.fromEntries(address.searchParams);
const main = document.querySelector("main");
const isOfReports = view === "reports" || view === "comparison";
document.getElementById(isOfReports ? "to-reports" : "to-suites").ariaCurrent = "page";

try {
  fill(main, await (VIEWS.get(view) ?? homeView)(given));
} catch (error) {
  const canMend = view === "suite" && /\.memory\.ya?ml$/i.test(given.path);
  fill(main,
    h("h1", "This cannot be opened"),
    alert(error.message),
    canMend && h("p", h("a.button", { href: location.search.replace("=suite", "=edit") }, "Edit")),
  );
}
document.title = `${main.querySelector("h1").textContent} · memops`;
