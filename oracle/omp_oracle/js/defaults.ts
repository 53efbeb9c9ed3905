// Reads the default of each of omp's settings. One that only running omp could tell is left out.

import { readFileSync } from "node:fs";
import { dirname, relative } from "node:path";
import { Module } from "./module";
import { bare, declarations, keyOf } from "./settings";
import { bound, type Node, serveJob } from "./syntax";

const MAY_DECLARE = /\btype:\s*["'](boolean|number|string|enum|array|record)["'][^{}]*\bdefault:|\bdefault:[^{}]*\btype:\s*["']/;
const OPERATORS: Record<string, (left: any, right: any) => unknown> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
};

class NotConstant extends Error {}

const modules = new Map<string, Module>();
function moduleAt(path: string, label: string): Module {
  if (!modules.has(path)) modules.set(path, new Module(path, label));
  return modules.get(path)!;
}

function named(module: Module, name: string): unknown {
  if (name === "undefined") return null;
  const statement = module.declared.get(name)?.[0];
  const variable = (statement?.declaration ?? statement)?.declarations?.find((one: Node) => bound(one.id)[0] === name);
  if (variable?.init) return value(module, variable.init);
  const link = module.imported.get(name);
  if (!link?.from.startsWith(".") || link.attributes) throw new NotConstant();
  return named(moduleAt(Bun.resolveSync(link.from, dirname(module.path)), link.from), link.name);
}

function value(module: Module, expression: Node): any {
  const node = bare(expression);
  const inner = (one: Node) => value(module, one);
  switch (node?.type) {
    case "BooleanLiteral":
    case "NumericLiteral":
    case "StringLiteral":
      return node.value;
    case "NullLiteral":
      return null;
    case "Identifier":
      return named(module, node.name);
    case "ArrayExpression":
      return node.elements.map(inner);
    case "ObjectExpression":
      return Object.fromEntries(node.properties.map((one: Node) => [keyOf(one), inner(one.value)]));
    case "MemberExpression":
      return inner(node.object)?.[node.computed ? inner(node.property) : node.property.name] ?? null;
    case "UnaryExpression":
      if (node.operator === "!") return !inner(node.argument);
      if (node.operator === "-") return -inner(node.argument);
      break;
    case "BinaryExpression":
      if (node.operator in OPERATORS) return OPERATORS[node.operator](inner(node.left), inner(node.right));
  }
  throw new NotConstant();
}

await serveJob(({ folder }: { folder: string }) => {
  const defaults: Record<string, unknown> = {};
  for (const path of [...new Bun.Glob("src/**/*.ts").scanSync({ cwd: folder, absolute: true })].sort()) {
    if (/\.(d|test)\.ts$/.test(path) || !MAY_DECLARE.test(readFileSync(path, "utf8"))) continue;
    const module = moduleAt(path, relative(folder, path));
    for (const { id, fields } of module.statements.flatMap(declarations)) {
      try {
        defaults[id] = value(module, fields.get("default")!);
      } catch (error) {
        if (!(error instanceof NotConstant)) throw error;
      }
    }
  }
  return defaults;
});
