// The list of answers. Its filters and its page are in the address.
import { addressOf, follow, go, state } from "./address.js";
import { call } from "./api.js";
import { callerName } from "./audit-traffic.js";
import { badge, button, duration, field, h, load, percent, put, row, table, when } from "./dom.js";

const HEADINGS = ["Question", "Caller", "Outcome", "First draft", "Faithfulness", "Rewrites", "Took", "When"];

function entry(each) {
  const target = { ...state(), answer: each.id };
  const onclick = (event) => event.ctrlKey || event.metaKey || event.shiftKey || (event.preventDefault(), go(target));
  return row(h("a.asked", { href: addressOf(target), dir: "auto", onclick }, each.question), callerName(each.caller),
    each.withdrawn ? badge("fail", "withdrawn") : badge(each.status), each.verdict && badge(each.verdict),
    percent(each.faithfulness), each.rewrites, duration(each.millis), when(each.time));
}

const select = (name, values) =>
  h("select", { name }, h("option", { value: "" }, "Any"), values.map((value) => h("option", { value }, value.replace("_", " "))));

/** What the filters that came from other parts of the page leave in the list. */
const narrowing = ({ gap, via, caller, unfaithful, from, to, bot, version }) =>
  [gap && "In the gap that you chose", via && `Asked by ${callerName({ name: caller, via })}`,
    unfaithful && `${[bot, version].filter(Boolean).join(" ")}: answers from ${when(from)} to ${when(to)} with a claim that is not supported`].filter(Boolean).join(" · ");

/** `scope` gives the period and the bot of an address. `narrow` sets filters from another part of the page. */
export function answerList(scope) {
  const [results, exports, narrowed] = [h("div"), h("div.line"), h("p.line", { role: "status" })];
  const oninput = ({ target }) => go({ ...state(), before: null, [target.name]: target.value }, { replace: target.name === "q" && Boolean(state().q) });
  const form = h("form.line", { role: "search", oninput, onsubmit: (event) => event.preventDefault() },
    field("Search", h("input", { type: "search", name: "q" })),
    field("Outcome", select("status", ["answered", "not_found", "off_topic", "withheld", "failed"])),
    field("First draft", select("verdict", ["PASS", "WARN", "FAIL", "UNCHECKED"])),
    field("Judge", select("judge", ["passed", "failed"])),
    field("Feedback", select("feedback", ["helpful", "unhelpful", "commented"])), exports);

  function narrow(filter) {
    const { days, bot } = state();
    go({ days, bot, ...filter });
    form.scrollIntoView({ behavior: "smooth" });
  }

  function show({ before, ...filters }) {
    [...form.elements].forEach((control) => control.value !== (filters[control.name] ?? "") && (control.value = filters[control.name] ?? ""));
    const query = new URLSearchParams(filters);
    const page = (cursor) => (go({ ...state(), before: cursor }), form.scrollIntoView());
    put(narrowed, narrowing(filters) && [narrowing(filters), button("Show all", () => narrow({}))]);
    put(exports,
      h("a.button", { href: `/api/v1/audit/answers.csv?${query}`, download: "answers.csv" }, "Export CSV"),
      h("a.button", { href: `/api/v1/audit/questions.jsonl?${query}`, download: "questions.jsonl" }, "Export an evaluation set"));
    load(results, async () => {
      const { answers, next } = await call(`answers?${query}${before ? `&before=${encodeURIComponent(before)}` : ""}`);
      return [
        answers.length ? table("Answers", HEADINGS, answers.map(entry)) : h("p", null, "No answer matches."),
        h("div.line", null, before && button("Newest", () => page(null)), next && button("Older", () => page(next))),
      ];
    });
  }

  follow(({ answer, ...rest }) => ({ ...rest, ...scope(rest) }), show);
  return { narrow, element: [form, narrowed, results] };
}
