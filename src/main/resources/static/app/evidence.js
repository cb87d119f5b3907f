import { linkTo } from "./api.js";
import { badge, button, h, percent, put } from "./dom.js";
import { prose } from "./prose.js";

function highlighted(text, quotes) {
  const places = quotes.map((quote) => [text.indexOf(quote), quote.length]).filter(([at]) => at >= 0).sort((a, b) => a[0] - b[0]);
  const nodes = [];
  let done = 0;
  for (const [at, length] of places) {
    nodes.push(text.slice(done, at), h("mark", null, text.slice(Math.max(at, done), at + length)));
    done = Math.max(done, at + length);
  }
  return [...nodes, text.slice(done)];
}

const original = (citation, quote) =>
  citation.deleted
    ? h("span.line", null, badge("warn", "deleted since"), h("span.soft", null, citation.source))
    : h("a", { href: linkTo(citation, quote), target: "_blank", rel: "noopener" }, `Open ${citation.source}${citation.page ? `, page ${citation.page}` : ""}`);

/** A passage under its heading, with a link to its document if it has one. */
export const passage = (citation, quotes = []) =>
  h("figure.passage", null,
    h("figcaption", null, h("b", null, citation.title || citation.source), citation.source && original(citation, quotes[0])),
    quotes.length ? h("blockquote.quoted", { dir: "auto", tabindex: 0 }, highlighted(citation.text, quotes)) : prose(citation.text));

const verdictOn = (claim) =>
  h("p.reason", null, badge(claim.support), ` ${claim.reason}`, claim.risk != null && claim.by !== "code" && claim.by !== "llm" && h("span.soft", null, ` · risk ${percent(claim.risk)}`));

const quotesOf = (claims, n) => claims.flatMap((claim) => claim.evidence).filter((each) => each.n === n).map((each) => each.quote);

/** A text with its claims marked. The sources of a claim or a citation open under the paragraph in which it is chosen. */
export function checkedText(text, claims, citations) {
  const panel = h("div.evidence", { role: "status" });

  function reveal(from, ...content) {
    const close = button("×", () => (panel.remove(), from.focus()), ".quiet.close");
    close.ariaLabel = "Close the evidence";
    from.closest(".prose > *").after(put(panel, close, content));
    panel.querySelectorAll(".quoted").forEach((quote) => (quote.scrollTop = (quote.querySelector("mark")?.offsetTop ?? 0) - 24));
    panel.scrollIntoView({ block: "nearest" });
  }

  const choose = (claim, element) =>
    reveal(element, verdictOn(claim), citations.map((citation) => quotesOf([claim], citation.n).length > 0 && passage(citation, quotesOf([claim], citation.n))));

  function cite(n) {
    const citation = citations.find((each) => each.n === n);
    const quotes = quotesOf(claims, n);
    function onclick(event) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return; // the browser opens the document itself
      event.preventDefault();
      reveal(event.currentTarget, passage(citation, quotes));
    }
    return citation?.source && h("a", { href: linkTo(citation, quotes[0]), title: citation.source, onclick }, `[${n}]`);
  }

  return prose(text, { claims, choose, cite });
}

export const claimList = (claims) =>
  h("ul.claims", null, claims.map((claim) =>
    h("li", null, h("p", null, claim.text), verdictOn(claim), claim.evidence.map((each) => h("q.soft", null, each.quote)))));

export function scores(check) {
  const supported = check.claims.filter((claim) => claim.support === "supported").length;
  const risk = check.risk == null ? "" : ` · faithfulness ${percent(check.faithfulness)} · risk ${percent(check.risk)}`;
  return [badge(check.verdict), h("span.soft", null, `${supported} of ${check.claims.length} claims supported${risk}`)];
}
