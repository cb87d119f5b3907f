// One Answer, as the chat and the audit page both show it.
import { call } from "./api.js";
import { badge, count, duration, h, percent, put, when } from "./dom.js";
import { checkedText, claimList, passage, scores } from "./evidence.js";
import { rating } from "./feedback.js";
import { copying, sharing } from "./passing-on.js";
import { step } from "./steps.js";

const JUDGE_WAITS = [300, 700, 1500, 3000, 6000, 12000, 30000, 60000, 120000];

const fold = (summary, content, open = false) => h("details", { open }, h("summary", null, summary), content);

function judged(audit) {
  const { passed, reasons } = audit.scores;
  return [
    passed != null && badge(passed ? "pass" : "fail", passed ? "judge: passed" : "judge: not passed"),
    !passed && h("span.soft", null, reasons.join("; ")),
  ];
}

async function awaitJudge(id, show) {
  for (const wait of JUDGE_WAITS) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    const { audit } = await call(`answers/${id}`).catch(() => ({}));
    if (audit) return show(audit);
  }
}

const NEXT_STEPS = {
  not_found: "Try other words for it, name the document, or ask one thing at a time.",
  off_topic: "If it is about one of these, ask again and name the subject.",
  withheld: "Try a narrower question, or read the passages below.",
};

function declined(answer, subjects) {
  if (answer.status === "off_topic" && !answer.nearest.length) return h("p", null, answer.answer);
  return [
    h("p.line", null, badge(answer.status), answer.answer),
    subjects && h("p.soft.next", null, subjects.length ? `The documents cover subjects such as ${subjects.join("; ")}. ${NEXT_STEPS[answer.status]}` : "There are no documents that you can read yet."),
    answer.nearest.length > 0 && fold("The closest passages, which may not answer it", answer.nearest.map((each) => passage(each)), answer.status !== "off_topic"),
  ];
}

const withdrawal = () => h("p.line", null, badge("fail", "withdrawn"), "The judge failed this answer after it was given. Do not rely on it.");

const OUTCOMES = {
  verified: "An owner has written a verified answer. Ask again to get it.",
  outdated: "An owner has marked a source as outdated. Ask again.",
  fixed: "An owner has corrected the documents. Ask again.",
  dismissed: "An owner has looked at this, and changed nothing.",
};

const outcome = ({ kind, note, by, time }) =>
  h("p.line.outcome", null, badge(kind === "dismissed" ? "none" : "pass", kind), OUTCOMES[kind], note && h("q", null, note), h("span.soft", null, [by, when(time)].filter(Boolean).join(" · ")));

const verification = ({ by, until }) => h("p.line", null, badge("pass", "verified"), h("span.soft", null, `by ${by || "an owner"}${until ? `, until ${until}` : ""}`));

const delivered = (answer) => [
  checkedText(answer.answer, answer.check?.claims ?? [], answer.citations),
  answer.unanswered.length > 0 && h("p.soft", null, `Not covered: ${answer.unanswered.join("; ")}`),
  answer.verified ? verification(answer.verified) : h("p.line", null, "True to the source:", answer.check ? scores(answer.check) : badge("unchecked", "delivered unchecked")),
  answer.computed && fold(`Computed from ${count(answer.computed.rows, "row")} of ${answer.computed.source}`, h("pre", null, h("code", null, answer.computed.sql))),
  answer.confidence != null &&
    h("p.line", null, "Answers the question:", badge(answer.confidence < 0.8 ? "warn" : "pass", `${percent(answer.confidence)} likely`)),
  answer.citations.length > 0 && fold(`${count(answer.citations.length, "source")}: ${[...new Set(answer.citations.map((each) => each.source))].join(", ")}`,
    answer.citations.map((each) => passage({ ...each, title: `[${each.n}] ${each.title}` }))),
];

const withDeletions = ({ deletedSources = [], ...answer }) => {
  const mark = (citation) => ({ ...citation, deleted: deletedSources.includes(citation.source) });
  return { ...answer, citations: answer.citations.map(mark), nearest: answer.nearest.map(mark) };
};

function deletions({ citations }) {
  const sources = [...new Set(citations.filter((each) => each.deleted).map((each) => each.source))];
  return sources.length > 0 && h("p.line", null, badge("warn", "source deleted"), `${sources.join(", ")} has been deleted since. This answer may no longer hold.`);
}

function trace({ redacted, trace, usage: { millis, llmCalls, cost } }, open) {
  if (redacted) return h("p.soft", null, "Its steps are not shown, since they name a document that you may not read.");
  const price = cost == null ? "" : ` · cost ${cost.toPrecision(2)}`;
  return fold(`How it got here: ${count(trace.length, "step")} · ${duration(millis)} · ${count(llmCalls, "LLM call")}${price}`, h("ol.steps", null, trace.map(step)), open);
}

/** `subjects` are what the documents cover. `reader` is the "asker", a "reviewer", or a "guest" who has the answer's link. */
export function answerView(recorded, { subjects, reader = "asker" } = {}) {
  const answer = withDeletions(recorded);
  const hasText = ["answered", "failed"].includes(answer.status); // a failed one is recorded as far as it was sent
  if (hasText && answer.redacted && !answer.citations.length) return [h("p.soft", null, answer.answer), answer.outcome && outcome(answer.outcome)];
  const judge = h("p.line.judge");
  const notice = h("div", { "aria-live": "polite" }, answer.withdrawn && withdrawal());
  const show = (audit) => (put(judge, judged(audit)), put(notice, audit.withdrawn && withdrawal()));
  if (hasText && !answer.verified && reader !== "guest") { // a decline has nothing to judge
    put(judge, answer.audit ? judged(answer.audit) : h("span.soft", null, "The judge has not reported yet."));
    if (!answer.audit) awaitJudge(answer.id, show);
  }
  const [thumbs, comment] = reader === "asker" ? rating(answer) : [];
  const handed = h("div", { role: "status" });
  return [
    notice, answer.outcome && outcome(answer.outcome), deletions(answer),
    hasText ? delivered(answer) : declined(answer, subjects),
    answer.removed.length > 0 && fold(`${count(answer.removed.length, "claim")} removed`, claimList(answer.removed)),
    reader !== "guest" && trace(answer, reader === "reviewer"),
    h("footer", null, judge, h("div.choice", null, hasText && copying(answer, handed), reader === "asker" && sharing(answer, handed), thumbs)),
    handed, comment,
  ];
}
