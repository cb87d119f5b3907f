import { additions } from "./additions.js";
import { call, documentAddress, linkTo } from "./api.js";
import { badge, count, field, h, load, problem, put, row, table, when } from "./dom.js";
import { namesIn, textOf } from "./names.js";
import { accessCard } from "./access.js";
import { isBusy, sourcesCard } from "./sources.js";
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
  const [list, sources, missing, notices, progress] = [h("div"), h("div"), h("div"), h("div", { role: "status" }), h("p.soft", { role: "status" })];
  const filter = h("input", { type: "search", oninput: refresh });
  const uploads = uploadQueue(refresh);
  const adding = additions(uploads.add);
  const access = roles.includes("admin") && accessCard(namesIn);
  let timer;
  let shownSources;

  async function change(name, done, work) {
    const notice = put(notices, h("p.soft", null, `${name}: working…`)).firstChild;
    await work().then(
      (entry) => put(notice, `${name}: ${entry?.status === "indexing" ? "still indexing" : done}.`),
      ({ message }) => notice.replaceWith(problem({ message: message.includes(name) ? message : `${name}: ${message}` })));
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

  function refresh() {
    load(list, async () => {
      const states = (await call("sources")).sources;
      const kept = roles.includes("admin") ? (await call("missing")).missing : [];
      const reply = await call("documents");
      put(missing, kept.length > 0 && h("section.card", null, h("h2", null, "Missing, and kept"), table("Missing", ["Folder or source", "Documents", "Actions"], kept.map(missingLine))));
      const matching = reply.documents.filter((each) => `${each.path} ${each.title ?? ""} ${each.status} ${each.tags} ${each.groups}`.toLowerCase().includes(filter.value.toLowerCase()));
      put(progress, reply.progress ?? count(reply.documents.length, "document"), matching.length > SHOWN && `. The first ${SHOWN} are shown; filter to see others.`);
      if (shownSources !== (shownSources = JSON.stringify(states))) { // or an opened list of remarks would close
        put(sources, sourcesCard(states, (name) => change(name, "sync asked for", () => call(`sources/${name}/sync`, "POST"))));
      }
      clearTimeout(timer);
      if (reply.progress || reply.documents.some((each) => each.status === "indexing") || states.some(isBusy)) timer = setTimeout(refresh, 1000);
      return table("Documents", ["Document", "State", "Passages", "Tags", "Groups", "Updated", "Actions"], matching.slice(0, SHOWN).map(entry));
    });
  }

  const ondrop = (event) => (event.preventDefault(), adding.chooseFiles(event.dataTransfer.files));
  put(main,
    h("h1", null, "Documents"),
    h("section.card", { ondrop, ondragover: (event) => event.preventDefault() }, adding.element, uploads.element, notices),
    missing,
    sources,
    h("section.card", null, h("div.heading", null, progress, field("Filter", filter)), list),
    access && access.element);
  refresh();
}
