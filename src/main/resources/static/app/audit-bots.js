// The bots and their versions, side by side.
import { chart } from "./charts.js";
import { count, h, percent } from "./dom.js";

export function sum(buckets) {
  const all = {};
  buckets.forEach(({ totals }) => Object.entries(totals).forEach(([name, total]) => (all[name] = (all[name] ?? 0) + total)));
  return all;
}

/** A chart of faithfulness. A column leads, through `narrow`, to its answers that have a claim without support. */
export function faithfulness(title, buckets, filter, narrow) {
  const { faithfulness, scored } = sum(buckets);
  return chart(title, scored ? percent(faithfulness / scored) : "–", buckets, [["mean", "accent", (totals) => totals.faithfulness / totals.scored]], percent, 1,
    (span) => narrow({ ...filter, ...span, unfaithful: true }));
}

export const botCharts = (bots, narrow) =>
  h("div.charts", null, bots.map(({ bot, version, buckets }) => {
    const { answers, judged = 0 } = sum(buckets);
    const figure = faithfulness(`${bot} ${version}`.trim(), buckets, { bot, version }, narrow);
    figure.append(h("small.soft", null, `${count(answers, "answer")}, ${percent(judged / answers)} judged`));
    return figure;
  }));
