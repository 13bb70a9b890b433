// The page's address, `#section?filters`. Every view can be linked to, reloaded and gone back to.

const headerLinks = [...document.querySelectorAll(".bar nav a")];
const sectionOf = (hash) => hash.slice(1).split("?")[0];

export const filtersInAddress = () => new URLSearchParams(location.hash.replace(/^[^?]*/, ""));

export const sectionInAddress = () => document.getElementById(sectionOf(location.hash));

export function putInAddress(filters) {
  history.replaceState(null, "", `#questions?${filters}`);
  keepFiltersInHeader();
}

function keepFiltersInHeader() {
  const filters = `${filtersInAddress()}`;
  for (const link of headerLinks) link.hash = sectionOf(link.hash) + (filters && `?${filters}`);
}

/** Calls `show` at once and at each move, with the link by which the reader last left that view. */
export function followAddress(show) {
  const exits = new Map();
  const arrive = () => {
    keepFiltersInHeader();
    show(exits.get(location.hash));
  };
  addEventListener("click", ({ target }) => {
    const link = target.closest("a[href^='#']");
    if (!link) return;
    exits.set(location.hash, link);
    exits.delete(link.hash);
    if (link.hash === location.hash) arrive(); // the browser will report no change
  });
  addEventListener("hashchange", arrive);
  arrive();
}
