import { choice } from "./answer.js";
import { call } from "./api.js";
import { badge, button, count, h, load, when } from "./dom.js";
import { passage } from "./evidence.js";
import { prose } from "./prose.js";

export const LABELS = ["Hallucinated", "Supported"];

export function gaps() {
  const place = h("div");
  const entry = (gap) =>
    h("li", null, badge("warn", `${gap.count}×`),
      h("div", null, gap.questions[0], h("small.soft", null, [...gap.questions.slice(1), `last asked ${when(gap.lastAsked)}`].join(" · "))),
      button("Dismiss", () => load(place, () => call(`audit/gaps/${gap.id}`, "DELETE").then(list)), ".quiet"));
  async function list() {
    const { gaps } = await call("audit/gaps");
    return gaps.length ? h("ol.gaps", null, gaps.map(entry)) : h("p", null, "No question has gone unanswered.");
  }
  load(place, list);
  return place;
}

/** One draft at a time, without the checker's verdict, which would sway the reviewer. */
export function reviewQueue(onLabel) {
  const place = h("div.review", { tabindex: -1 });
  async function next(skipped) {
    const { items } = await call("audit/queue");
    if (!items.length) return h("p", null, "No draft is waiting for review.");
    const item = items[skipped % items.length];
    const again = (skip) => load(place, () => next(skip)).then(() => place.focus());
    return [
      h("p.line", null, badge("none", item.reason), h("b", null, item.question)), prose(item.draft),
      h("details", { open: true }, h("summary", null, count(item.evidence.length, "passage")), item.evidence.map((each) => passage(each))),
      h("div.line", null,
        choice(item.id, "hallucinated", LABELS, { about: "draft", done: () => (onLabel(), again(skipped)) }),
        items.length > 1 && button("Skip", () => again(skipped + 1), ".quiet")),
    ];
  }
  load(place, () => next(0));
  return place;
}
