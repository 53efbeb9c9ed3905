// Regular expressions that differ from a given one in one part.

const ESCAPE = String.raw`\\[pPu]\{[^}]*\}|\\u[\dA-Fa-f]{4}|\\x[\dA-Fa-f]{2}|\\.`;
const TOKEN = new RegExp(String.raw`\[(?:\\.|[^\]\\])*\]|\((?:\?(?:<?[=!]|<\w+>|:))?|\{\d+(?:,\d*)?\}|${ESCAPE}|.`, "gs");
const MEMBER = new RegExp(String.raw`(?:${ESCAPE}|.)(?:-(?:${ESCAPE}|.))?`, "gs");

/** Literals, all of which compile. */
export function regexEdits(pattern: string, flags: string): string[] {
  const tokens = pattern.match(TOKEN) ?? [];
  const changed = tokens.flatMap((token, at) => tokenEdits(token).map(other => tokens.with(at, other).join("")));
  const forms = [
    ...[...changed, ...withoutAnAlternative(tokens)].map(other => [other, flags]),
    ...[...flags].map(flag => [pattern, flags.replace(flag, "")]),
  ];
  return forms.flatMap(([source, modes]) => {
    try {
      return [`${new RegExp(source, modes)}`];
    } catch {
      return [];
    }
  });
}

function tokenEdits(token: string): string[] {
  if (token.startsWith("[")) {
    const open = token.startsWith("[^") ? "[^" : "[";
    const members = token.slice(open.length, -1).match(MEMBER) ?? [];
    return members.map((_, at) => `${open}${members.toSpliced(at, 1).join("")}]`);
  }
  if (/^\{\d/.test(token)) {
    return [...token.matchAll(/\d+/g)].flatMap(({ 0: digits, index }) =>
      [1, -1].map(step => token.slice(0, index) + (Number(digits) + step) + token.slice(index + digits.length)),
    );
  }
  if (token === "+") return ["*", ""];
  if (token === "*") return ["+"];
  return ["^", "$", "?", "\\b"].includes(token) ? [""] : [];
}

function* withoutAnAlternative(tokens: string[]): Generator<string> {
  const groups = [[-1]]; // For each open group, where it and each of its alternatives began.
  for (const [at, token] of [...tokens, ")"].entries()) {
    if (token.startsWith("(")) groups.push([at]);
    else if (token === "|") groups.at(-1)!.push(at);
    else if (token === ")") {
      const bounds = [...groups.pop()!, at];
      for (let n = 0; bounds.length > 2 && n < bounds.length - 1; n++) {
        yield tokens.toSpliced(bounds[n] + (n ? 0 : 1), bounds[n + 1] - bounds[n]).join("");
      }
    }
  }
}
