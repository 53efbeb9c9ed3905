// Outlines source files: each statement with what it uses, and a digest that is blind to comments, layout and types.
//
// A member of a class and a setting in a table each count as a statement. All that runs when the file is
// imported and declares nothing is one statement, whose name is empty.

import { join } from "node:path";
import { Module } from "./module";
import { bare, declarations, keyOf } from "./settings";
import { bound, type Node, runs, serveJob } from "./syntax";

type Parts = { nodes: Node[]; tokens: unknown[]; names: Set<string>; words: Set<string>; links: [string, string][]; tool?: string };

const NOT_CODE = new Set(["start", "end", "loc", "extra", "shorthand", "accessibility", "readonly", "override", "definite"]);
const SETTING = /^[a-z]\w*(\.\w+)*$/i;

class Outliner {
  private readonly parts = new Map<string, Parts>();
  /** Nodes that are no part of the statement around them. */
  private readonly apart = new Set<Node>();

  constructor(private readonly module: Module) {}

  outline() {
    const { module } = this;
    const top = this.part("");
    for (const statement of module.statements) {
      const specifiers: Node[] = statement.specifiers ?? [];
      const typesOnly = [statement, ...specifiers].map(one => (one.importKind ?? one.exportKind) === "type");
      if (typesOnly[0] || (specifiers.length && typesOnly.slice(1).every(Boolean))) continue;
      if (statement.source) {
        top.links.push([statement.source.value, ""]);
        if (statement.type === "ImportDeclaration" && specifiers.length) continue;
      }
      if (runs(statement) && runs(statement.declaration ?? statement)) this.add(statement);
    }
    const exports = [...module.exported].map(([name, how]) => {
      const local = "local" in how ? how.local : "statement" in how && name === "default" ? (bound(how.statement)[0] ?? name) : name;
      const link = "link" in how ? how.link : module.imported.get(local);
      return [name, link ? [link.from, link.name] : ["", local]];
    });
    const statements = [...this.parts].map(([name, parts]) => [name, this.summary(parts)]);
    return { statements: Object.fromEntries(statements), exports: Object.fromEntries(exports), stars: module.stars };
  }

  private add(statement: Node): void {
    const [name = statement.type === "ExportDefaultDeclaration" ? "default" : "", ...others] = bound(statement);
    const [own, declaration] = [this.part(name), statement.declaration ?? statement];
    for (const other of others) this.part(other).names.add(name);
    for (const { id, node, fields } of declarations(statement)) {
      this.apart.add(bare(node.value ?? node).properties.find((one: Node) => keyOf(one) === "ui"));
      if (!fields.has("id")) this.takeOut(node, `setting ${id}`);
    }
    const members: Node[] = declaration.type === "ClassDeclaration" ? declaration.body.body.filter(runs) : [];
    for (const member of members) {
      const full = `${name}.${keyOf(member) ?? "[computed]"}`;
      this.takeOut(member, full);
      own.names.add(full);
    }
    const named = (key: string) => members.find(member => keyOf(member) === key);
    if (named("execute")) own.tool = bare(named("name")?.value)?.value;
    own.nodes.push(statement);
    this.walk(declaration, own);
  }

  private takeOut(node: Node, name: string): void {
    this.part(name).nodes.push(node);
    this.walk(node, this.part(name));
    this.apart.add(node);
  }

  private walk(typed: Node, into: Parts): void {
    const node = bare(typed);
    if (this.apart.has(node) || !runs(node)) return;
    if (node.type === "StringLiteral" && node.value.includes(".") && SETTING.test(node.value)) into.words.add(node.value);
    if (node.type === "CallExpression" && node.arguments[0]?.type === "StringLiteral") {
      const { value } = node.arguments[0];
      if (node.callee.type === "Import" || node.callee.name === "require") into.links.push([value, "*"]);
      else if (SETTING.test(value)) into.words.add(value);
    }
    if (node.type === "Identifier") {
      into.names.add(node.name);
      into.tokens.push("Identifier", node.name);
      return;
    }
    for (const field in node) {
      const value = node[field];
      if (NOT_CODE.has(field) || value === null || value === undefined || typeof value === "function") continue;
      if (value.type === "Identifier" && (field === "key" || field === "property") && !node.computed) into.tokens.push(field, value.name);
      else if (Array.isArray(value)) this.walkAll(field, value, into);
      else if (typeof value.type !== "string") into.tokens.push(field, typeof value === "bigint" ? `${value}` : value);
      else if (runs(value)) this.walkAll(field, [value], into);
    }
  }

  private walkAll(field: string, nodes: (Node | null)[], into: Parts): void {
    into.tokens.push(field);
    for (const node of nodes) node ? this.walk(node, into) : into.tokens.push(null);
    into.tokens.push(")");
  }

  private summary({ nodes, tokens, names, words, links, tool }: Parts) {
    const imported = [...names].flatMap(name => this.module.imported.get(name) ?? []).map(link => [link.from, link.name]);
    return {
      digest: Bun.hash(JSON.stringify([tokens, imported])).toString(36),
      lines: nodes.map(node => [node.loc.start.line, node.loc.end.line]),
      uses: [...[...names].filter(name => this.parts.has(name)).map(name => ["", name]), ...imported, ...links],
      words: [...words],
      tool,
    };
  }

  private part(name: string): Parts {
    if (!this.parts.has(name)) this.parts.set(name, { nodes: [], tokens: [], names: new Set(), words: new Set(), links: [] });
    return this.parts.get(name)!;
  }
}

await serveJob(({ folder, files }: { folder: string; files: string[] }) =>
  Object.fromEntries(files.map(file => [file, new Outliner(new Module(join(folder, file), file)).outline()])),
);
