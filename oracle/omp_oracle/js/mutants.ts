// Lists small edits of statements: a job is `{pieces: [{file, text}]}`, the answer a list of edits for each.

import { regexEdits } from "./regex_edits";
import { children, type Node, parse, serveJob } from "./syntax";

type Edit = [kind: string, start: number, end: number, replacement: string];

const OPERATORS: Record<string, [kind: string, other: string]> = {
  "<": ["comparison", "<="],
  "<=": ["comparison", "<"],
  ">": ["comparison", ">="],
  ">=": ["comparison", ">"],
  "===": ["comparison", "!=="],
  "!==": ["comparison", "==="],
  "==": ["comparison", "!="],
  "!=": ["comparison", "=="],
  "&&": ["logic", "||"],
  "||": ["logic", "&&"],
  "+": ["arithmetic", "-"],
  "-": ["arithmetic", "+"],
  "*": ["arithmetic", "/"],
  "/": ["arithmetic", "*"],
};
const MOVABLE = ["ExpressionStatement", "ForOfStatement", "ForStatement"];

function* editsOf(node: Node, text: string): Generator<Edit> {
  const source = (one: Node) => text.slice(one.start, one.end);
  const put = (kind: string, replacement: string, at = node): Edit => [kind, at.start, at.end, replacement];
  const swap = (a: Node, b: Node): Edit => ["order", a.start, b.end, source(b) + text.slice(a.end, b.start) + source(a)];

  if (node.type === "NumericLiteral") {
    const step = Number.isInteger(node.value) ? 1 : 0.01;
    yield put("number", `${node.value + step}`);
    yield put("number", `(${node.value - step})`);
  } else if (node.type === "BooleanLiteral") {
    yield put("logic", `${!node.value}`);
  } else if (node.type === "StringLiteral") {
    yield put("string", JSON.stringify(`${node.value}x`));
  } else if (node.type === "TemplateElement" && node.value.raw) {
    yield ["string", node.start, node.start, "x"];
  } else if (node.type === "RegExpLiteral") {
    for (const literal of regexEdits(node.pattern, node.flags)) yield put("regex", literal);
  } else if (/^(Binary|Logical)Expression$/.test(node.type) && node.operator in OPERATORS) {
    const [kind, other] = OPERATORS[node.operator];
    yield put(kind, `((${source(node.left)}) ${other} (${source(node.right)}))`);
  } else if (node.type === "IfStatement" || node.type === "ConditionalExpression") {
    yield put("condition", "false", node.test);
  } else if (node.type === "ExpressionStatement") {
    yield put("statement", ";");
  } else if (node.type === "BlockStatement") {
    for (const [at, second] of node.body.entries()) {
      const first = node.body[at - 1];
      if (first && MOVABLE.includes(first.type) && MOVABLE.includes(second.type)) yield swap(first, second);
    }
  } else if (node.type === "CallExpression") {
    const inner = subjectOf(node);
    if (!inner) return;
    yield put("call", `(${source(inner)})`);
    const innermost = inner.type === "CallExpression" && subjectOf(inner);
    if (innermost) {
      const around = (call: Node, part: Node, core: string) => text.slice(call.start, part.start) + core + text.slice(part.end, call.end);
      yield put("order", around(inner, innermost, around(node, inner, source(innermost))));
    }
  }
}

/** What a call works on: `x` in `x.trim()`, `f(x)` and `Math.ceil(x)`. */
function subjectOf(call: Node): Node | undefined {
  const { callee } = call;
  const isMethod = callee.type === "MemberExpression" && !/^([A-Z][a-z]+|JSON|fs|os|path)$/.test(callee.object.name);
  const subject = isMethod ? callee.object : call.arguments[0];
  return /^(SpreadElement|Super|ThisExpression)$/.test(subject?.type) ? undefined : subject;
}

function* walk(node: Node, text: string, member: string): Generator<object> {
  const inside = member || (/^Class\w*(Method|Property)$/.test(node.type) ? (node.key.name ?? node.key.id?.name ?? "") : "");
  for (const [kind, start, end, replacement] of editsOf(node, text)) {
    yield { member: inside, kind, head: [...text.slice(0, start)].length, was: text.slice(start, end), now: replacement };
  }
  for (const [field, child] of children(node)) {
    if (field !== "key" || node.computed) yield* walk(child, text, inside);
  }
}

await serveJob(({ pieces }: { pieces: { file: string; text: string }[] }) =>
  pieces.map(({ file, text }) => parse(text, file).flatMap(statement => [...walk(statement, text, "")])),
);
