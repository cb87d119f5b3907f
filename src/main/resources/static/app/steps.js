// A trace in words for someone who has not read the code.
import { badge, count, duration, h } from "./dom.js";

const quoted = (texts) => `“${[texts].flat().join("”, “")}”`;

const REWRITES = { spelling: "Corrected the spelling to", "the answerer": "Went on to read" };

const GATE = {
  deliver: ({ removed, disagreeing }) =>
    (removed ? `Cut ${count(removed, "claim")} that could not be confirmed, and delivered the rest` : "Delivered the answer, since the sources support every claim") +
    (disagreeing ? `, with what another document says: ${disagreeing.join(", ")}` : ""),
  withdraw: () => "Withdrew the text that had been sent, since the judge failed it",
  withhold: () => "Held the answer back",
};

const isQuoting = (by) => !by.includes(":");

const WORDING = {
  admit: ({ mode }) => (mode === "gate" ? "Received the question" : "Received the question, to be answered first and checked afterwards"),
  conversation: ({ turns }) => (turns ? `Recalled ${count(turns, "earlier question")}` : "Began a conversation"),
  verified: ({ found }) => (found ? "Found a verified answer to this question" : "Found no verified answer to this question"),
  reuse: () => "Gave an earlier checked answer again",
  plan: ({ parts }) => (parts.length > 1 ? `Planned a search for each part: ${quoted(parts)}` : "Planned the search"),
  topic: ({ onTopic }) => `Found it ${onTopic ? "within" : "outside"} the subject of this service`,
  retrieve: ({ query, found, turns, document }) =>
    document ? `Read ${count(found, "section")} of ${query}` : `Searched for ${quoted(query)}${turns ? ` with the last ${count(turns, "question")}` : ""}, and found ${count(found, "passage")}`,
  grade: ({ passages, passed }) => `Looked for the answer in ${count(passages.length, "passage")}, and kept ${passed || "none"}`,
  rewrite: ({ note, by, query }) => (note ? "Found no new way to search, and stopped" : `${REWRITES[by] ?? "Reworded the search as"} ${quoted(query)}`),
  generate: ({ declined, words, by }) =>
    declined ? "Found no answer in those passages" : words == null ? `Had ${by} read them` : isQuoting(by) ? `Quoted ${count(words, "word")} from them` : `Had ${by} draft an answer of ${count(words, "word")}`,
  compute: ({ source, rows }) => (rows == null ? `Tried a query on ${source}` : `Ran a query on ${count(rows, "row")} of ${source}`),
  check: ({ claims, cleared }) => `Checked ${count(claims, "claim")} against the sources${cleared == null ? "" : `, and cleared ${cleared || "none"}`}`,
  judge: ({ by, claims, failed }) => `Had ${by.startsWith("local:") ? "the local models" : by} judge ${count(claims, "claim")}: ${failed || "none"} failed`,
  repair: ({ faults }) => `Sent ${count(faults, "claim")} back to the writer to correct`,
  gate: (detail) => GATE[detail.decision]?.(detail) ?? "Set the draft aside",
  deliver: () => "Delivered the answer unchecked",
  decline: () => "Stopped searching",
  stale: () => "Started again",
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
