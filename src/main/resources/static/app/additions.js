// What a person has chosen to add. Nothing is sent until they confirm it, with its readers in view.
import { call } from "./api.js";
import { action, button, field, h, notify, put, row, table } from "./dom.js";
import { chosenFiles, droppedFiles } from "./folders.js";
import { namesIn, readers } from "./names.js";

/** `send` gets the confirmed items, each as { name, file or url, given, replaces }. */
export function additions(send) {
  const chosen = new Map();
  const [tags, groups] = [h("input", { type: "text", oninput: edited("tags") }), h("input", { type: "text", oninput: edited("groups") })];
  const url = h("input", { type: "url", required: true });
  const review = h("div", { role: "status" });
  let known = { documents: [], defaultGroups: [] };

  // What is typed while a replacement is in view is meant for it. What was left from an earlier upload is not.
  function edited(name) {
    return () => (chosen.forEach((item) => (item.takes[name] = true)), show());
  }

  const existing = ({ name }) => known.documents.find((each) => each.path === name.normalize());

  /** An empty box is left out, so that a replaced document keeps what it has. */
  const given = (item) => Object.fromEntries(Object.entries({ tags: namesIn(tags.value), groups: namesIn(groups.value) })
    .filter(([name, names]) => names.length && (!existing(item) || item.takes[name])));

  function line(item) {
    const [old, typed, sent] = [existing(item), namesIn(groups.value), given(item).groups];
    const take = h("input", { type: "checkbox", checked: item.takes.groups, "aria-label": `Give ${item.name} the groups above`,
      onchange: ({ target }) => ((item.takes.groups = target.checked), put(who, readers(given(item).groups ?? old.groups))) });
    const who = h("strong", null, readers(sent ?? old?.groups ?? known.defaultGroups));
    return row(
      [item.name, old && h("small.problem", null, "Replaces the document of this name.")],
      [who, old && typed.length > 0 && h("label.line", null, take, h("span.soft", null, `Use the groups above, in place of its own (${readers(old.groups)})`))],
      h("button.quiet", { type: "button", "aria-label": `Leave out ${item.name}`, onclick: () => (chosen.delete(item.name), show()) }, "Leave out"));
  }

  function confirm() {
    send([...chosen.values()].map((item) => ({ ...item, given: given(item), replaces: Boolean(existing(item)) })));
    cancel();
  }

  function cancel() {
    chosen.clear();
    show();
  }

  function show() {
    const items = [...chosen.values()];
    put(review, items.length > 0 && [
      h("div.limited", null, table("To be added", ["Document", "Who may read it", "Actions"], items.map(line))),
      h("p.line", null, action(items.some(existing) ? "Replace and upload" : "Upload", confirm, ".primary"), button("Cancel", cancel, ".quiet"))]);
  }

  /** The items may be a promise. */
  async function choose(items) {
    try {
      const fresh = await items;
      if (!fresh.length) throw new Error("There are no files in that folder.");
      known = await call("documents");
      fresh.forEach((item) => chosen.set(item.name, { ...item, takes: { tags: false, groups: false } }));
      show();
    } catch (error) {
      notify(error.message, true);
    }
    review.scrollIntoView({ block: "nearest" });
  }

  const onchange = ({ target }) => (choose(chosenFiles(target.files)), (target.value = ""));
  function onsubmit(event) {
    event.preventDefault();
    const address = url.value.replace(/#.*/, "").replaceAll(" ", "%20");
    choose([{ name: address, url: address }]);
  }

  return {
    chooseDropped: (transfer) => choose(droppedFiles(transfer)),
    element: [
      h("div.columns", null,
        field("Upload files, or drop them here", h("input", { type: "file", multiple: true, onchange })),
        field("Or a whole folder", h("input", { type: "file", webkitdirectory: true, onchange })),
        h("form.line", { onsubmit }, field("Or a web page's URL", url), h("button", null, "Add"))),
      h("div.columns", null, field("Tags for what you add (optional, with commas between)", tags), field("Groups that may read it (optional, with commas between)", groups)),
      review],
  };
}
