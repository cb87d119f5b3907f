import { answerView } from "./answer.js";
import { ask, call } from "./api.js";
import { button, h, problem, put } from "./dom.js";
import { step } from "./steps.js";

// crypto.randomUUID exists only over HTTPS and on localhost.
const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("");

export async function show(main) {
  const conversationId = (sessionStorage.conversation ??= newId());
  const samples = h("div.samples");
  const welcome = h("section.welcome", null,
    h("h1", null, "Ask your documents"),
    h("p.soft", null, "Every claim is checked against its source. Choose one to see the evidence."), samples);
  const log = h("div.log", { role: "log", "aria-label": "Conversation" });
  const onkeydown = (event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && submit(event);
  const input = h("textarea", { rows: 1, maxlength: 2000, placeholder: "Ask a question", "aria-label": "Question", onkeydown });
  const send = h("button.primary", null, "Ask");
  const restart = button("New chat", () => (delete sessionStorage.conversation, location.reload()), ".quiet");
  put(main, welcome, log, h("form.composer", { onsubmit: submit }, input, send, restart));
  input.focus();

  function turn(question) {
    const card = h("article.card");
    log.append(h("p.question", null, question), card);
    return card;
  }

  function submit(event) {
    event.preventDefault();
    if (input.value.trim()) run(input.value.trim());
  }

  async function run(question) {
    if (send.disabled) return;
    send.disabled = true;
    input.value = "";
    const steps = h("ol.steps.live");
    const card = put(turn(question), steps);
    card.previousSibling.scrollIntoView({ behavior: "smooth" });
    try {
      put(card, answerView(await ask({ question, conversationId }, (each) => steps.append(step(each)))));
    } catch (error) {
      put(card, problem(error), button("Try again", () => run(question)));
    }
    send.disabled = false;
    card.previousSibling.scrollIntoView({ behavior: "smooth" });
  }

  const [{ questions }, { answers }] = await Promise.all([call("samples"), call(`conversations/${conversationId}`)]);
  put(samples, questions.map((question) => button(question, () => run(question))));
  if (!log.firstChild) answers.forEach((answer) => put(turn(answer.question), answerView(answer)));
}
