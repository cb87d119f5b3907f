// Shows Markdown with each claim marked, and each citation mark as a link. Claims are placed in code points.
import { h } from "./dom.js";
import { tokens } from "./markdown.js";

const TAGS = { paragraph: "p", heading: "p.heading", blockquote: "blockquote", strong: "strong", em: "em", del: "del" };

/** Follows the tokens through the text, since they do not know their place. Each character of a token is in the text, in order. */
class Cursor {
  at = 0;

  constructor(text) {
    this.points = Array.from(text);
  }

  /** Moves past the character, and returns its place. White space may have been rewritten, so it is not looked for. */
  pass(character) {
    const place = /\s/.test(character) ? -1 : this.points.indexOf(character, this.at);
    if (place < 0) return this.at;
    this.at = place + 1;
    return place;
  }

  skip(markup) {
    for (const character of markup) this.pass(character);
  }

  /** Shows a token, and ends behind all of its markup. */
  over(token, show) {
    const start = this.at;
    const nodes = show();
    const reached = this.at;
    this.at = start;
    this.skip(token.raw);
    this.at = Math.max(this.at, reached);
    return nodes;
  }
}

/** `choose` is called with the claim that the reader picks, and its element. `cite` makes the link for a citation's number, if it has one. */
export function prose(text, { claims = [], choose = () => {}, cite = () => null } = {}) {
  const cursor = new Cursor(text);
  const spans = new Map(claims.map((claim) => [claim, []]));

  function pick(claim) {
    spans.forEach((own, each) => {
      own.forEach((span) => span.classList.toggle("chosen", each === claim));
      own[0]?.setAttribute("aria-pressed", each === claim);
    });
    choose(claim, spans.get(claim).at(-1));
  }

  // A claim that runs over several cells or styles is one stop for the keyboard.
  function marked(claim, words) {
    const onkeydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), pick(claim));
    const control = spans.get(claim).length ? {} : { role: "button", tabindex: 0, "aria-pressed": "false", onkeydown };
    const span = h(`span.claim.${claim.support}`, { ...control, title: claim.support, onclick: () => pick(claim) }, words);
    spans.get(claim).push(span);
    return span;
  }

  /** The words, cut where claims begin and end. */
  function literal(words) {
    const runs = [];
    for (const character of words) {
      const place = cursor.pass(character);
      const claim = claims.find(({ start, end }) => start <= place && place < end);
      if (runs.length && runs.at(-1).claim === claim) runs.at(-1).words += character;
      else runs.push({ claim, words: character });
    }
    return runs.map(({ claim, words }) => (claim && (words.trim() || spans.get(claim).length) ? marked(claim, words) : words));
  }

  const cited = (words) =>
    words.split(/(\[\d{1,3}\])/).map((piece, i) => {
      const link = i % 2 && cite(Number(piece.slice(1, -1)));
      return link ? (cursor.skip(piece), h("sup", null, link)) : literal(piece);
    });

  // An image is a link too, so that showing an answer fetches nothing.
  function link({ href, tokens }) {
    if (!/^(https?:\/\/|mailto:)/i.test(href)) return all(tokens);
    return h("a", { href, title: href, target: "_blank", rel: "noopener noreferrer" }, tokens.map((token) => token.text ?? token.raw).join("") || href);
  }

  function table({ header, rows, raw }) {
    const cells = (tag, row) => h("tr", null, row.map((cell) => h(`${tag}.${cell.align ?? "left"}`, null, all(cell.tokens))));
    const head = header.some((cell) => cell.text) && h("thead", null, cells("th", header));
    cursor.skip(raw.split("\n")[1]); // or a cell that starts with a minus is found in the line under the header
    return h("div.scroll", { tabindex: 0 }, h("table", null, head, h("tbody", null, rows.map((row) => cells("td", row)))));
  }

  function node(token) {
    switch (token.type) {
      case "space":
        return null;
      case "br":
      case "hr":
        return h(token.type);
      case "text":
        return token.tokens ? all(token.tokens) : cited(token.raw);
      case "escape":
        return literal(token.text);
      case "codespan":
        return h("code", null, literal(token.text));
      case "code":
        if (token.codeBlockStyle !== "indented") cursor.skip(token.raw.trimStart().split("\n")[0]);
        return h("pre", { tabindex: 0 }, h("code", null, literal(token.text)));
      case "list":
        return h(token.ordered ? "ol" : "ul", null, all(token.items));
      case "list_item": {
        const marker = token.raw.match(/\S+/)[0];
        cursor.skip(marker);
        return h("li", { value: marker.match(/\d+/)?.[0] }, all(token.tokens)); // a step keeps its number when the one before was cut
      }
      case "link":
      case "image":
        return link(token);
      case "table":
        return table(token);
      default:
        return TAGS[token.type] ? h(TAGS[token.type], null, all(token.tokens)) : literal(token.raw);
    }
  }

  const all = (list) => list.map((token) => cursor.over(token, () => node(token)));
  return h("div.prose", { dir: "auto" }, all(tokens(text)));
}
