// Every node is made here, and strings only ever become text, so nothing from a user, document or model is markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, children);
}

/** Replaces the element's children. Lists are flattened, and null and false left out. */
export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

/** h("p.soft", {attributes and onevent handlers}, ...children) */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = fill(document.createElement(tag), attributes, children);
  element.classList.add(...classes);
  return element;
}

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const problem = (error) => h("p.problem", { role: "alert" }, error.message);

/** A status, verdict or support, in its colour. */
export const badge = (kind, text = kind.replace("_", " ")) => h(`span.badge.${kind.toLowerCase()}`, null, text);

export const button = (label, onclick, style = "") => h(`button${style}`, { type: "button", onclick }, label);

/** A button that takes one click at a time, and not the second of a double click, which may land on what the first revealed. */
export function action(label, work, style = ".quiet", attributes = {}) {
  async function onclick({ detail, currentTarget }) {
    if (detail > 1 || currentTarget.busy) return;
    currentTarget.busy = true;
    await Promise.resolve(work()).finally(() => (currentTarget.busy = false));
  }
  return h(`button${style}`, { type: "button", onclick, ...attributes }, label);
}

export const field = (label, control) => h("label.field", null, h("span", null, label), control);

/** On a phone each row is a block, in which a cell stands beside its heading. */
export function table(caption, headings, rows) {
  rows.forEach((row) => [...row.cells].forEach((cell, i) => (cell.dataset.heading = headings[i])));
  return h("div.scroll", { tabindex: 0, role: "group", "aria-label": caption },
    h("table.rows", null, h("thead", null, h("tr", null, headings.map((each) => h("th", { scope: "col" }, each)))), h("tbody", null, rows)));
}

export const row = (...cells) => h("tr", null, cells.map((cell) => h("td", null, h("div", null, cell))));

export const percent = (share) => (share == null ? "–" : `${Math.round(share * 100)}%`);

export const duration = (millis) => (millis < 1000 ? `${Math.round(millis)}\u00A0ms` : `${(millis / 1000).toFixed(1)}\u00A0s`);

export const count = (number, noun) => `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;

export const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** Shows in the element what the work returns, or why it failed. Of overlapping calls, the last one wins. */
export async function load(element, work) {
  const ticket = (element.ticket = Symbol());
  element.setAttribute("aria-busy", "true");
  const content = await work().catch(problem);
  if (element.ticket === ticket) put(element, content).removeAttribute("aria-busy");
}

/** Shows a notice at the foot of the window, wherever the page is scrolled to. A problem stays until it is closed. */
export function notify(content, isProblem = false) {
  const place = document.getElementById("notice");
  clearTimeout(place.timer);
  put(place, content && h("div.card", null, isProblem ? problem({ message: content }) : h("p", null, content), button("Close", () => put(place), ".quiet")));
  if (!isProblem) place.timer = setTimeout(() => put(place), 8000);
}
