// A trace in words for someone who has not read the code.
import { badge, count, duration, h, percent } from "./dom.js";

const quoted = (texts) => `“${[texts].flat().join("”, “")}”`;

const PLANS = {
  small_talk: () => "Read it as a greeting, which needs no search",
  lookup: () => "Read it as a question with one answer",
  list: () => "Read it as asking for a list or a procedure",
  survey: () => "Read it as asking for every case",
  parts: (parts) => `Split it into parts: ${quoted(parts)}`,
  comparison: (parts) => `Split it into the sides to compare: ${quoted(parts)}`,
  overview: (parts) => `Read it as asking for an overview of ${quoted(parts)}`,
};

const REWRITES = { spelling: "Corrected the spelling to", "the corpus's words": "Tried again, reading more passages, for" };

const GATE = {
  deliver: ({ removed }) => (removed ? `Cut ${count(removed, "claim")} that the sources do not support, and delivered the rest` : "Delivered the answer, since the sources support every claim"),
  withhold: () => "Held the answer back",
  "search again": () => "Set the draft aside",
};

const isQuoting = (by) => !by.includes(":");

const WORDING = {
  admit: ({ mode }) => (mode === "gate" ? "Received the question" : "Received the question, to be answered first and checked afterwards"),
  conversation: ({ followUp, query }) => (followUp ? `Read it as a follow-up: ${quoted(query)}` : "Read it as a new topic"),
  plan: ({ kind, parts }) => PLANS[kind](parts),
  topic: ({ onTopic }) => `Found it ${onTopic ? "within" : "outside"} the subject of this service`,
  retrieve: ({ query, found }) => `Searched for ${quoted(query)}, and found ${count(found, "passage")}`,
  grade: ({ passages, passed }) => `Looked for the answer in ${count(passages.length, "passage")}, and kept ${passed || "none"}`,
  rewrite: ({ note, by, query }) => (note ? "Found no new way to search, and stopped" : `${REWRITES[by] ?? "Reworded the search as"} ${quoted(query)}`),
  generate: ({ declined, words, by }) =>
    declined ? "Found no answer in those passages" : isQuoting(by) ? `Quoted ${count(words, "word")} from them` : `Had ${by} draft an answer of ${count(words, "word")}`,
  check: ({ claims, failed }) => `Checked ${count(claims, "claim")} against the sources: ${failed ? `${failed} not supported` : "nothing unsupported"}`,
  repair: ({ faults }) => `Sent ${count(faults, "claim")} back to the writer to correct`,
  gate: (detail) => GATE[detail.decision](detail),
  deliver: () => "Delivered the answer unchecked",
  doubt: ({ confidence, minConfidence }) => `Held the answer back: it is ${percent(confidence)} likely to answer the question, and ${percent(minConfidence)} is required`,
  decline: () => "Stopped searching",
  stale: () => "Started again",
  disagreement: ({ sources }) => `Noticed that another document disagrees: ${sources.join(", ")}`,
  "web-search": ({ query }) => `Searched the web for ${quoted(query)}`,
};

const graded = ({ passed, title, source }) =>
  h("li", null, badge(passed ? "pass" : "none", passed ? "kept" : "not used"), ` ${title || source} `, title && h("span.soft", null, source));

export function step({ step: name, millis, detail }) {
  const remark = name === "rewrite" ? null : detail.note ?? detail.error ?? detail.degraded;
  return h("li", null,
    WORDING[name]?.(detail) ?? name, h("span.soft", null, `${remark ? ` (${remark})` : ""} · ${duration(millis)}`),
    detail.passages && h("ul.grades", null, detail.passages.map(graded)));
}
