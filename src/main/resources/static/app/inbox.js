// An owner's page: what waits for them, their verified answers, and what disagrees.
import { call, linkTo } from "./api.js";
import { action, badge, button, field, h, load, notify, put, when } from "./dom.js";
import { findingList, outdatedList } from "./findings.js";
import { prose } from "./prose.js";
import { verifiedForm, verifiedList } from "./verified.js";

const KINDS = { suspended: ["fail", "a source changed"], complaint: ["fail", "not helpful"], withdrawn: ["fail", "withdrawn"], gap: ["warn", "not found"] };

function item({ id, kind, time, question, answer, comment, sources, count }, change) {
  const [editor, note] = [h("div"), h("input", { maxlength: 4000 })];
  const settle = (outcome, more) => change(() => call(`inbox/${id}`, "POST", { outcome, note: note.value, ...more }));
  const review = () => load(editor, async () => verifiedForm(await call(`verified/${id}`), () => change()));
  const write = () => put(editor, verifiedForm({ question, sources }, (saved) => settle("verified", { verified: saved.id })));
  return h("li", null,
    h("p.line", null, badge(...KINDS[kind]), h("b", null, question), h("span.soft", null, [count > 1 && `asked ${count} times`, when(time)].filter(Boolean).join(" · "))),
    kind !== "gap" && prose(answer), comment && h("p", null, "The asker said:", h("q", null, comment)),
    sources.length > 0 && h("p.soft", null, `${{ gap: "Nearest", suspended: "Changed" }[kind] ?? "From"}: `,
      sources.map((source, i) => [i > 0 && ", ", h("a", { href: linkTo({ source }), target: "_blank", rel: "noopener" }, source)])),
    kind === "suspended" ? button("Review it", review) : [
      field("A note to the asker (optional)", note),
      h("div.line", null, button("Write a verified answer", write),
        kind !== "gap" && sources.map((source) => action(`Mark ${source} as outdated`, () => settle("outdated", { source }))),
        action("I fixed the document", () => settle("fixed")), action("Dismiss", () => settle("dismissed"))),
    ],
    editor);
}

export function show(main, { owner }) {
  const [items, verified, findings, outdated] = [h("div"), h("div"), h("div"), h("div")];
  const card = (title, content) => h("section.card", null, h("h2", null, title), content);
  let timer;

  const showFindings = () =>
    load(findings, async () => {
      const reply = await call("findings");
      clearTimeout(timer);
      if (reply.scan.state === "running") timer = setTimeout(showFindings, 3000);
      return findingList(reply, change);
    });

  async function change(work) {
    try {
      await work?.();
    } catch (failure) {
      return notify(failure.message, true);
    }
    notify(null);
    showFindings();
    if (!owner) return;
    load(items, async () => {
      const waiting = (await call("inbox")).items;
      return waiting.length ? h("ul.claims.desk", null, waiting.map((each) => item(each, change))) : h("p", null, "Nothing waits for you.");
    });
    load(verified, async () => verifiedList((await call("verified")).verified, change));
    load(outdated, async () => outdatedList((await call("outdated")).outdated, change));
  }

  put(main, h("h1", null, "Inbox"), owner && card("Waiting for you", items), card("What disagrees", findings), owner && [card("Verified answers", verified), card("Outdated", outdated)]);
  change();
}
