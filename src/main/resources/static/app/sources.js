// The table of sources on the Documents page.
import { badge, count, field, h, put, row, table, when } from "./dom.js";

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
  return h("section.card", null, h("h2", null, "Sources"), table("Sources", ["Source", "State", "Documents", "Last synced", "Actions"], sources.map(line)));
}

const EXAMPLES = {
  SharePoint: { type: "sharepoint", url: "https://example.sharepoint.com/sites/hr", tenant: "example.org", "client-id": "APPLICATION_ID", key: "app.pfx", password: "PASSWORD" },
  "Google Drive": { type: "drive", url: "https://drive.google.com/drive/folders/DRIVE_ID", key: "service-account.json" },
  Confluence: { type: "confluence", url: "https://example.atlassian.net/wiki", spaces: "HR,IT", user: "EMAIL", token: "API_TOKEN" },
  Git: { type: "git", url: "https://git.example.org/handbook.git" },
  S3: { type: "s3", url: "s3://example-bucket/policies" },
  "A web site": { type: "site", url: "https://docs.example.org/" },
};

/** For an administrator with no source: the settings that connect one. */
export function firstSource(open) {
  const settings = h("code");
  const show = () => put(settings, Object.entries(EXAMPLES[kind.value]).map(([name, value]) => `plumbline.sources.first.${name}=${value}\n`));
  const kind = h("select", { onchange: show }, Object.keys(EXAMPLES).map((name) => h("option", null, name)));
  show();
  return h("details.card", { open }, h("summary", null, "Connect a source"),
    h("p", null, "A source keeps its documents up to date here by itself."), h("div.line", null, field("Where are your documents?", kind)),
    h("p", null, "Put these lines in ", h("code", null, "plumbline.properties"), " with your own values, try them with ", h("code", null, "plumbline doctor"), ", and start the server again. ",
      h("code", null, "docs/sources.md"), " names the rights that each source needs."),
    h("pre", { tabindex: 0 }, settings));
}
