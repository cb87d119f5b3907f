import { linkTo } from "./api.js";
import { badge, h, percent, put } from "./dom.js";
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

/** A passage under its heading, with a link to its document if it has one. */
export const passage = (citation, quotes = []) =>
  h("figure.passage", null,
    h("figcaption", null,
      h("b", null, citation.title || citation.source),
      citation.source && h("a", { href: linkTo(citation, quotes[0]), target: "_blank", rel: "noopener" }, `Open ${citation.source}${citation.page ? `, page ${citation.page}` : ""}`)),
    h("blockquote", null, quotes.length ? highlighted(citation.text, quotes) : prose(citation.text)));

export const verdictOn = (claim) =>
  h("p.reason", null, badge(claim.support), ` ${claim.reason}`, claim.risk != null && claim.by !== "code" && claim.by !== "llm" && h("span.soft", null, ` · risk ${percent(claim.risk)}`));

/** A text with its claims marked, and under it the sources of the one that is chosen. */
export function checkedText(text, claims, citations) {
  const panel = h("div.evidence", { "aria-live": "polite" });
  const choose = (claim) =>
    put(panel, verdictOn(claim), citations.map((citation) => {
      const quotes = claim.evidence.filter((each) => each.n === citation.n).map((each) => each.quote);
      return quotes.length > 0 && passage(citation, quotes);
    }));
  return [prose(text, claims, choose), panel];
}

export const claimList = (claims) =>
  h("ul.claims", null, claims.map((claim) =>
    h("li", null, h("p", null, claim.text), verdictOn(claim), claim.evidence.map((each) => h("q.soft", null, each.quote)))));

export function scores(check) {
  const supported = check.claims.filter((claim) => claim.support === "supported").length;
  const risk = check.risk == null ? "" : ` · faithfulness ${percent(check.faithfulness)} · risk ${percent(check.risk)}`;
  return [badge(check.verdict), h("span.soft", null, `${supported} of ${check.claims.length} claims supported${risk}`)];
}
