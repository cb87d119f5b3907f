export async function send(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Error("The server cannot be reached. Check that it is running, and try again.");
  });
  if (response.ok) return response;
  if (response.status === 401) throw new Error("You are no longer signed in. Reload the page to sign in again.");
  const details = await response.json().catch(() => ({}));
  throw Object.assign(new Error(details.detail ?? `The server answered HTTP ${response.status}.`), { status: response.status });
}

/** A file is sent as it is, and any other body as JSON. */
export async function call(path, method = "GET", body = undefined, headers = {}) {
  const response = await send(`/api/v1/${path}`, { method, headers, body: body instanceof Blob ? body : JSON.stringify(body) });
  const text = await response.text();
  return text ? JSON.parse(text) : null;
}

/** For a deletion: what is gone already needs none. */
export const unlessGone = (error) => (error.status === 404 ? null : Promise.reject(error));

/** Asks, hands over each step as it ends and the text as it is cleared, and returns the Answer. */
export async function ask(request, onStep, onDelta) {
  const headers = { Accept: "text/event-stream", "Content-Type": "application/json" };
  const response = await send("/api/v1/ask", { method: "POST", headers, body: JSON.stringify(request) });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const events = (pending + part.value).split("\n\n");
    pending = events.pop();
    for (const event of events) {
      const [, name, json] = event.match(/^event: (\w+)\ndata: (.*)$/s);
      const data = JSON.parse(json);
      if (name === "answer") return data;
      if (name === "error") throw new Error(data.detail);
      if (name === "delta") onDelta(data.text);
      else onStep(data);
    }
  }
  throw new Error("The connection ended before the answer came. Try again.");
}

// crypto.randomUUID exists only over HTTPS and on localhost.
export const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("");

/** Tells this browser's labels from those of others who share its key, or have none. */
export const reviewer = () => (localStorage.reviewer ??= newId());

const isUrl = (source) => /^https?:\/\//.test(source);

const encodePath = (path) => path.split("/").map(encodeURIComponent).join("/");

export const documentAddress = (path) => (isUrl(path) ? `documents?url=${encodeURIComponent(path)}` : `documents/${encodePath(path)}`);

/** Where a cited passage can be read: at its page, or at the first words of the quote. */
export function linkTo({ source, page, url = null }, quote = "") {
  const words = quote.split(/\s+/).slice(0, 6).join(" ");
  const place = page ? `#page=${page}` : words && `#:~:text=${encodeURIComponent(words).replaceAll("-", "%2D")}`;
  const original = url ?? source;
  return (isUrl(original) ? original.split("#")[0] : `/api/v1/files/${encodePath(source)}`) + place;
}
