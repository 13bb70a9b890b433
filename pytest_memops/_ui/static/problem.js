// Shows the reader's complaint beside what it is about.

import { alert } from "./parts.js";

/** The id of the element that stands for these keys and indices of the file. */
export const at = (...place) => ["at", ...place].join("-");

/** Removes the last problem, and gives the element that shows the new one. */
export function showProblem(editor, problem) {
  const shown = editor.querySelector(".alert");
  if (shown && shown.problem === problem) return shown;
  shown?.remove();
  if (!problem) return undefined;
  const { place, message } = problem;
  const ids = place.map((_, n) => `#${CSS.escape(at(...place.slice(0, place.length - n)))}`);
  const home = ids.map((id) => editor.querySelector(id)).find(Boolean);
  const view = alert(message[0].toUpperCase() + message.slice(1));
  Object.assign(view, { problem, tabIndex: -1 });
  if (home?.matches("section")) home.firstChild.after(view);
  else if (home) home.append(view);
  else editor.prepend(view);
  return view;
}
