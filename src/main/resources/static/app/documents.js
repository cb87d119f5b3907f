import { call, documentAddress, linkTo } from "./api.js";
import { badge, count, field, h, load, problem, put, row, table, when } from "./dom.js";
import { isBusy, sourcesCard } from "./sources.js";
import { uploadQueue } from "./uploads.js";

const SHOWN = 200;
const OWNERS = { folder: "from the folder", settings: "from the settings", source: "from a source" };

const PROMPTS = {
  tags: (path) => `Tags of ${path}, with commas between. Its folders and its own front matter add theirs.`,
  groups: (path) => `Groups that may read ${path}, with commas between. With none, it is open to everyone unless its folder has groups.`,
};

const listOf = (text) => text.split(",").map((each) => each.trim()).filter(Boolean);

export function show(main) {
  const [list, sources, notices, progress] = [h("div"), h("div"), h("div", { role: "status" }), h("p.soft", { role: "status" })];
  const [url, tags, groups] = [h("input", { type: "url", required: true }), h("input", { type: "text" }), h("input", { type: "text" })];
  // An empty box is left out, so that a replaced document keeps what it has.
  const given = () => Object.fromEntries(Object.entries({ tags: listOf(tags.value), groups: listOf(groups.value) }).filter(([, names]) => names.length));
  const filter = h("input", { type: "search", oninput: refresh });
  const uploads = uploadQueue(refresh);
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
      const typed = prompt(PROMPTS[name](path), entry[name].join(", "));
      if (typed !== null) change(path, `${name} changed`, () => call(documentAddress(path), "PATCH", { [name]: listOf(typed) }));
    }
    return OWNERS[origin] ? h("span.soft", null, OWNERS[origin]) : [
      act("Edit tags of", () => edit("tags")), act("Edit groups of", () => edit("groups")),
      act("Delete", () => confirm(`Delete ${path}?`) && change(path, "deleted", () => call(documentAddress(path), "DELETE")))];
  }

  function entry(each) {
    const { path, status, reason, title, date } = each;
    const about = [title, date].filter(Boolean).join(" · ");
    return row(
      [status === "indexed" ? h("a", { href: linkTo({ source: path, url: each.url }), target: "_blank", rel: "noopener" }, path) : path,
        about && h("small.soft", null, about), reason && h("small.soft", null, reason)],
      badge(status), each.chunks, each.tags.join(", "), each.groups.join(", ") || h("span.soft", null, "everyone"), each.updatedAt && when(each.updatedAt), actions(each));
  }

  function refresh() {
    load(list, async () => {
      const states = (await call("sources")).sources;
      const reply = await call("documents");
      const matching = reply.documents.filter((each) => `${each.path} ${each.title ?? ""} ${each.status} ${each.tags} ${each.groups}`.toLowerCase().includes(filter.value.toLowerCase()));
      put(progress, reply.progress ?? count(reply.documents.length, "document"), matching.length > SHOWN && `. The first ${SHOWN} are shown; filter to see others.`);
      if (shownSources !== (shownSources = JSON.stringify(states))) { // or an opened list of remarks would close
        put(sources, sourcesCard(states, (name) => change(name, "sync asked for", () => call(`sources/${name}/sync`, "POST"))));
      }
      clearTimeout(timer);
      if (reply.progress || states.some(isBusy)) timer = setTimeout(refresh, 1000);
      return table("Documents", ["Document", "State", "Passages", "Tags", "Groups", "Updated", "Actions"], matching.slice(0, SHOWN).map(entry));
    });
  }

  const onchange = ({ target }) => (uploads.add([...target.files], given()), (target.value = ""));
  const ondrop = (event) => (event.preventDefault(), uploads.add([...event.dataTransfer.files], given()));
  function onsubmit(event) {
    event.preventDefault();
    change(url.value, "ready to answer from", () => call("documents", "POST", { url: url.value, ...given() }));
  }
  put(main,
    h("h1", null, "Documents"),
    h("section.card", { ondrop, ondragover: (event) => event.preventDefault() },
      h("div.columns", null,
        field("Upload files, or drop them here", h("input", { type: "file", multiple: true, onchange })),
        h("form.line", { onsubmit }, field("Or a web page's URL", url), h("button.primary", null, "Add"))),
      h("div.columns", null, field("Tags for what you add (optional, with commas between)", tags), field("Groups that may read it (everyone, if empty)", groups)),
      uploads.element, notices),
    sources,
    h("section.card", null, h("div.heading", null, progress, field("Filter", filter)), list));
  refresh();
}
