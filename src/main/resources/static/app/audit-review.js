import { call, unlessGone } from "./api.js";
import { action, badge, button, count, h, load, problem, put, when } from "./dom.js";
import { passage } from "./evidence.js";
import { labelling, labelName } from "./feedback.js";
import { prose } from "./prose.js";

const REASONS = { random: "drawn at random", doubtful: "doubtful" };

/** Says in the element what was just done, with a button that takes it back. */
const offerUndo = (element, done, undo) =>
  put(element, h("span.soft", null, done), action("Undo", () => undo().then(() => put(element), (error) => put(element, problem(error))), ""));

/** `narrow` shows a gap's answers. */
export function gaps(days, narrow) {
  const [place, last] = [h("div"), h("div.line", { role: "status" })];
  async function dismiss({ id, title }) {
    try {
      await call(`audit/gaps/${id}`, "DELETE").catch(unlessGone);
      offerUndo(last, `Dismissed “${title}”.`, () => call(`audit/gaps/${id}/restore`, "POST").then(() => load(place, list)));
      await load(place, list);
    } catch (error) {
      put(last, problem(error));
    }
  }
  const entry = (gap) =>
    h("li", null, badge("warn", `${gap.count}×`),
      h("div", null, button(gap.title, () => narrow({ gap: gap.id }), ".link"),
        h("small.soft", null, [...gap.questions.filter((each) => each !== gap.title), `last asked ${when(gap.lastAsked)}`].join(" · "))),
      action("Dismiss", () => dismiss(gap)));
  async function list() {
    const { gaps } = await call(`audit/gaps?days=${days}`);
    return gaps.length ? h("ol.gaps", null, gaps.map(entry)) : h("p", null, "No question has gone unanswered.");
  }
  load(place, list);
  return [place, last];
}

/** One draft at a time, without the checker's verdict, which would sway the reviewer. */
export function reviewQueue(query, onLabel) {
  const [place, last] = [h("div.review", { tabindex: -1 }), h("div.line", { role: "status" })];
  const show = (skipped, id) => load(place, () => next(skipped, id)).then(() => place.focus({ preventScroll: true }));
  async function next(skipped, id) {
    const { items } = await call(`audit/queue?${query}`);
    if (!items.length) return h("p", null, "No draft is waiting for review.");
    const item = items.find((each) => each.id === id) ?? items[skipped % items.length];
    function labelled(hallucinated, _, undo) {
      offerUndo(last, `Labelled “${item.question}” as ${labelName(hallucinated).toLowerCase()}.`, () => undo().then(() => (onLabel(), show(skipped, item.id))));
      onLabel();
      return show(skipped);
    }
    return [
      h("p.line", null, badge("none", REASONS[item.reason]), h("b", null, item.question)), prose(item.draft),
      h("details", { open: true }, h("summary", null, count(item.evidence.length, "passage")), item.evidence.map((each) => passage(each))),
      h("div.line", null, labelling(item.id, labelled), items.length > 1 && action("Skip", () => show(skipped + 1))),
    ];
  }
  load(place, () => next(0));
  return [place, last];
}
