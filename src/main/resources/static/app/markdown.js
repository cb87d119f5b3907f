// Markdown is read by marked, and only into tokens. The syntax that would hide or change a document's own text is switched off.
import { Marked } from "/webjars/marked/lib/marked.esm.js";

// A rule that returns undefined matches nothing, and one that returns false leaves the choice to marked.
const never = () => undefined;
const unless = (isText) => (isText ? undefined : false);

const marked = new Marked({
  breaks: true,
  tokenizer: {
    html: never,
    tag: never,
    def: never, // "[1]: see above"
    del: (source) => unless(!source.startsWith("~~")), // 5~10 or 20~30 days
    escape: (source) => unless(source.startsWith("\\\\")), // \\server\share
    emStrong(source, whole) {
      const before = whole.at(-source.length - 1) ?? "";
      return unless(source.startsWith("__") || (/^(_|\*(?!\*))/.test(source) && /\w/.test(before))); // __init__, 2*3*4
    },
  },
});

export const tokens = (text) => marked.lexer(text);
