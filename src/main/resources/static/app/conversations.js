// The list of the caller's conversations, beside the chat.
import { call, unlessGone } from "./api.js";
import { action, h, load, problem, put, when } from "./dom.js";
import { unanswered } from "./unanswered.js";

/** `stop` ends the question in hand, whose answer would bring the current conversation back after its deletion. */
export function conversationList(current, stop) {
  const [list, failure] = [h("div"), h("div")];
  const wide = matchMedia("(min-width: 60rem)");
  const fold = h("details", { open: wide.matches }, h("summary", null, "Conversations"), failure, list);
  wide.onchange = () => (fold.open = wide.matches);

  async function remove({ id, title }) {
    if (!confirm(`Delete the conversation “${title}”?`)) return;
    const kept = unanswered(id);
    try {
      await (id === current ? stop() : Promise.all(kept.all().filter((each) => each.isRunning).map((each) => call(`answers/${each.id}/stop`, "POST"))));
      await call(`conversations/${id}`, "DELETE").catch(unlessGone);
    } catch ({ message }) {
      return put(failure, problem({ message: `It was not deleted. ${message}` }));
    }
    kept.clear();
    put(failure);
    if (id === current) location.replace("/");
    else refresh();
  }

  const entry = (each) =>
    h("li", null,
      h("a.link", { href: `/?c=${encodeURIComponent(each.id)}`, "aria-current": each.id === current && "true" },
        h("span", { dir: "auto" }, each.title), h("small.soft", null, when(each.updatedAt))),
      action("×", () => remove(each), ".quiet", { "aria-label": `Delete the conversation “${each.title}”` }));

  const refresh = () =>
    load(list, async () => {
      const { conversations } = await call("conversations?limit=200");
      return conversations.length ? h("ul", null, conversations.map(entry)) : h("p.soft", null, "None yet.");
    });
  refresh();
  return { refresh, element: h("aside.conversations", { "aria-label": "Your conversations" }, h("a.button", { href: "/" }, "New chat"), fold) };
}
