import { answerView } from "./answer.js";
import { ask, call, newId } from "./api.js";
import { conversationList } from "./conversations.js";
import { action, button, h, problem, put, when } from "./dom.js";
import { prose } from "./prose.js";
import { step } from "./steps.js";
import { unanswered } from "./unanswered.js";
import { welcome } from "./welcome.js";

const turn = (question, ...content) => h("div.turn", null, h("p.question", { dir: "auto" }, question), h("article.card", null, content));

async function showShared(main, token) {
  const answer = await call(`shared/${encodeURIComponent(token)}`);
  put(main, h("div.chat", null,
    h("div.heading", null, h("h1", null, "A shared answer"), h("span.soft", null, when(answer.time))),
    turn(answer.question, answerView(answer, { reader: "guest" })),
    h("p", null, h("a.button", { href: "/" }, "Ask your own question"))));
}

export async function show(main, session) {
  const address = new URLSearchParams(location.search);
  if (address.has("shared")) return showShared(main, address.get("shared"));
  const conversationId = address.get("c") || newId();
  const kept = unanswered(conversationId);
  let running = null;

  const conversations = conversationList(conversationId, stop);
  const greeting = welcome(session, (question) => run({ question }));
  const log = h("div.log", { role: "log", "aria-label": "Conversation" });
  const onkeydown = (event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && submit(event);
  const input = h("textarea", { rows: 1, maxlength: 2000, dir: "auto", placeholder: "Ask a question", "aria-label": "Question", onkeydown });
  const [send, halt] = [h("button.primary", null, "Ask"), action("Stop", stop, "", { hidden: true })];
  put(main, conversations.element, h("div.chat", null, greeting.element, log, h("form.composer", { onsubmit: submit }, input, send, halt)));
  input.focus();

  function submit(event) {
    event.preventDefault();
    const question = input.value.trim();
    if (!question || running) return;
    input.value = "";
    run({ question });
  }

  /** Resolves once the question in hand has ended. */
  async function stop() {
    const current = running;
    if (!current) return;
    current.isStopped = true;
    await call(`answers/${current.id}/stop`, "POST").catch(() => {}); // a server that is out of reach ends the question too
    await current.ended;
  }

  const retry = (request) => {
    const again = action("Try again", () => running || (again.closest(".turn").remove(), run(request)), "");
    return again;
  };

  function run({ question, id = newId() }) {
    if (running) return;
    history.replaceState(null, "", `/?c=${encodeURIComponent(conversationId)}`);
    [send.hidden, halt.hidden] = [true, false];
    running = { id };
    running.ended = answer({ question, id }).finally(() => {
      [running, send.hidden, halt.hidden] = [null, false, true];
      if (document.activeElement === halt || document.activeElement === document.body) input.focus({ preventScroll: true });
      conversations.refresh();
    });
  }

  async function answer(request) {
    const [cleared, steps] = [h("div.cleared"), h("ol.steps.live")];
    const card = log.appendChild(turn(request.question, cleared, steps)).lastChild;
    let text = "";
    card.parentNode.scrollIntoView({ behavior: "smooth" });
    kept.put({ ...request, isRunning: true });
    try {
      const given = await ask({ ...request, conversationId }, (each) => steps.append(step(each)), (more) => put(cleared, prose((text += more))));
      put(card, answerView(given, { subjects: await greeting.subjects }));
      kept.remove(request.id);
    } catch (error) {
      if (kept.isLeaving()) return;
      kept.put(request);
      put(card, text && cleared, running.isStopped ? h("p.soft", null, "Stopped.") : problem(error), retry(request));
    }
    card.parentNode.scrollIntoView({ behavior: "smooth" });
  }

  if (!address.get("c")) return;
  const waiting = kept.all();
  const [{ answers, failed }, subjects] = await Promise.all([call(`conversations/${encodeURIComponent(conversationId)}`), greeting.subjects]);
  const resumed = waiting.find(({ id, isRunning }) => isRunning && !answers.some((each) => each.id === id && each.status !== "failed"));
  const turns = new Map([...waiting, ...failed, ...answers].map((each) => [each.id, each]));
  turns.delete(resumed?.id);
  log.prepend(...[...turns.values()].sort((a, b) => new Date(a.time) - new Date(b.time)).map((each) =>
    turn(each.question,
      each.status ? answerView(each, { subjects }) : h("p.soft", null, "This question was not answered."),
      (each.status ?? "failed") === "failed" && retry({ question: each.question, id: each.id }))));
  log.lastChild?.scrollIntoView();
  if (resumed) run(resumed); // under its id it is recorded only once
}
