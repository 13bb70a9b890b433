// Builds elements. Strings only ever become text nodes, so nobody's text can become markup.

/** `h("a.muted", {href}, "text")`. Children may be nested lists; false and null are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  if (classes.length) element.className = classes.join(" ");
  fill(element, children);
  return Object.assign(element, properties);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const field = (label, control) => h("label", h("span", label), control);

/** The content of a `dl`, without the terms that have no value. */
export const terms = (values) =>
  Object.entries(values).map(([name, value]) => value && [h("dt", name), h("dd.said", value)]);

export const option = (value, label = value) => h("option", { value }, label);

export const status = (kind, label = kind) => h(`span.status.${kind}`, label);

export const counted = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
