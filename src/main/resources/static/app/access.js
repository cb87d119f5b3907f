// On the Documents page, for administrators: why someone can or cannot read a document.
import { call } from "./api.js";
import { badge, field, h, load, row, table } from "./dom.js";

const line = ({ passed, reason, anyOf, through }) =>
  row(badge(passed ? "pass" : "fail", passed ? "passed" : "not passed"), [reason, through.length > 0 && h("small.soft", null, through.join(" → "))], anyOf.join(", "));

/** `about` is called with a document's path, and leads to the form. */
export function accessCard(namesIn) {
  const [path, email, groups] = [h("input", { required: true }), h("input", { type: "email" }), h("input")];
  const result = h("div", { role: "status" });

  function onsubmit(event) {
    event.preventDefault();
    load(result, async () => {
      const { readable, levels } = await call("access", "POST", { path: path.value, email: email.value, groups: namesIn(groups.value) });
      return [
        h("p", null, h("strong", null, readable ? "They can read it." : "They cannot read it."), levels.length === 0 && " It is open to everyone."),
        levels.length > 0 && table("Levels", ["Level", "Why", "Open to"], levels.map(line))];
    });
  }

  return {
    about: (chosen) => ((path.value = chosen), email.focus()),
    element: h("section.card", null,
      h("div.heading", null, h("h2", null, "Who can read a document?"), h("a", { href: "/api/v1/access-log.csv", download: "access-log.csv" }, "Download the access log")),
      h("form", { onsubmit }, field("Document's path", path), field("Person's email address", email), field("Groups in their token", groups), h("button", null, "Explain")),
      result),
  };
}
