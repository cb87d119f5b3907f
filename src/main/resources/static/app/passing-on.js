// Copying an answer, and sharing it by link.
import { call, linkTo } from "./api.js";
import { action, field, h, problem, put } from "./dom.js";

/** Browsers offer the clipboard only over HTTPS and on localhost. Elsewhere the text is shown, ready to be copied. */
async function copy(text, what, note) {
  try {
    await navigator.clipboard.writeText(text);
    put(note, h("p.soft", null, `Copied ${what}`));
  } catch {
    const box = h("textarea", { readonly: true, rows: 2 }, text);
    put(note, field(`Copy ${what}`, box));
    box.select();
  }
}

const reference = (citation) => `[${citation.n}] ${citation.source}${citation.page ? `, page ${citation.page}` : ""}: ${new URL(linkTo(citation), location.href)}`;

export const copying = ({ answer, citations }, note) =>
  action("Copy", () => copy([answer, citations.map(reference).join("\n")].join("\n\n").trim(), "the answer, with its sources.", note));

export const sharing = ({ id }, note) =>
  action("Share", () =>
    call(`answers/${id}/share`, "POST").then(
      ({ token }) => copy(`${location.origin}/?shared=${token}`, "a link to this question and its answer. Only people who may read its sources see the answer.", note),
      (error) => put(note, problem(error))));
