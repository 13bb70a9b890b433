// The suites under the root.

import { h } from "/shared/dom.js";
import { get, viewAddress } from "./api.js";
import { heading, primary } from "./parts.js";
import { draftsNotice } from "./review.js";

const LISTED = 8;

export async function homeView() {
  const { root, folders } = await get("files");
  const some = (kind) => folders.filter((folder) => folder[kind].length);
  return [
    heading("Suites", root, primary(h("a.button", { href: viewAddress("edit") }, "New case"))),
    draftsNotice("."),
    h("h2", "Your cases"),
    some("cases").map(({ path, cases }) => folderView(path, cases, true)),
    !some("cases").length && h("p.card.empty",
      "A case is a few conversations, and the questions that a good memory could answer ",
      "afterwards. ", h("a", { href: viewAddress("edit") }, "Write the first"), ".",
    ),
    h("h2", "Datasets"),
    h("ul.card.flush", row("starter", "starter", h("span.tag", "bundled"))),
    some("data").map(({ path, data }) => folderView(path, data, false)),
  ];
}

function folderView(folder, names, editable) {
  const rows = names.map((name) => {
    const path = folder === "." ? name : `${folder}/${name}`;
    const edit = { href: viewAddress("edit", { path }), ariaLabel: `Edit ${name}` };
    return row(path, name, editable && h("a", edit, "Edit"));
  });
  const isSuite = names.length > 1 && (editable || folder !== ".");
  const whole = viewAddress("suite", { path: `${folder}/` });
  const rest = rows.slice(LISTED);
  return h("ul.card.flush",
    h("li.line.folder", `${folder}/`, isSuite && h("a", { href: whole }, "Open as one suite")),
    rows.slice(0, LISTED),
    rest.length > 0 && h("li", h("details", h("summary", `${rest.length} more`), h("ul", rest))),
  );
}

const row = (path, name, extra) =>
  h("li.line", h("a.name", { href: viewAddress("suite", { path }) }, name), extra);
