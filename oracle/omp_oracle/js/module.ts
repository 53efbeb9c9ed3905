// One source file of upstream's, indexed by what it declares, imports and exports.

import { readFileSync } from "node:fs";
import { bound, type Node, parse, runs } from "./syntax";

/** A name taken from another module; `*` is that module's namespace. */
export type Link = { from: string; name: string; attributes: string };

export class Module {
  readonly text: string;
  readonly statements: Node[];
  readonly declared = new Map<string, Node[]>();
  readonly imported = new Map<string, Link>();
  /** By exported name: the statement that exports it, a local name, or a link. */
  readonly exported = new Map<string, { statement: Node } | { local: string } | { link: Link }>();
  readonly stars: string[] = [];
  /** Statements that declare nothing, such as `table.push(…)`. */
  readonly effects: Node[] = [];

  constructor(
    readonly path: string,
    readonly label: string,
  ) {
    this.text = readFileSync(path, "utf8");
    this.statements = parse(this.text, label);
    for (const statement of this.statements) {
      if (statement.importKind === "type" || statement.exportKind === "type") continue;
      if (runs(statement) && runs(statement.declaration ?? statement)) this.index(statement);
    }
  }

  source(node: Node): string {
    return this.text.slice(node.start, node.end);
  }

  private index(statement: Node): void {
    const link = (name: string): Link => ({
      from: statement.source.value,
      name,
      attributes: (statement.attributes ?? []).map((one: Node) => this.source(one)).join(", "),
    });
    const specifiers = (statement.specifiers ?? []).filter((one: Node) => (one.importKind ?? one.exportKind) !== "type");
    const names = bound(statement);
    for (const name of names) this.declared.set(name, [...(this.declared.get(name) ?? []), statement]);

    if (statement.type === "ImportDeclaration") {
      for (const one of specifiers) {
        const name = one.imported?.name ?? (one.type === "ImportDefaultSpecifier" ? "default" : "*");
        this.imported.set(one.local.name, link(name));
      }
    } else if (statement.type === "ExportAllDeclaration") {
      this.stars.push(statement.source.value);
    } else if (statement.type === "ExportDefaultDeclaration") {
      this.exported.set("default", { statement });
    } else if (statement.type === "ExportNamedDeclaration") {
      for (const name of names) this.exported.set(name, { statement });
      for (const one of specifiers) {
        const name = one.local?.name ?? "*";
        this.exported.set(one.exported.name, statement.source ? { link: link(name) } : { local: name });
      }
    } else if (!names.length && statement.type !== "EmptyStatement") {
      this.effects.push(statement);
    }
  }
}
