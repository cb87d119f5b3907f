import { call, encodePath, isUrl, linkTo } from "./api.js";
import { badge, count, field, h, load, problem, put, row, table, when } from "./dom.js";

const SHOWN = 200;

const address = (path) => (isUrl(path) ? `documents?url=${encodeURIComponent(path)}` : `documents/${encodePath(path)}`);

export function show(main) {
  const [list, notices, progress] = [h("div"), h("div", { role: "status" }), h("p.soft", { role: "status" })];
  const [url, tags] = [h("input", { type: "url", required: true }), h("input", { type: "text" })];
  const filter = h("input", { type: "search", oninput: refresh });
  const tagList = () => tags.value.split(",").map((tag) => tag.trim()).filter(Boolean);
  let timer;
  let changing = 0;

  async function change(name, done, work) {
    const notice = notices.appendChild(h("p.soft", null, `${name}: working…`));
    changing++;
    refresh();
    await work().then((entry) => put(notice, `${name}: ${entry?.status === "indexing" ? "still indexing" : done}.`), (error) => notice.replaceWith(problem(error)));
    changing--;
    refresh();
  }

  async function upload(files) {
    put(notices);
    for (const file of files) {
      await change(file.name, "ready to answer from", () => call(`${address(file.name)}?tags=${encodeURIComponent(tagList())}`, "PUT", file));
    }
  }

  function entry({ path, origin, status, reason, tags, chunks, updatedAt }) {
    const onclick = () => confirm(`Delete ${path}?`) && change(path, "deleted", () => call(address(path), "DELETE"));
    return row(
      [status === "indexed" ? h("a", { href: linkTo({ source: path }), target: "_blank", rel: "noopener" }, path) : path, reason && h("small.soft", null, reason)],
      badge(status), chunks, tags.join(", "), updatedAt && when(updatedAt),
      ["upload", "url"].includes(origin) ? h("button.quiet", { type: "button", "aria-label": `Delete ${path}`, onclick }, "Delete") : h("span.soft", null, `from the ${origin}`));
  }

  function refresh() {
    load(list, async () => {
      const reply = await call("documents");
      const matching = reply.documents.filter((each) => `${each.path} ${each.status} ${each.tags}`.toLowerCase().includes(filter.value.toLowerCase()));
      put(progress, reply.progress ?? count(reply.documents.length, "document"), matching.length > SHOWN && `. The first ${SHOWN} are shown; filter to see others.`);
      clearTimeout(timer);
      if (reply.progress || changing) timer = setTimeout(refresh, 1000);
      return table("Documents", ["Document", "State", "Passages", "Tags", "Updated", "Actions"], matching.slice(0, SHOWN).map(entry));
    });
  }

  const onchange = ({ target }) => upload([...target.files]).then(() => (target.value = ""));
  const ondrop = (event) => (event.preventDefault(), upload([...event.dataTransfer.files]));
  const onsubmit = (event) => (event.preventDefault(), change(url.value, "ready to answer from", () => call("documents", "POST", { url: url.value, tags: tagList() })));
  put(main,
    h("h1", null, "Documents"),
    h("section.card", { ondrop, ondragover: (event) => event.preventDefault() },
      h("div.columns", null,
        field("Upload files, or drop them here", h("input", { type: "file", multiple: true, onchange })),
        h("form.line", { onsubmit }, field("Or a web page's URL", url), h("button.primary", null, "Add"))),
      field("Tags for what you add (optional, with commas between)", tags), notices),
    h("section.card", null, h("div.heading", null, progress, field("Filter", filter)), list));
  refresh();
}
