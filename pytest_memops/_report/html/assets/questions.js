// The list of questions, drawn a page at a time.

import { counted, fill } from "./dom.js";
import { Filters } from "./filters.js";
import { unpack } from "./packed.js";
import { questionView } from "./question.js";

const PAGE = 50;
const [form, count, list, more] = ["filters", "count", "list", "more"].map((id) =>
  document.getElementById(id),
);

const allRows = (await unpack("packed-questions")).map((row, number) => ({ ...row, number }));
const filters = new Filters(form, allRows, showFirstPage);
let matching;

function showFirstPage() {
  matching = filters.matching();
  const whole = counted(allRows.length, form.elements.system ? "result" : "question");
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

more.onclick = () => showNextPage()[0].querySelector("summary").focus();
filters.followAddress();
showFirstPage();
