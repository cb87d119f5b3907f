import { follow, go, state } from "./address.js";
import { call } from "./api.js";
import { answerDialog } from "./audit-answer.js";
import { answerList } from "./audit-answers.js";
import { botCharts, faithfulness, sum } from "./audit-bots.js";
import { callers, failures } from "./audit-traffic.js";
import { gaps, reviewQueue } from "./audit-review.js";
import { chart } from "./charts.js";
import { count, duration, field, h, load, percent, put } from "./dom.js";

const PERIODS = { 1: "The last day", 7: "The last week", 30: "The last 30 days", 365: "The last year" };

const OWN = "plumbline";

function outcomes({ buckets, failed }) {
  const all = { ...sum(buckets), failed };
  const asked = (all.answers ?? 0) - (sum(buckets).failed ?? 0) + failed; // an answer that broke off is in both
  const tile = (name, number, tone, share) => h(`li.card.${tone}`, null, h("b", null, number.toLocaleString()), h("span.soft", null, name, share && asked > 0 && ` · ${percent(number / asked)}`));
  return [tile("asked", asked, "accent"), ["answered", "not_found", "off_topic", "withheld", "failed"].map((name) => tile(name.replace("_", " "), all[name] ?? 0, name, true))];
}

function charts(buckets, narrow) {
  const all = sum(buckets);
  const counted = (colours) => Object.entries(colours).map(([name, colour]) => [name.replace("_", " "), colour, (totals) => totals[name]]);
  const drafts = (all.PASS ?? 0) + (all.WARN ?? 0) + (all.FAIL ?? 0) + (all.UNCHECKED ?? 0);
  const mean = (title, sum, over, format) =>
    chart(title, all[over] ? format(all[sum] / all[over]) : "–", buckets, [["mean", "accent", (totals) => totals[sum] / totals[over]]], format);
  const money = (cost) => cost.toPrecision(3);
  return [
    chart("Outcomes", all.answers ? `${percent((all.answered ?? 0) / all.answers)} answered` : "–", buckets, counted({ answered: "pass", not_found: "warn", withheld: "fail", off_topic: "none" }), String),
    chart("First-draft verdicts", drafts ? `${percent((all.PASS ?? 0) / drafts)} pass` : "–", buckets, counted({ PASS: "pass", WARN: "warn", FAIL: "fail", UNCHECKED: "none" }), String),
    faithfulness("First-draft faithfulness", buckets, {}, narrow),
    mean("Rewrites a question", "rewrites", "answers", (value) => value.toFixed(2)),
    mean("Mean latency", "millis", "answers", duration),
    chart("LLM cost", all.cost == null ? "–" : money(all.cost), buckets, [["cost", "accent", (totals) => totals.cost]], money),
  ];
}

function agreement({ kappa, kappaInterval, kappaReason, confusion }) {
  const total = Object.values(confusion).reduce((a, b) => a + b);
  const labels = count(total, "label");
  if (!total) return "Label some drafts, to learn how far the checker agrees with you.";
  return kappa == null
    ? `Kappa, from ${labels} on randomly drawn drafts. ${kappaReason}`
    : `The checker's kappa is ${kappa.toFixed(2)} (${kappaInterval.low.toFixed(2)} to ${kappaInterval.high.toFixed(2)}), from ${labels} on randomly drawn drafts.`;
}

const card = (title, ...content) => h("section.card", null, h("h2", null, title), content);

export function show(main) {
  const [totals, grid, kappa, lists] = [h("ul.totals", { "aria-label": "Questions by outcome" }), h("div.charts"), h("p.soft.kappa"), h("div")];
  const scopeOf = ({ days = "7", bot = OWN }) => ({ days, bot });
  const scope = () => scopeOf(state());
  const choose = () => go({ days: period.value, bot: bot.value });
  const period = h("select", { onchange: choose }, Object.entries(PERIODS).map(([days, label]) => h("option", { value: days }, label)));
  const bot = h("select", { onchange: choose }, h("option", { value: OWN }, OWN));
  const [botField, bots, rated] = [field("Bot", bot), h("div"), h("p.soft")];
  const answers = answerList(scopeOf);
  const compare = () =>
    load(bots, async () => {
      const all = (await call(`audit/bots?days=${encodeURIComponent(scope().days)}&limit=100`)).bots;
      const chosen = scope().bot;
      put(bot, [...new Set([OWN, chosen, ...all.map((each) => each.bot)])].map((name) => h("option", { value: name, selected: name === chosen }, name)));
      botField.hidden = bot.length === 1;
      return bot.length > 1 && [h("h2", null, "Faithfulness by bot and version"), botCharts(all, answers.narrow)];
    });
  const summarize = () =>
    load(grid, async () => {
      const summary = await call(`audit/summary?${new URLSearchParams(scope())}`);
      put(kappa, agreement(summary.review));
      put(totals, outcomes(summary));
      put(rated, `Feedback: ${summary.feedback.helpful} helpful, ${summary.feedback.unhelpful} not helpful, ${count(summary.feedback.commented, "comment")}.`);
      return charts(summary.buckets, answers.narrow);
    });

  function showScope(shown) {
    const days = encodeURIComponent((period.value = shown.days));
    summarize();
    compare();
    put(lists,
      h("div.columns", null,
        card("Gaps", h("p.soft", null, "What people asked in vain, most asked first."), gaps(days, answers.narrow)),
        card("Review", kappa, reviewQueue(new URLSearchParams(scope()), summarize), h("p", null, h("a", { href: `/api/v1/labels?days=${days}`, download: "labels.jsonl" }, "Download the labels")))),
      h("div.columns", null, card("Callers", callers(days, answers.narrow)), card("Failed questions", failures(days))));
  }

  botField.hidden = true;
  put(main, h("div.heading", null, h("h1", null, "Audit"), h("div.line", null, botField, field("Period", period))), totals, rated, grid, bots, lists, card("Answers", answers.element));
  follow(scopeOf, showScope);
  answerDialog(summarize);
}
