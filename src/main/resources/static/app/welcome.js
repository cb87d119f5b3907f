// What the Ask page shows before the first question.
import { call } from "./api.js";
import { button, h, put } from "./dom.js";

const withoutLlm = () =>
  h("p.soft.hint", null, "With no LLM, answers are quotes. For written answers, follow-ups and sums over tables, start the server with ",
    h("code", null, "--llm ollama"), " or ", h("code", null, "--llm openai"), ".");

const withoutDocuments = (isOwner) =>
  isOwner
    ? [h("p", null, "There are no documents yet."), h("a.button.primary", { href: "/documents" }, "Add your first documents")]
    : h("p", null, "There are no documents that you can read yet. Ask an administrator to add some.");

/** `ask` is called with a sample question. `subjects` resolves to what the documents cover. */
export function welcome({ owner, quotesOnly }, ask) {
  const samples = h("div.samples");
  const subjects = call("samples").then(({ questions, subjects }) => {
    put(samples, subjects.length ? questions.map((question) => button(question, () => ask(question))) : h("div", null, withoutDocuments(owner)));
    return subjects;
  }, () => undefined);
  const element = h("section.welcome", null,
    h("h1", null, "Ask your documents"),
    h("p.soft", null, "Every claim is checked against its source. Choose one to see the evidence."), samples, quotesOnly && withoutLlm());
  return { element, subjects };
}
