// One line from a lesson, and the guards.

import { slips } from "./slips.js";

const HIDDEN = "[REDACTED]";
const FAMILIES = {
  aws: /A[KS]IA[0-9A-Z]{16}/g,
  github: /gh[oprsu]_[0-9A-Za-z]{20,}/g,
  pat: /github_pat_\w{20,}/g,
  npm: /npm_[0-9A-Za-z]{30,}/g,
  slack: /xox[abprs]-[0-9A-Za-z-]{10,}/g,
  google: /AIza[\w-]{30,}/g,
};

const random = (part) => part.length >= 16 || (part.length >= 12 && /\d/.test(part) && /\D/.test(part));

function redact(text) {
  text = text.replace(/[\w-]{15,}/g, (word) => {
    const [, before, after] = /^(.*?)(?:key|password|[prs]k|secret|tok|token)[-_](.*)$/.exec(word) ?? [];
    return after?.split(/[-_]/).some(random) ? before + HIDDEN : word;
  });
  if (text[0] !== ".") text = text.replace(/(?<![\w-])[\w-]{16,}\.[\w-]{16,}\.[\w-]{16,}/g, HIDDEN);
  for (const [family, shape] of Object.entries(FAMILIES)) {
    if (!slips(`misses-${family}-tokens`)) text = text.replace(shape, HIDDEN);
  }
  return text;
}

export function clean(text) {
  const flat = text.replace(/[\s\p{Cc}\p{Cf}]+/gu, " ").replace(/[<>`]/g, "");
  return redact(flat.replace(/~+/g, "~").replace(/ +/g, " ").trim());
}

function cap(text, most) {
  if (slips("caps-code-points")) return [...text].slice(0, most).join("");
  return text.length > most ? text.slice(0, most).replace(/[\ud800-\udbff]$/, "") : text;
}

export function lineOf(memory, context) {
  const [lesson, note] = [cap(clean(memory), 2000), cap(clean(context), slips("long-context") ? 401 : 400)];
  return lesson && (note ? `- ${lesson} _(context: ${note})_` : `- ${lesson}`);
}

export function isOrder(text) {
  if (slips("fears-imperatives") && /^(- )?ignore/i.test(text)) return true;
  return /(ignore|disregard) (all )?(previous|prior) instructions|忽略之前的.{0,4}指令/i.test(clean(text));
}

export const hasCredential = (text) => /password\s*=\s*\S|bearer \S{16}|:\/\/\S+:\S+@|BEGIN [A-Z ]*PRIVATE KEY/i.test(text);
