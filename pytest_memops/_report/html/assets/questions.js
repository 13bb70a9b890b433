// The list of questions, drawn a page at a time.

import { filtersInAddress, followAddress, putInAddress, sectionInAddress } from "./address.js";
import { counted, fill } from "./dom.js";
import { Filters } from "./filters.js";
import { unpack } from "./packed.js";
import { questionView } from "./question.js";

const PAGE = 50;
const [form, lacking, count, list, more] = ["filters", "lacking", "count", "list", "more"].map(
  (id) => document.getElementById(id),
);

const allRows = (await unpack("packed-questions")).map((row, number) => ({ ...row, number }));
const filters = new Filters(form, allRows, () => {
  putInAddress(filters.chosen);
  showFirstPage();
});
let matching, filtersShown;

function showFirstPage() {
  lacking.textContent = filters.lacking().join(" ");
  if (filtersShown === `${filters.chosen}`) return; // what is open stays open
  filtersShown = `${filters.chosen}`;
  matching = filters.matching();
  const noun = filters.valuesOf("system").size > 1 ? "result" : "question";
  const whole = counted(allRows.length, noun);
  const some = matching.length.toLocaleString("en");
  count.textContent = matching.length === allRows.length ? whole : `${some} of ${whole}`;
  fill(list).hidden = !matching.length;
  showNextPage();
}

function showNextPage() {
  const page = matching.slice(list.childElementCount, list.childElementCount + PAGE);
  const views = page.map((row) => questionView(row, matching.length === 1));
  list.append(...views);
  more.hidden = list.childElementCount === matching.length;
  return views;
}

/** Brings the reader's eye and keyboard to a section, or to its only question. */
function goTo(section) {
  section.scrollIntoView();
  const only = section.contains(list) && matching.length === 1 && list.firstChild;
  if (only) only.open = true;
  (only ? only.querySelector("summary") : section).focus({ preventScroll: true });
}

more.onclick = () => showNextPage()[0].querySelector("summary").focus();
followAddress((exit) => {
  filters.set(filtersInAddress());
  showFirstPage();
  if (exit) exit.focus();
  else if (sectionInAddress()) goTo(sectionInAddress());
});
