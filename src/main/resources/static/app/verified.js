// Writing a verified answer, and the list of them.
import { call } from "./api.js";
import { action, badge, button, field, h, problem, put, when } from "./dom.js";
import { namesIn, textOf } from "./names.js";
import { prose } from "./prose.js";

const TONES = { active: "pass", suspended: "fail", expired: "none" };

/** With an id it changes that answer. `done` gets what was saved. */
export function verifiedForm({ id, question = "", answer = "", sources = [], groups = [], until }, done) {
  const error = h("div");
  const day = until?.slice(0, 10) ?? "";
  let saving = false;
  async function onsubmit(event) {
    event.preventDefault();
    if (saving) return;
    saving = true;
    const typed = Object.fromEntries(new FormData(form));
    const body = { ...typed, sources: typed.sources.split("\n").map((line) => line.trim()).filter(Boolean), groups: namesIn(typed.groups), until: typed.until === day ? until : typed.until || null };
    await call(id ? `verified/${id}` : "verified", id ? "PUT" : "POST", body).then(done).catch((failure) => put(error, problem(failure)));
    saving = false;
  }
  const form = h("form", { onsubmit },
    field("Question", h("input", { name: "question", value: question, required: true, maxlength: 2000 })),
    field("The right answer", h("textarea", { name: "answer", rows: 4, required: true, maxlength: 20000 }, answer)),
    field("Sources, one path on each line", h("textarea", { name: "sources", rows: 2 }, sources.join("\n"))),
    h("div.line", null, field("Only for these groups", h("input", { name: "groups", value: textOf(groups) })), field("Holds until", h("input", { name: "until", type: "date", value: day }))),
    h("div.line", null, h("button", null, "Save the verified answer")), error);
  return form;
}

/** `change` does some work, and then shows the page anew. */
export function verifiedList(all, change) {
  function entry(each) {
    const editor = h("div");
    return h("li", null,
      h("p.line", null, badge(TONES[each.state], each.state), h("b", null, each.question)), prose(each.answer),
      h("p.soft", null, [each.sources.join(", "), each.groups.length && `for ${textOf(each.groups)}`, each.until && `until ${each.until}`, each.by, when(each.updatedAt)].filter(Boolean).join(" · ")),
      h("div.line", null, button("Edit", () => put(editor, verifiedForm(each, () => change())), ".quiet"),
        action("Delete", () => confirm(`Delete the verified answer to “${each.question}”?`) && change(() => call(`verified/${each.id}`, "DELETE")))),
      editor);
  }
  const fresh = h("div");
  return [
    h("div.line", null, button("New verified answer", () => put(fresh, verifiedForm({}, () => change()))),
      h("a.button", { href: "/api/v1/regressions.jsonl", download: "regressions.jsonl" }, "Export the regression set")),
    fresh, h("ul.claims.desk", null, all.map(entry)),
  ];
}
