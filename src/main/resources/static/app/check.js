import { call } from "./api.js";
import { badge, count, field, h, load, percent, put, row, table } from "./dom.js";
import { checkedText, claimList, scores } from "./evidence.js";

/** The longest that the two clicks of one are apart, in milliseconds. A check can be quicker. */
const DOUBLE_CLICK = 500;

/** Quoted, and with an apostrophe before anything that a spreadsheet would run as a formula. */
const cell = (value) => `"${String(value ?? "").replace(/^(?=[\s\p{Cc}]*[-=+@＝＋－＠])/u, "'").replaceAll('"', '""')}"`;

const rowOf = ({ sheetRow, row }) => sheetRow ?? row;

function download(results) {
  const lines = [["row", "id", "verdict", "faithfulness", "claim", "support", "reason", "evidence", "answer"]];
  for (const result of results) {
    for (const claim of result.claims?.length ? result.claims : [{ reason: result.error, evidence: [] }]) {
      const quotes = claim.evidence.map((each) => each.quote).join("\n");
      lines.push([rowOf(result), result.id, result.verdict ?? "ERROR", result.faithfulness, claim.text, claim.support, claim.reason, quotes, result.answer]);
    }
    for (const { text } of result.ignored ?? []) {
      lines.push([rowOf(result), result.id, result.verdict, result.faithfulness, text, "ignored", "it asserts nothing", "", result.answer]);
    }
  }
  const csv = new Blob(["\uFEFF", lines.map((line) => `${line.map(cell).join(",")}\r\n`).join("")], { type: "text/csv" });
  return h("a.button", { href: URL.createObjectURL(csv), download: "checked.csv" }, "Download the results");
}

const ignored = (check) =>
  check.ignored.length > 0 && h("p.soft", null, "Not checked, because it asserts nothing: ", check.ignored.map((each) => `“${each.text}”`).join(" "));

async function one(answer, context, question) {
  if (!answer.trim()) throw new Error("The answer is empty. Paste the text that is to be checked.");
  const useDocuments = !context.trim();
  const check = await call("check", "POST", { answer, contexts: useDocuments ? [] : [context], question, useDocuments });
  return h("div.card", null,
    h("p.line", null, scores(check)),
    checkedText(answer, check.claims, check.citations ?? [{ n: 1, title: "Context", text: context }]), claimList(check.claims), ignored(check));
}

async function batch(file) {
  // Under this type the server reads any table, even one of a single JSON row.
  const { summary, results } = await call("check", "POST", new Blob([file], { type: "text/csv" }));
  const totals = Object.entries({ ...summary.verdicts, ...(summary.errors && { ERROR: summary.errors }) });
  const leading = ({ claims }) => (claims.find((claim) => claim.support !== "supported") ?? claims[0])?.text ?? "No claims";
  const detail = (result) => (result.error ? `${result.sheetRow ? `Row ${result.sheetRow}` : `Line ${result.line}`}: ${result.error}` : h("details", null, h("summary", null, leading(result)), claimList(result.claims), ignored(result)));
  return h("div.card", null,
    h("p.line", null, count(summary.rows, "row"), totals.map(([verdict, rows]) => badge(verdict, `${rows} ${verdict}`)), download(results)),
    table("Results", ["Row", "Verdict", "Faithfulness", "Claims"],
      results.map((result) => row([rowOf(result), result.id && h("small.soft", null, result.id)], badge(result.verdict ?? "ERROR"), percent(result.faithfulness), detail(result)))));
}

export function show(main) {
  const [context, answer] = [false, true].map((required) => h("textarea", { rows: 7, required }));
  const question = h("input", { type: "text" });
  const result = h("div", { "aria-live": "polite" });
  const submit = h("button.primary", null, "Check");
  async function run(work) {
    if (submit.disabled) return;
    submit.disabled = true;
    await Promise.all([load(put(result, h("p.soft", null, "Checking…")), work), new Promise((resolve) => setTimeout(resolve, DOUBLE_CLICK))]);
    submit.disabled = false;
    result.scrollIntoView({ block: "nearest" });
  }
  const onsubmit = (event) => (event.preventDefault(), run(() => one(answer.value, context.value, question.value)));
  const onchange = ({ target }) => target.files[0] && run(() => batch(target.files[0])).then(() => (target.value = ""));
  put(main,
    h("h1", null, "Check an answer"),
    h("p.soft", null, "From any pipeline, claim by claim, against the sources that it was given or against your documents."),
    h("form.card", { onsubmit },
      h("div.columns", null, field("Context (leave it empty to check against the documents)", context), field("Answer", answer)),
      field("Question (optional)", question),
      h("div.line", null, submit,
        field("Or a CSV with the columns answer and contexts", h("input", { type: "file", accept: ".csv,.tsv,.jsonl,.json", onchange })))),
    result);
}
