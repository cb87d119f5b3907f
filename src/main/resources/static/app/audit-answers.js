import { answerView, choice } from "./answer.js";
import { call } from "./api.js";
import { LABELS } from "./audit-review.js";
import { badge, button, duration, field, h, load, percent, put, row, table, when } from "./dom.js";
import { checkedText, scores } from "./evidence.js";

async function story(id) {
  const answer = await call(`answers/${id}`);
  const { draft, draftCheck, evidence } = answer.audit ?? {};
  return [
    h("h2", null, answer.question), answerView(answer, { traced: true }),
    draft && draftCheck && [
      h("h3", null, "The first draft"), checkedText(draft, draftCheck.claims, evidence),
      h("div.line", null, scores(draftCheck), choice(id, "hallucinated", LABELS, { about: "draft", value: answer.feedback?.hallucinated })),
    ],
  ];
}

function open(id) {
  const content = h("div");
  const dialog = h("dialog.card", { "aria-label": "An answer and its trace", onclose: () => dialog.remove() }, button("Close", () => dialog.close(), ".quiet.close"), content);
  document.body.appendChild(dialog).showModal();
  load(content, () => story(id));
}

const entry = (each) =>
  row(button(each.question, () => open(each.id), ".link"), badge(each.status), each.verdict && badge(each.verdict),
    percent(each.faithfulness), each.rewrites, duration(each.millis), when(each.time));

const select = (name, values) =>
  h("select", { name }, h("option", { value: "" }, "Any"), values.map((value) => h("option", { value }, value.replace("_", " "))));

export function answerList() {
  const [results, exports] = [h("div"), h("div.line")];
  const form = h("form.line", { role: "search", oninput: () => page(), onsubmit: (event) => event.preventDefault() },
    field("Search", h("input", { type: "search", name: "q" })),
    field("Outcome", select("status", ["answered", "not_found", "off_topic", "withheld"])),
    field("First draft", select("verdict", ["PASS", "WARN", "FAIL", "UNCHECKED"])), exports);

  function page(before) {
    const filter = new URLSearchParams(new FormData(form));
    put(exports,
      h("a.button", { href: `/api/v1/audit/answers.csv?${filter}`, download: "answers.csv" }, "Export CSV"),
      h("a.button", { href: `/api/v1/audit/questions.jsonl?${filter}`, download: "questions.jsonl" }, "Export an evaluation set"));
    load(results, async () => {
      const { answers, next } = await call(`answers?${filter}${before ? `&before=${encodeURIComponent(before)}` : ""}`);
      return [
        answers.length ? table("Answers", ["Question", "Outcome", "First draft", "Faithfulness", "Rewrites", "Took", "When"], answers.map(entry)) : h("p", null, "No answer matches."),
        h("div.line", null, before && button("Newest", () => page()), next && button("Older", () => page(next))),
      ];
    });
  }
  page();
  return [form, results];
}
