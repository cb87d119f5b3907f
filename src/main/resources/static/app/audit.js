import { call } from "./api.js";
import { answerList } from "./audit-answers.js";
import { gaps, reviewQueue } from "./audit-review.js";
import { chart } from "./charts.js";
import { count, duration, field, h, load, percent, put } from "./dom.js";

const PERIODS = { 1: "The last day", 7: "The last week", 30: "The last 30 days", 365: "The last year" };

function charts(buckets) {
  const all = {};
  buckets.forEach(({ totals }) => Object.entries(totals).forEach(([name, total]) => (all[name] = (all[name] ?? 0) + total)));
  const counted = (colours) => Object.entries(colours).map(([name, colour]) => [name.replace("_", " "), colour, (totals) => totals[name]]);
  const drafts = (all.PASS ?? 0) + (all.WARN ?? 0) + (all.FAIL ?? 0) + (all.UNCHECKED ?? 0);
  const mean = (title, sum, over, format, top) =>
    chart(title, all[over] ? format(all[sum] / all[over]) : "–", buckets, [["mean", "accent", (totals) => totals[sum] / totals[over]]], format, top);
  const money = (cost) => cost.toPrecision(3);
  return [
    chart("Outcomes", count(all.answers ?? 0, "question"), buckets, counted({ answered: "pass", not_found: "warn", withheld: "fail", off_topic: "none" }), String),
    chart("First-draft verdicts", drafts ? `${percent((all.PASS ?? 0) / drafts)} pass` : "–", buckets, counted({ PASS: "pass", WARN: "warn", FAIL: "fail", UNCHECKED: "none" }), String),
    mean("First-draft faithfulness", "faithfulness", "scored", percent, 1),
    mean("Rewrites a question", "rewrites", "answers", (value) => value.toFixed(2)),
    mean("Mean latency", "millis", "answers", duration),
    chart("LLM cost", all.cost == null ? "–" : money(all.cost), buckets, [["cost", "accent", (totals) => totals.cost]], money),
  ];
}

function agreement({ kappa, kappaInterval, kappaReason, confusion }) {
  const labels = count(Object.values(confusion).reduce((a, b) => a + b), "label");
  return kappa == null
    ? `Kappa, from ${labels} on randomly drawn drafts. ${kappaReason}`
    : `The checker's kappa is ${kappa.toFixed(2)} (${kappaInterval.low.toFixed(2)} to ${kappaInterval.high.toFixed(2)}), from ${labels} on randomly drawn drafts.`;
}

export function show(main) {
  const [grid, kappa] = [h("div.charts"), h("p.soft.kappa")];
  const period = h("select", { onchange: summarize }, Object.entries(PERIODS).map(([days, label]) => h("option", { value: days, selected: days === "7" }, label)));
  function summarize() {
    load(grid, async () => {
      const summary = await call(`audit/summary?days=${period.value}`);
      put(kappa, agreement(summary.review));
      return charts(summary.buckets);
    });
  }
  summarize();
  put(main,
    h("div.heading", null, h("h1", null, "Audit"), field("Period", period)), grid,
    h("div.columns", null,
      h("section.card", null, h("h2", null, "Gaps"), h("p.soft", null, "What people asked in vain, most asked first."), gaps()),
      h("section.card", null, h("h2", null, "Review"), kappa, reviewQueue(summarize))),
    h("section.card", null, h("h2", null, "Answers"), answerList()));
}
