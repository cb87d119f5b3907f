import { additions } from "./additions.js";
import { call, documentAddress, linkTo } from "./api.js";
import { badge, count, field, h, notify, problem, put, row, table, when } from "./dom.js";
import { namesIn, textOf } from "./names.js";
import { accessCard } from "./access.js";
import { firstSource, isBusy, sourcesCard } from "./sources.js";
import { uploadQueue } from "./uploads.js";

const SHOWN = 200;
const OWNERS = { folder: "from the folder", settings: "from the settings", source: "from a source" };

const GROUPS_FROM = { settings: "from the settings", move: "kept from the restricted folder that it came from" };

const PROMPTS = {
  tags: ({ path }) => `Tags of ${path}, with commas between. Its folders and its own front matter add theirs.`,
  groups: ({ path, groups, groupsFrom }) => `Groups that may read ${path}, with commas between. With none, it ${groupsFrom === "settings" && groups.length
    ? `goes on following its folder (${textOf(groups)})` : "is open to everyone unless its folder has groups"}.`,
};

function readersOf({ groups, groupsFrom, rule }) {
  if (rule) return [textOf(groups), h("small.soft", null, "those whom its source admits")];
  return groups.length ? [textOf(groups), GROUPS_FROM[groupsFrom] && h("small.soft", null, GROUPS_FROM[groupsFrom])] : h("span.soft", null, "everyone");
}

export function show(main, { roles }) {
  const [list, sources, missing, progress] = [h("div"), h("div"), h("div"), h("p.soft", { role: "status" })];
  const filter = h("input", { type: "search", oninput: showList });
  const uploads = uploadQueue(refresh);
  const adding = additions(uploads.add);
  const isAdmin = roles.includes("admin");
  const access = isAdmin && accessCard(namesIn);
  let known = { documents: [] };
  let [timer, turn] = [undefined, 0];

  async function change(name, done, work) {
    notify(`${name}: working…`);
    await work().then(
      (entry) => notify(`${name}: ${entry?.status === "indexing" ? "still indexing" : done}.`),
      ({ message }) => notify(message.includes(name) ? message : `${name}: ${message}`, true));
    refresh();
  }

  function actions(entry) {
    const { path, origin } = entry;
    const act = (label, onclick) => h("button.quiet", { type: "button", "aria-label": `${label} ${path}`, onclick }, label.replace(" of", ""));
    function edit(name) {
      const own = name === "groups" && entry.groupsFrom === "settings" ? "" : textOf(entry[name]);
      const typed = prompt(PROMPTS[name](entry), own);
      if (typed !== null && typed.trim() !== own) change(path, `${name} changed`, () => call(documentAddress(path), "PATCH", { [name]: namesIn(typed) }));
    }
    return OWNERS[origin] ? [h("span.soft", null, OWNERS[origin]), entry.groupsFrom === "move" && act("Edit groups of", () => edit("groups")),
      entry.rule && access && act("Readers of", () => access.about(path))] : [
      act("Edit tags of", () => edit("tags")), act("Edit groups of", () => edit("groups")),
      act("Delete", () => confirm(`Delete ${path}?`) && change(path, "deleted", () => call(documentAddress(path), "DELETE")))];
  }

  function entry(each) {
    const { path, status, reason, title, date } = each;
    const about = [title, date].filter(Boolean).join(" · ");
    return row(
      [status === "indexed" ? h("a", { href: linkTo({ source: path, url: each.url }), target: "_blank", rel: "noopener" }, path) : path,
        about && h("small.soft", null, about), reason && h("small.soft", null, reason)],
      badge(status), each.chunks, each.tags.join(", "),
      readersOf(each),
      each.updatedAt && when(each.updatedAt), actions(each));
  }

  function missingLine({ path, documents, reason }) {
    const prune = () => confirm(`Delete the ${count(documents, "document")} of ${path}?`) && change(path, "deleted", () => call(`missing?path=${encodeURIComponent(path)}`, "DELETE"));
    return row([path, h("small.problem", null, reason)], documents, h("button.quiet", { type: "button", "aria-label": `Delete the documents of ${path}`, onclick: prune }, "Delete"));
  }

  const drawnFrom = new Map();

  /** Draws a part only if its data has changed, or the focus and what is unfolded would be lost. */
  function update(element, data, draw) {
    const json = JSON.stringify(data);
    if (drawnFrom.get(element) !== json) put(element, draw());
    drawnFrom.set(element, json);
  }

  function showList() {
    const words = filter.value.toLowerCase();
    const matching = known.documents.filter((each) => `${each.path} ${each.title ?? ""} ${each.status} ${each.tags} ${each.groups}`.toLowerCase().includes(words));
    const shown = matching.slice(0, SHOWN);
    put(progress, known.progress ?? count(known.documents.length, "document"), matching.length > SHOWN && `. The first ${SHOWN} are shown; filter to see others.`);
    update(list, [shown, words], () => (shown.length
      ? table("Documents", ["Document", "State", "Passages", "Tags", "Groups", "Updated", "Actions"], shown.map(entry))
      : h("p", null, words ? "No document matches." : "None yet. Upload some above, or connect a source.")));
  }

  /** Others change the documents too, so the page looks again while it is in view. */
  async function refresh() {
    const mine = ++turn;
    let isWorking = false;
    clearTimeout(timer);
    try {
      const states = (await call("sources")).sources;
      const kept = isAdmin ? (await call("missing")).missing : [];
      const reply = await call("documents");
      if (mine !== turn) return;
      known = reply;
      isWorking = known.progress || known.documents.some((each) => each.status === "indexing") || states.some(isBusy);
      const isEmpty = known.documents.length === 0;
      update(missing, kept, () => kept.length > 0 && h("section.card", null, h("h2", null, "Missing, and kept"), table("Missing", ["Folder or source", "Documents", "Actions"], kept.map(missingLine))));
      update(sources, [states, isEmpty], () => (states.length
        ? sourcesCard(states, (name) => change(name, "sync asked for", () => call(`sources/${name}/sync`, "POST")))
        : isAdmin && firstSource(isEmpty)));
      showList();
    } catch (error) {
      put(progress, problem({ message: `The list may be out of date. ${error.message}` }));
    }
    if (mine === turn && !document.hidden) timer = setTimeout(refresh, isWorking ? 1000 : Math.max(5000, known.documents.length));
  }

  document.addEventListener("visibilitychange", () => document.hidden || refresh());

  main.addEventListener("dragover", (event) => event.preventDefault());
  main.addEventListener("drop", (event) => event.dataTransfer.files.length && (event.preventDefault(), adding.chooseDropped(event.dataTransfer)));
  put(main,
    h("h1", null, "Documents"),
    h("section.card", null, adding.element, uploads.element),
    missing,
    sources,
    h("section.card", null, h("div.heading", null, progress, field("Filter", filter)), list),
    access && access.element);
  refresh();
}
