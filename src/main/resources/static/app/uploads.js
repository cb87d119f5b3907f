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

  async function send(item) {
    const { name, file, url, given, replaces } = item;
    const query = new URLSearchParams(Object.entries(given).map(([field, names]) => [field, JSON.stringify(names)]));
    const unlessThere = replaces ? {} : { "If-None-Match": "*" }; // someone may have added it since it was confirmed
    try {
      const { status, reason } = await (file ? call(`${documentAddress(name)}?${query}`, "PUT", file, unlessThere) : call("documents", "POST", { url, ...given }, unlessThere));
      results.append(h("p.soft", null, `${name}: ${status === "indexing" ? "still indexing" : "ready to answer from"}${reason ? `; ${reason}` : ""}.`));
    } catch ({ message, status = 500 }) {
      failed++;
      const mayPass = status >= 500 || status === 429;
      const line = h("div.line.failure", null, problem({ message: message.includes(name) ? message : `${name}: ${message}` }),
        mayPass && h("button.retry", { type: "button", "aria-label": `Try ${name} again`, onclick: () => (line.remove(), add([item])) }, "Try again"));
      results.prepend(line);
    }
  }

  async function work() {
    [done, failed] = [0, 0];
    put(results, [...results.children].filter((line) => line.querySelector(".retry")));
    while (waiting.length) {
      const next = waiting.shift();
      current = next;
      showProgress();
      await send(next);
      done++;
      changed();
    }
    current = null;
    const retries = () => [...results.querySelectorAll(".retry")];
    put(progress, done > 1 && h("p.line", null, `${count(done - failed, "file")} uploaded${failed ? `, ${failed} failed` : ""}.`,
      retries().length > 1 && button("Try all again", () => retries().forEach((each) => each.click()))));
  }

  function add(items) {
    waiting.push(...items);
    if (current) showProgress();
    else work();
  }

  return { add, element: h("div.uploads", { role: "status" }, progress, results) };
}
