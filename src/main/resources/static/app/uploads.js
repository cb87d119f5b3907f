// The queue of files and web pages that wait to be uploaded, one at a time.
import { call, documentAddress } from "./api.js";
import { button, count, h, problem, put } from "./dom.js";

/** `changed` is called after each file. */
export function uploadQueue(changed) {
  const waiting = [];
  const [progress, results] = [h("div"), h("div")];
  let [current, done, failed] = [null, 0, 0];

  addEventListener("beforeunload", (event) => current && event.preventDefault());

  function showProgress() {
    const total = done + waiting.length + (current ? 1 : 0);
    put(progress, current && h("div.line", null,
      h("progress", { max: total, value: done, "aria-label": "Files uploaded" }),
      h("span.soft", null, `Uploading ${done + 1} of ${total}: ${current.name}. Keep this page open.`),
      waiting.length > 0 && button("Cancel the rest", cancel, ".quiet")));
  }

  function cancel() {
    results.append(h("p.soft", null, `Not uploaded: ${waiting.splice(0).map((each) => each.name).join(", ")}.`));
    showProgress();
  }

  async function send({ name, file, url, given, replaces }) {
    const query = new URLSearchParams(Object.entries(given).map(([field, names]) => [field, JSON.stringify(names)]));
    const unlessThere = replaces ? {} : { "If-None-Match": "*" }; // someone may have added it since it was confirmed
    try {
      const { status, reason } = await (file ? call(`${documentAddress(name)}?${query}`, "PUT", file, unlessThere) : call("documents", "POST", { url, ...given }, unlessThere));
      results.append(h("p.soft", null, `${name}: ${status === "indexing" ? "still indexing" : "ready to answer from"}${reason ? `; ${reason}` : ""}.`));
    } catch ({ message }) {
      failed++;
      results.prepend(problem({ message: message.includes(name) ? message : `${name}: ${message}` }));
    }
  }

  async function work() {
    [done, failed] = [0, 0];
    put(results);
    while (waiting.length) {
      const next = waiting.shift();
      current = next;
      showProgress();
      await send(next);
      done++;
      changed();
    }
    current = null;
    put(progress, done > 1 && h("p", null, `${count(done - failed, "file")} uploaded${failed ? `, ${failed} failed` : ""}.`));
  }

  function add(items) {
    waiting.push(...items);
    if (current) showProgress();
    else work();
  }

  return { add, element: h("div.uploads", { role: "status" }, progress, results) };
}
