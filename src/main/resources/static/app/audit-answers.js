import { answerView } from "./answer.js";
import { call } from "./api.js";
import { callerName } from "./audit-traffic.js";
import { action, badge, button, duration, field, h, load, percent, put, row, table, when } from "./dom.js";
import { checkedText, claimList, scores } from "./evidence.js";
import { labelling, labelName, withdrawLabel } from "./feedback.js";

const labelList = (feedback) =>
  (feedback?.labels ?? []).map(({ hallucinated, about, reviewer, time }) =>
    h("p.line", null, badge(hallucinated ? "fail" : "pass", labelName(hallucinated)), h("span.soft", null, `the ${about}, by ${reviewer || "a reviewer"}, ${when(time)}`)));

async function story(id) {
  const answer = await call(`answers/${id}`);
  const { draft, draftCheck, evidence, caller, resolvedQuestion, bot = "plumbline", version, traceId } = answer.audit ?? {};
  const { helpful, comment } = answer.feedback ?? {};
  const isOwn = bot === "plumbline";
  const labels = h("div", null, labelList(answer.feedback));
  const undo = () => load(labels, () => withdrawLabel(id).then(() => call(`answers/${id}`)).then(({ feedback }) => labelList(feedback)));
  return [
    h("h2", null, answer.question),
    h("p.soft", null, [caller && `Asked by ${callerName(caller)}`, resolvedQuestion && resolvedQuestion !== answer.question && `read as “${resolvedQuestion}”`].filter(Boolean).join(", ")),
    isOwn ? answerView(answer, { forReview: true }) : [
      h("p.soft", null, [`Answered by ${bot}`, version && `version ${version}`, traceId && `trace ${traceId}`].filter(Boolean).join(", ")),
      !(draft && draftCheck) && [h("p", null, answer.answer), h("p.soft", null, answer.audit.scores.reasons.join("; "))],
    ],
    (helpful != null || comment) && h("p.line", null, "The asker said:", helpful != null && badge(helpful ? "pass" : "fail", helpful ? "helpful" : "not helpful"), comment && h("q", null, comment)),
    draft && draftCheck && [
      isOwn && h("h3", null, "The first draft"), checkedText(draft, draftCheck.claims, evidence),
      !isOwn && claimList(draftCheck.claims.filter((claim) => claim.support !== "supported")),
      h("div.line", null, scores(draftCheck), labelling(id, (_, feedback) => put(labels, labelList(feedback), action("Undo", undo, "")))),
    ],
    labels,
  ];
}

export function open(id) {
  const content = h("div");
  const dialog = h("dialog.card", { "aria-label": "An answer and its trace", onclose: () => dialog.remove() }, button("Close", () => dialog.close(), ".quiet.close"), content);
  document.body.appendChild(dialog).showModal();
  load(content, () => story(id));
}

const entry = (each) =>
  row(button(each.question, () => open(each.id), ".link"), callerName(each.caller), each.withdrawn ? badge("fail", "withdrawn") : badge(each.status), each.verdict && badge(each.verdict),
    percent(each.faithfulness), each.rewrites, duration(each.millis), when(each.time));

const select = (name, values) =>
  h("select", { name }, h("option", { value: "" }, "Any"), values.map((value) => h("option", { value }, value.replace("_", " "))));

/** `scope` gives the page's period and bot. `narrow` adds a filter from another part of the page, under a description. */
export function answerList(scope) {
  const [results, exports, narrowed] = [h("div"), h("div.line"), h("p.line", { role: "status" })];
  let extra = {};
  const form = h("form.line", { role: "search", oninput: () => page(), onsubmit: (event) => event.preventDefault() },
    field("Search", h("input", { type: "search", name: "q" })),
    field("Outcome", select("status", ["answered", "not_found", "off_topic", "withheld"])),
    field("First draft", select("verdict", ["PASS", "WARN", "FAIL", "UNCHECKED"])),
    field("Feedback", select("feedback", ["helpful", "unhelpful", "commented"])), exports);

  function page(before) {
    const filter = new URLSearchParams({ ...Object.fromEntries(new FormData(form)), ...scope(), ...extra });
    put(exports,
      h("a.button", { href: `/api/v1/audit/answers.csv?${filter}`, download: "answers.csv" }, "Export CSV"),
      h("a.button", { href: `/api/v1/audit/questions.jsonl?${filter}`, download: "questions.jsonl" }, "Export an evaluation set"));
    load(results, async () => {
      const { answers, next } = await call(`answers?${filter}${before ? `&before=${encodeURIComponent(before)}` : ""}`);
      return [
        answers.length ? table("Answers", ["Question", "Caller", "Outcome", "First draft", "Faithfulness", "Rewrites", "Took", "When"], answers.map(entry)) : h("p", null, "No answer matches."),
        h("div.line", null, before && button("Newest", () => page()), next && button("Older", () => page(next))),
      ];
    });
  }
  function narrow(filter, description) {
    extra = filter;
    form.reset();
    put(narrowed, description && [description, button("Show all", () => narrow({}))]);
    page();
    form.scrollIntoView({ behavior: "smooth" });
  }
  return { narrow, refresh: () => ((extra = {}), put(narrowed), page()), element: [form, narrowed, results] };
}
