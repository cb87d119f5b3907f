// Shows an answer's lists, tables, code and paragraphs, with each claim marked. Claims are placed in code points.
import { h } from "./dom.js";

const ITEM = /^\s*(?:[-*+•]|(\d+)[.)])\s+/;
const BLOCK_OR_LINE = /^([ \t]*(`{3,}|~{3,})[^`\n]*\n)([^]*?)(?:\n[ \t]*\2[`~]*[ \t]*$|(?![^]))|[^\n]+/gm;
const INLINE = /`([^`]+)`|\*\*|`|^#{1,6} |\[(\d{1,3})\](?!\()|\[([^[\]]+)\]\(((?:https?:\/\/|mailto:)[^)\s]+)\)|\[(?=[^[\]]*\]\()|\]\([^)\s]*\)/g;

/** The text cut where claims begin and end, as [start, end, claim or undefined] in UTF-16 units. */
function runs(text, claims) {
  const points = Array.from(text);
  const unit = (point) => points.slice(0, point).join("").length;
  const all = [];
  let done = 0;
  for (const claim of [...claims].sort((a, b) => a.start - b.start)) {
    const [start, end] = [Math.max(done, unit(claim.start)), unit(claim.end)];
    if (end <= start) continue;
    all.push([done, start], [start, end, claim]);
    done = end;
  }
  return [...all, [done, text.length]];
}

function words(text) {
  const nodes = [];
  let done = 0;
  for (const mark of text.matchAll(INLINE)) {
    nodes.push(text.slice(done, mark.index), mark[1] && h("code", null, mark[1]), mark[2] && h("sup", null, `[${mark[2]}]`),
      mark[3] && h("a", { href: mark[4], title: mark[4], target: "_blank", rel: "noopener noreferrer" }, words(mark[3])));
    done = mark.index + mark[0].length;
  }
  return [...nodes, text.slice(done)];
}

/** `choose` is called with the claim that the reader picks. */
export function prose(text, claims = [], choose = () => {}) {
  const root = h("div.prose");
  const parts = runs(text, claims);
  const spans = new Map(claims.map((claim) => [claim, []]));

  function pick(claim) {
    spans.forEach((own, each) => {
      own.forEach((span) => span.classList.toggle("chosen", each === claim));
      own[0]?.setAttribute("aria-pressed", each === claim);
    });
    choose(claim);
  }

  // A claim that runs over several cells is one stop for the keyboard.
  function marked(claim, nodes) {
    const onkeydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), pick(claim));
    const control = spans.get(claim).length ? {} : { role: "button", tabindex: 0, "aria-pressed": "false", onkeydown };
    const isBold = text.includes(`**${claim.text}**`); // a quoted line that matches the question
    const span = h(`span.claim.${claim.support}${isBold ? ".matching" : ""}`, { ...control, title: claim.support, onclick: () => pick(claim) }, nodes);
    spans.get(claim).push(span);
    return span;
  }

  const inline = (from, to, show = words) =>
    parts.map(([start, end, claim]) => {
      const piece = start < to && end > from ? text.slice(Math.max(from, start), Math.min(to, end)) : "";
      return claim && piece.trim() ? marked(claim, show(piece)) : show(piece);
    });

  const container = (tag) => (root.lastChild?.localName === tag ? root.lastChild : root.appendChild(h(tag)));

  for (const { 0: line, 1: fence, 3: code, index } of text.matchAll(BLOCK_OR_LINE)) {
    const item = line.match(ITEM);
    if (/^[-|: ]*$/.test(line)) {
      if (/^[| ]+$/.test(line)) container("table").insertRow(); // the empty header of a table that has none
      continue;
    }
    if (fence) {
      const start = index + fence.length;
      root.append(h("pre", null, h("code", null, inline(start, start + code.length, (piece) => piece))));
    } else if (line.startsWith("|")) {
      const grid = container("table");
      const cells = [...line.matchAll(/(?<=\|)(?:\\\||[^|])*(?=\|)/g)];
      grid.append(h("tr", null, cells.map((cell) => h(grid.rows.length ? "td" : "th", null, inline(index + cell.index, index + cell.index + cell[0].length)))));
    } else if (item) {
      container(item[1] ? "ol" : "ul").append(h("li", { value: item[1] }, inline(index + item[0].length, index + line.length)));
    } else {
      root.append(h(/^#{1,6} /.test(line) ? "p.heading" : "p", null, inline(index, index + line.length)));
    }
  }
  return root;
}
