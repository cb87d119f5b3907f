import { answerView } from "./answer.js";
import { ask, call, newId } from "./api.js";
import { conversationList } from "./conversations.js";
import { action, button, h, problem, put } from "./dom.js";
import { prose } from "./prose.js";
import { step } from "./steps.js";

export async function show(main) {
  const conversationId = (sessionStorage.conversation ??= newId());
  const conversations = conversationList(conversationId);
  const samples = h("div.samples");
  const welcome = h("section.welcome", null,
    h("h1", null, "Ask your documents"),
    h("p.soft", null, "Every claim is checked against its source. Choose one to see the evidence."), samples);
  const log = h("div.log", { role: "log", "aria-label": "Conversation" });
  const onkeydown = (event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && submit(event);
  const input = h("textarea", { rows: 1, maxlength: 2000, placeholder: "Ask a question", "aria-label": "Question", onkeydown });
  const send = h("button.primary", null, "Ask");
  put(main, conversations.element, h("div.chat", null, welcome, log, h("form.composer", { onsubmit: submit }, input, send)));
  input.focus();

  const waiting = JSON.parse(sessionStorage.waiting ?? "null");
  const loaded = Promise.all([call("samples"), call(`conversations/${conversationId}`)]).then(([{ questions, subjects }, { answers }]) => {
    put(samples, questions.map((question) => button(question, () => run({ question }))));
    log.prepend(...answers.flatMap((answer) => turn(answer.question, answerView(answer, { subjects }))));
    return { subjects, answers };
  });

  const turn = (question, content) => [h("p.question", null, question), h("article.card", null, content)];

  function submit(event) {
    event.preventDefault();
    const question = input.value.trim();
    if (!question || send.disabled) return;
    input.value = "";
    run({ question });
  }

  // The request is kept until its answer is shown. Sent again under its id after a reload, it is recorded only once.
  async function run({ question, id = newId() }) {
    if (send.disabled) return;
    send.disabled = true;
    const steps = h("ol.steps.live");
    const cleared = h("div.cleared");
    const [asked, card] = turn(question, [cleared, steps]);
    let text = "";
    const onDelta = (more) => put(cleared, prose((text += more)));
    log.append(asked, card);
    asked.scrollIntoView({ behavior: "smooth" });
    sessionStorage.waiting = JSON.stringify({ question, id });
    try {
      const { subjects } = await loaded.catch(() => ({}));
      put(card, answerView(await ask({ question, id, conversationId }, (each) => steps.append(step(each)), onDelta), { subjects }));
      delete sessionStorage.waiting;
      conversations.refresh();
    } catch (error) {
      put(card, text && cleared, problem(error), action("Try again", () => send.disabled || (asked.remove(), card.remove(), run({ question, id })), ""));
    }
    send.disabled = false;
    asked.scrollIntoView({ behavior: "smooth" });
  }

  const { answers } = await loaded;
  if (waiting && !answers.some((answer) => answer.id === waiting.id)) await run(waiting);
}
