// What disagrees among the documents, and what was marked as outdated.
import { call, linkTo } from "./api.js";
import { action, badge, count, h, when } from "./dom.js";

const SHOWN = 100;
const KINDS = { conflict: ["fail", "conflict"], duplicate: ["warn", "near copy"], stale: ["warn", "old, and still cited"] };

function progress({ state, waiting, error }) {
  if (state === "never") return "No scan has run. After the first, each change of a document is scanned by itself.";
  if (error) return `The scan waits: ${error}`;
  return state === "done" ? "The scan is up to date." : `Scanning${waiting ? `: ${count(waiting, "document")} left` : ""}.`;
}

/** `change` does some work, and then shows the page anew. */
export function findingList({ scan, findings }, change) {
  function entry({ id, kind, sides }) {
    const settle = (holds) => change(() => call(`findings/${id}/settle`, "POST", { holds }));
    const side = (each, at) =>
      h("figure.passage", null,
        h("figcaption", null, h("a", { href: linkTo(each, each.quote), target: "_blank", rel: "noopener" }, each.source),
          h("span.soft", null, [each.title, each.date ?? "no date", `cited ${count(each.cited, "time")}`].filter(Boolean).join(" · "))),
        h("blockquote", null, each.quote),
        sides[1 - at]?.own && action("This one holds", () => settle(each.source), "", { "aria-label": `This one holds: ${each.source}` }));
    return h("li", null, h("p.line", null, badge(...KINDS[kind])), h("div.columns", null, sides.map(side)),
      sides.some((each) => each.own) && h("div.line", null, kind === "stale" && action("Mark as outdated", () => settle(), ""), action("Dismiss", () => change(() => call(`findings/${id}`, "DELETE")))));
  }
  return [
    h("div.line", null, action("Scan now", () => change(() => call("findings/scan", "POST")), ""), h("span.soft", { role: "status" }, progress(scan))),
    findings.length > SHOWN && h("p.soft", null, `The first ${SHOWN} of ${findings.length} are shown.`),
    h("ul.claims.desk", null, findings.slice(0, SHOWN).map(entry)),
  ];
}

export const outdatedList = (marks, change) =>
  marks.length === 0 ? h("p", null, "Nothing is marked as outdated.") : h("ul.claims.desk", null, marks.map(({ id, source, quote, by, time }) =>
    h("li", null, h("b", null, source), quote && h("q", null, quote),
      h("div.line", null, h("span.soft", null, [quote ? "this statement" : "the whole document", by, when(time)].filter(Boolean).join(" · ")),
        action("Let it answer again", () => change(() => call(`outdated/${id}`, "DELETE")))))));
