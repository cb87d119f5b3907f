// What an asker says of an answer, and a reviewer's label on its draft.
import { call, reviewer } from "./api.js";
import { action, field, h, problem, put, svg } from "./dom.js";

const thumb = (way) =>
  svg("svg", { class: `thumb ${way}`, viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: "M1.500 7.500h3v7h-3zm3 0 3-6 2 1-.500 4h5.500l-1.500 8H4.500" }));

/** A button for true and one for false. `save` sends the choice. */
function choice(labels, value, save) {
  const note = h("span.soft", { role: "status" });
  async function choose(chosen) {
    try {
      await save(chosen);
      show(chosen);
      put(note, "Saved");
    } catch (error) {
      put(note, problem(error));
    }
  }
  const buttons = [true, false].map((each, i) => action(labels[i], () => choose(each), ".quiet", { "aria-pressed": String(value === each) }));
  const show = (chosen) => (buttons.forEach((each, i) => each.setAttribute("aria-pressed", chosen === (i === 0))), put(note));
  return Object.assign(h("div.choice", null, buttons, note), { show });
}

/** The two thumbs, and the box for a comment that a thumb down opens. */
export function rating({ id, feedback }) {
  const send = (body) => call(`answers/${id}/feedback`, "POST", body);
  const [text, note] = [h("textarea", { rows: 2, maxlength: 4000 }, feedback?.comment ?? ""), h("span.soft", { role: "status" })];
  function onsubmit(event) {
    event.preventDefault();
    send({ comment: text.value }).then(() => put(note, "Thank you. The owners of the documents will see it, and their reply will show here."), (error) => put(note, problem(error)));
  }
  const comment = h("form.comment", { onsubmit, hidden: feedback?.helpful !== false },
    field("What was wrong or missing? (optional)", text), h("div.line", null, h("button", null, "Send"), note));
  async function save(helpful) {
    await send({ helpful });
    comment.hidden = helpful;
    if (!helpful) text.focus();
  }
  return [choice([[thumb("up"), "Helpful"], [thumb("down"), "Not helpful"]], feedback?.helpful, save), comment];
}

export const labelName = (hallucinated) => (hallucinated ? "Hallucinated" : "Supported");

/** `done` is called once a label is saved: with the label, all the feedback, and a function that brings back what was there before. */
export function labelling(id, done) {
  const label = (hallucinated) => call(`answers/${id}/feedback`, "POST", { hallucinated, about: "draft", reviewer: reviewer() });
  const element = choice([true, false].map(labelName), undefined, async (hallucinated) => {
    const { replaced, ...feedback } = await label(hallucinated);
    const undo = () => (replaced == null ? call(`answers/${id}/labels?about=draft&reviewer=${reviewer()}`, "DELETE") : label(replaced)).then(() => element.show(replaced));
    await done(hallucinated, feedback, undo);
  });
  return element;
}
