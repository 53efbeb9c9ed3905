// Parsing TypeScript, and walking the part of the tree that runs.

export type Node = { type: string; start: number; end: number; [field: string]: any };

const babel = require(process.env.PARSER!);

export function parse(text: string, file: string): Node[] {
  try {
    const plugins = ["typescript", "decorators", ...(file.endsWith("x") ? ["jsx"] : [])];
    return babel.parse(text, { sourceType: "module", plugins, attachComment: false }).program.body;
  } catch (error) {
    throw new Error(`${file} does not parse: ${(error as Error).message}`);
  }
}

const TYPESCRIPT_THAT_RUNS = new Set([
  "TSAsExpression",
  "TSEnumBody",
  "TSEnumDeclaration",
  "TSEnumMember",
  "TSInstantiationExpression",
  "TSModuleBlock",
  "TSModuleDeclaration",
  "TSNonNullExpression",
  "TSParameterProperty",
  "TSSatisfiesExpression",
  "TSTypeAssertion",
]);

export function runs(node: Node): boolean {
  return !node.declare && (!node.type.startsWith("TS") || TYPESCRIPT_THAT_RUNS.has(node.type));
}

/** The nodes directly below this one, with their fields; types are left out. */
export function* children(node: Node): Generator<[string, Node]> {
  for (const [field, value] of Object.entries(node)) {
    for (const child of [value].flat()) {
      if (typeof child?.type === "string" && runs(child)) yield [field, child];
    }
  }
}

export function* descendants(node: Node): Generator<Node> {
  yield node;
  for (const [, child] of children(node)) yield* descendants(child);
}

/** The names that a declaration or a pattern binds. */
export function bound(node: Node | null | undefined): string[] {
  switch (node?.type) {
    case "Identifier":
      return [node.name];
    case "VariableDeclaration":
      return node.declarations.flatMap((one: Node) => bound(one.id));
    case "FunctionDeclaration":
    case "ClassDeclaration":
    case "TSEnumDeclaration":
    case "TSModuleDeclaration":
      return bound(node.id);
    case "ExportNamedDeclaration":
    case "ExportDefaultDeclaration":
      return node.declaration?.type === "Identifier" ? [] : bound(node.declaration);
    case "ObjectPattern":
      return node.properties.flatMap((one: Node) => bound(one.value ?? one));
    case "ArrayPattern":
      return node.elements.flatMap(bound);
    case "AssignmentPattern":
      return bound(node.left);
    case "RestElement":
      return bound(node.argument);
    case "TSParameterProperty":
      return bound(node.parameter);
    default:
      return [];
  }
}

function boundInside(node: Node): string[] {
  if (node.params) return [...node.params.flatMap(bound), ...(node.type === "FunctionExpression" ? bound(node.id) : [])];
  if (node.type === "BlockStatement") return node.body.flatMap(bound);
  if (node.type === "CatchClause") return bound(node.param);
  const head = node.type.startsWith("For") ? (node.init ?? node.left) : undefined;
  return head?.type === "VariableDeclaration" ? bound(head) : [];
}

export type Use = { name: string; member?: string };

/** The outside names that a statement uses, with the member when the use is `name.member`. */
export function* uses(node: Node, inner: ReadonlySet<string> = new Set()): Generator<Use> {
  const names = boundInside(node);
  const scope = names.length ? new Set([...inner, ...names]) : inner;
  for (const [field, child] of children(node)) {
    const isLabel = ["key", "property", "label", "meta"].includes(field) && !node.computed;
    if (isLabel) continue;
    if (child.type !== "Identifier") yield* uses(child, scope);
    else if (!scope.has(child.name)) {
      yield { name: child.name, member: field === "object" && !node.computed ? node.property.name : undefined };
    }
  }
}

/** The constants written in a statement. The drift search builds inputs around them. */
export function literals(statement: Node) {
  const found = { strings: new Set<string>(), patterns: new Set<string>(), numbers: new Set<number>() };
  for (const node of descendants(statement)) {
    if (node.type === "StringLiteral") found.strings.add(node.value);
    if (node.type === "TemplateElement") found.strings.add(node.value.cooked ?? node.value.raw);
    if (node.type === "RegExpLiteral") found.patterns.add(node.pattern);
    if (node.type === "NumericLiteral" && Number.isFinite(node.value)) found.numbers.add(node.value);
  }
  return { strings: [...found.strings].filter(Boolean), patterns: [...found.patterns], numbers: [...found.numbers] };
}

/** Run a script's job from standard input. A failure is one line on standard error. */
export async function serveJob(work: (job: any) => unknown): Promise<void> {
  try {
    await Bun.write(Bun.stdout, JSON.stringify(work(await Bun.stdin.json())));
  } catch (error) {
    console.error((error as Error).message);
    process.exit(1);
  }
}
