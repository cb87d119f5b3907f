// The queue of files that wait to be uploaded, one at a time.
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
    results.append(h("p.soft", null, `Not uploaded: ${waiting.splice(0).map((each) => each.file.name).join(", ")}.`));
    showProgress();
  }

  async function send({ file, given }) {
    const query = `?${new URLSearchParams(given)}`;
    try {
      const { status, reason } = await call(documentAddress(file.name) + query, "PUT", file);
      results.append(h("p.soft", null, `${file.name}: ${status === "indexing" ? "still indexing" : "ready to answer from"}${reason ? `; ${reason}` : ""}.`));
    } catch ({ message }) {
      failed++;
      results.prepend(problem({ message: message.includes(file.name) ? message : `${file.name}: ${message}` }));
    }
  }

  async function work() {
    [done, failed] = [0, 0];
    put(results);
    while (waiting.length) {
      const next = waiting.shift();
      current = next.file;
      showProgress();
      await send(next);
      done++;
      changed();
    }
    current = null;
    put(progress, done > 1 && h("p", null, `${count(done - failed, "file")} uploaded${failed ? `, ${failed} failed` : ""}.`));
  }

  /** The tags and groups are fixed now, whatever is typed while the files wait. */
  function add(files, given) {
    waiting.push(...files.map((file) => ({ file, given })));
    if (current) showProgress();
    else work();
  }

  return { add, element: h("div.uploads", { role: "status" }, progress, results) };
}
