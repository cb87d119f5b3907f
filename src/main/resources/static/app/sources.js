// The table of sources on the Documents page.
import { badge, count, h, row, table, when } from "./dom.js";

export const isBusy = ({ state }) => state === "waiting" || state === "syncing";

/** `sync` is called with the name of the source that is to be synced now. */
export function sourcesCard(sources, sync) {
  const line = (source) => row(
    [source.name, h("small.soft", null, `${source.type}: ${source.url}`),
      source.rights?.closed && h("small.problem", null, "Its rights are too old, so its documents answer nobody until a sync succeeds."),
      source.error && h("small.problem", null, source.error),
      source.remarks.length > 0 && h("details", null, h("summary", null, count(source.remarks.length, "remark")), h("ul", null, source.remarks.map((each) => h("li", null, each))))],
    badge(source.state), source.documents, source.syncedAt ? when(source.syncedAt) : "never",
    h("button.quiet", { type: "button", disabled: isBusy(source), "aria-label": `Sync ${source.name} now`, onclick: () => sync(source.name) }, "Sync now"));
  return sources.length > 0 && h("section.card", null, h("h2", null, "Sources"), table("Sources", ["Source", "State", "Documents", "Last synced", "Actions"], sources.map(line)));
}
