// One Answer, as the chat and the audit page both show it.
import { call } from "./api.js";
import { badge, count, duration, h, percent, problem, put, svg } from "./dom.js";
import { checkedText, claimList, passage, scores } from "./evidence.js";
import { step } from "./steps.js";

const JUDGE_WAITS = [300, 700, 1500, 3000, 6000, 12000, 30000, 60000, 120000];

const fold = (summary, content, open = false) => h("details", { open }, h("summary", null, summary), content);

const thumb = (way) =>
  svg("svg", { class: `thumb ${way}`, viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: "M1.500 7.500h3v7h-3zm3 0 3-6 2 1-.500 4h5.500l-1.500 8H4.500" }));

/** Two buttons that set one field of the answer's feedback. */
export function choice(id, name, labels, { value, about, done } = {}) {
  const note = h("span.soft", { role: "status" });
  const buttons = [true, false].map((each, i) =>
    h("button.quiet", { type: "button", "aria-pressed": String(value === each), onclick: () => save(each) }, labels[i]));
  async function save(chosen) {
    try {
      await call(`answers/${id}/feedback`, "POST", { [name]: chosen, about });
      buttons.forEach((each, i) => each.setAttribute("aria-pressed", chosen === (i === 0)));
      put(note, "Saved");
      done?.();
    } catch (error) {
      put(note, problem(error));
    }
  }
  return h("div.choice", null, buttons, note);
}

function judged(audit) {
  const { passed, reasons, answerRelevance } = audit.scores;
  return [
    passed != null && badge(passed ? "pass" : "fail", passed ? "judge: passed" : "judge: not passed"),
    h("span.soft", null, reasons.join("; "), answerRelevance != null && ` · relevance ${percent(answerRelevance)}`),
  ];
}

async function awaitJudge(id, place) {
  for (const wait of JUDGE_WAITS) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    const { audit } = await call(`answers/${id}`).catch(() => ({}));
    if (audit) return put(place, judged(audit));
  }
}

function declined(answer) {
  const queries = new Set(answer.trace.filter((each) => each.step === "retrieve").map((each) => `“${each.detail.query}”`));
  return [
    h("p.line", null, badge(answer.status), answer.answer),
    queries.size > 0 && h("p.soft", null, `Searched for ${[...queries].join(", ")}.`),
    answer.nearest.length > 0 && fold("The closest passages, which may not answer it", answer.nearest.map((each) => passage(each)), answer.status !== "off_topic"),
  ];
}

const isDoubtful = (answer) => answer.confidence != null && answer.confidence < 0.5;

const delivered = (answer) => [
  isDoubtful(answer) && h("p.soft", null, "This is the closest passage. It may not answer your question."),
  checkedText(answer.answer, answer.check?.claims ?? [], answer.citations),
  answer.unanswered.length > 0 && h("p.soft", null, `Not covered: ${answer.unanswered.join("; ")}`),
  h("p.line", null, "True to the source:", answer.check ? scores(answer.check) : badge("unchecked", "delivered unchecked")),
  answer.confidence != null &&
    h("p.line", null, "Answers the question:", badge(isDoubtful(answer) ? "warn" : "pass", `${percent(answer.confidence)} likely`)),
  fold(`${count(answer.citations.length, "source")}: ${[...new Set(answer.citations.map((each) => each.source))].join(", ")}`,
    answer.citations.map((each) => passage({ ...each, title: `[${each.n}] ${each.title}` }))),
];

export function answerView(answer, { traced = false } = {}) {
  const judge = h("p.line.judge", null, answer.audit ? judged(answer.audit) : h("span.soft", null, "The judge has not reported yet."));
  if (!answer.audit) awaitJudge(answer.id, judge);
  const { millis, llmCalls, cost } = answer.usage;
  return [
    answer.status === "answered" ? delivered(answer) : declined(answer),
    answer.removed.length > 0 && fold(`${count(answer.removed.length, "claim")} removed`, claimList(answer.removed)),
    fold(`${count(answer.trace.length, "step")} · ${duration(millis)} · ${count(llmCalls, "LLM call")}${cost == null ? "" : ` · cost ${cost.toPrecision(2)}`}`,
      h("ol.steps", null, answer.trace.map(step)), traced),
    h("footer", null, judge, choice(answer.id, "helpful", [[thumb("up"), "Helpful"], [thumb("down"), "Not helpful"]], { value: answer.feedback?.helpful })),
  ];
}
