// One answer with its trace and its first draft, in a dialog that has an address of its own.
import { follow, go, state } from "./address.js";
import { answerView } from "./answer.js";
import { call } from "./api.js";
import { callerName } from "./audit-traffic.js";
import { action, badge, button, h, load, put, when } from "./dom.js";
import { checkedText, claimList, scores } from "./evidence.js";
import { labelling, labelName } from "./feedback.js";

const labelList = (feedback) =>
  (feedback?.labels ?? []).map(({ hallucinated, about, reviewer, time }) =>
    h("p.line", null, badge(hallucinated ? "fail" : "pass", labelName(hallucinated)), h("span.soft", null, `the ${about}, by ${reviewer || "a reviewer"}, ${when(time)}`)));

async function story(id, onLabel) {
  const path = `answers/${encodeURIComponent(id)}`;
  const answer = await call(path);
  const { draft, draftCheck, evidence, caller, resolvedQuestion, bot = "plumbline", version, traceId } = answer.audit ?? {};
  const { helpful, comment } = answer.feedback ?? {};
  const isOwn = bot === "plumbline";
  const labels = h("div", null, labelList(answer.feedback));

  function labelled(_, feedback, undo) {
    const back = () => load(labels, () => undo().then(onLabel).then(() => call(path)).then(({ feedback }) => labelList(feedback)));
    put(labels, labelList(feedback), action("Undo", back, ""));
    onLabel();
  }

  return [
    h("h2", { dir: "auto" }, answer.question),
    h("p.soft", null, [when(answer.time), caller && `Asked by ${callerName(caller)}`, resolvedQuestion && resolvedQuestion !== answer.question && `read as “${resolvedQuestion}”`].filter(Boolean).join(" · "),
      h("small", null, "Id ", h("code", null, id))),
    isOwn ? answerView(answer, { reader: "reviewer" }) : [
      h("p.soft", null, [`Answered by ${bot}`, version && `version ${version}`, traceId && `trace ${traceId}`].filter(Boolean).join(", ")),
      !(draft && draftCheck) && [h("p", null, answer.answer), h("p.soft", null, answer.audit.scores.reasons.join("; "))],
    ],
    (helpful != null || comment) && h("p.line", null, "The asker said:", helpful != null && badge(helpful ? "pass" : "fail", helpful ? "helpful" : "not helpful"), comment && h("q", null, comment)),
    draft && draftCheck && [
      isOwn && h("h3", null, "The first draft"), checkedText(draft, draftCheck.claims, evidence),
      !isOwn && claimList(draftCheck.claims.filter((claim) => claim.support !== "supported")),
      h("div.line", null, scores(draftCheck), labelling(id, labelled)),
    ],
    labels,
  ];
}

/** It is open while the address names an answer. `onLabel` is called when a label is given or taken back. */
export function answerDialog(onLabel) {
  const content = h("div");
  const close = () => (history.state?.isOurs ? history.back() : go({ ...state(), answer: null }, { replace: true }));
  const dialog = h("dialog.card", { "aria-label": "An answer and its trace", onclose: () => state().answer && close() },
    button("Close", () => dialog.close(), ".quiet.close"), content);
  document.body.append(dialog);
  follow(({ answer }) => answer ?? null, (id) => {
    put(content);
    if (!id) return dialog.close();
    if (!dialog.open) dialog.showModal();
    load(content, () => story(id, onLabel));
  });
}
