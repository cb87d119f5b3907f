// Lists of tags and groups as people type them. The server reads them in the same way.

const attributeOf = (part) => part.match(/^\s*(cn|ou|dc|o|c|l|st|uid|street)\s*=/i)?.[1].toLowerCase();

/** Commas stand between the names, but an LDAP name such as CN=HR,DC=example stays whole. A JSON list is taken as it is. */
export function namesIn(text) {
  if (/^\s*\[\s*["\]]/.test(text)) {
    try {
      return JSON.parse(text);
    } catch {
      return [text.trim()];
    }
  }
  const names = [];
  let previous;
  for (const part of text.split(/(?<!\\),/).map((each) => each.trim()).filter(Boolean)) {
    const attribute = attributeOf(part);
    const continues = previous && attribute && (attribute !== "cn" || previous === "cn") && (previous !== "dc" || attribute === "dc");
    names.push(continues ? `${names.pop()},${part}` : part);
    previous = attribute;
  }
  return names;
}

/** The text that `namesIn` reads as these names. */
export function textOf(names) {
  const plain = names.join(", ");
  return JSON.stringify(namesIn(plain)) === JSON.stringify(names) ? plain : JSON.stringify(names);
}

export const readers = (groups) => textOf(groups) || "everyone";
