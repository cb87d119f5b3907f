// The list of the caller's conversations, beside the chat.
import { call } from "./api.js";
import { action, button, h, load, when } from "./dom.js";

/** Shows the conversation, or with no id a new one. */
export function open(id) {
  sessionStorage.clear();
  if (id) sessionStorage.conversation = id;
  location.reload();
}

export function conversationList(current) {
  const list = h("div");
  const wide = matchMedia("(min-width: 60rem)");
  const fold = h("details", { open: wide.matches }, h("summary", null, "Conversations"), list);
  wide.onchange = () => (fold.open = wide.matches);

  async function remove({ id, title }) {
    if (!confirm(`Delete the conversation “${title}”?`)) return;
    await load(list, () => call(`conversations/${id}`, "DELETE").then(() => (id === current ? open() : entries())));
  }

  const entry = (each) =>
    h("li", null,
      h("button.link", { type: "button", "aria-current": each.id === current && "true", onclick: () => open(each.id) },
        h("span", null, each.title), h("small.soft", null, when(each.updatedAt))),
      action("×", () => remove(each), ".quiet", { "aria-label": `Delete the conversation “${each.title}”` }));

  async function entries() {
    const { conversations } = await call("conversations?limit=200");
    return conversations.length ? h("ul", null, conversations.map(entry)) : h("p.soft", null, "None yet.");
  }

  const refresh = () => load(list, entries);
  refresh();
  return { refresh, element: h("aside.conversations", { "aria-label": "Your conversations" }, button("New chat", () => open()), fold) };
}
