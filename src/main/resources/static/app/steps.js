import { badge, count, duration, h, percent } from "./dom.js";

const PLANS = {
  lookup: "Planned to look one thing up",
  list: "Planned to find a list or a procedure",
  survey: "Planned to find each case",
  parts: "Split into parts",
  comparison: "Split into the sides to compare",
  overview: "Planned an overview",
};

const WORDING = {
  admit: (detail) => `Accepted in ${detail.mode} mode`,
  conversation: (detail) => (detail.followUp ? `Read as a follow-up: “${detail.query}”` : "Read as a new topic"),
  plan: (detail) => (detail.kind === "small_talk" ? "Read as small talk" : `${PLANS[detail.kind]}${detail.parts.length > 1 || detail.kind === "overview" ? `: “${detail.parts.join("”, “")}”` : ""}`),
  topic: (detail) => (detail.onTopic ? "On topic" : "Off topic"),
  retrieve: (detail) => `Searched for “${detail.query}”`,
  grade: (detail) => `Graded ${count(detail.passages.length, "passage")}; ${detail.passed ?? 0} passed`,
  rewrite: (detail) => (detail.note ? "Tried to rewrite the query" : `Rewrote the query, by ${detail.by}: “${detail.query}”`),
  generate: (detail) => (detail.declined ? "The writer found no answer" : `Drafted ${count(detail.words, "word")}, by ${detail.by}`),
  check: (detail) => `Checked ${count(detail.claims, "claim")}: ${detail.verdict}`,
  repair: (detail) => `Sent back ${count(detail.faults, "claim")} for repair`,
  gate: (detail) => `The gate decided: ${detail.decision}`,
  deliver: () => "Delivered unchecked",
  doubt: (detail) => `Held back: its confidence of ${percent(detail.confidence)} is below ${percent(detail.minConfidence)}`,
  decline: () => "Stopped searching",
  stale: () => "Searched again",
  disagreement: () => "Added a document that disagrees",
  "web-search": (detail) => `Searched the web for “${detail.query}”`,
};

const graded = (each) =>
  h("li", null, badge(each.passed ? "pass" : "none", each.grade?.toFixed(1) ?? "far"), ` ${each.title || each.source} `, h("span.soft", null, each.passed ? `${each.source}, passed` : each.source));

export function step({ step: name, millis, detail }) {
  const remark = detail.note ?? detail.error ?? detail.degraded;
  return h("li", null,
    WORDING[name]?.(detail) ?? name, h("span.soft", null, `${remark ? ` (${remark})` : ""} · ${duration(millis)}`),
    detail.passages && h("ul.grades", null, detail.passages.map(graded)));
}
