// Who asked, and which questions ended in an error.
import { call } from "./api.js";
import { button, h, load, percent, row, table, when } from "./dom.js";

const WAYS = { key: "API key", oidc: "signed in", kafka: "Kafka", slack: "Slack", route: "your routes", anonymous: "no key" };

export const callerName = (caller) => (!caller ? "–" : caller.name ? `${caller.name} (${WAYS[caller.via]})` : WAYS[caller.via]);

function loaded(work) {
  const place = h("div.limited");
  load(place, work);
  return place;
}

/** `narrow` shows one caller's answers. */
export const callers = (days, narrow) =>
  loaded(async () => {
    const { callers } = await call(`audit/callers?days=${days}`);
    const entry = (each) =>
      row(button(callerName(each), () => narrow({ caller: each.name, via: each.via }), ".link"), each.questions, percent(each.answered / each.questions));
    return callers.length ? table("Callers", ["Caller", "Questions", "Answered"], callers.map(entry)) : h("p", null, "No caller is named in this period.");
  });

export const failures = (days) =>
  loaded(async () => {
    const { failures } = await call(`audit/failures?days=${days}`);
    const entry = ({ question, title, detail, caller, time }) =>
      h("li", null, question, h("small.problem", null, detail ?? title), h("small.soft", null, [caller && callerName(caller), when(time)].filter(Boolean).join(" · ")));
    return failures.length ? h("ul.claims.failures", { tabindex: 0, "aria-label": "Failed questions" }, failures.map(entry)) : h("p", null, "No question ended in an error.");
  });
