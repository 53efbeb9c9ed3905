// Cuts a slice: finds the entry points by name and keeps every top-level statement that they reach.
//
// Statements are copied byte for byte into files of the same names. Only import and export lists are
// written anew, to name what was kept. A supplied name is read from `globalThis.supplied` instead.

import { existsSync, readFileSync, realpathSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative } from "node:path";
import { type Link, Module } from "./module";
import { bound, literals, type Node, serveJob, type Use, uses } from "./syntax";

type Entry = { names: string[]; near: string; package: string; optional: boolean };
type Job = { entries: Record<string, Entry>; supplied: string[]; packages: Record<string, string> };
type Kept = { statements: Set<Node>; imports: Set<string>; exports: Set<string> };

const SIBLING = "@oh-my-pi/";
const CODE = /\.[cm]?[jt]sx?$/;

/** Thrown to ask for a sibling package; the job is then run again with it. */
class Missing extends Error {}

class Cutter {
  private readonly modules = new Map<string, Module>();
  private readonly kept = new Map<Module, Kept>();
  private readonly assets = new Set<string>();
  private readonly followed = new Set<string>();
  private readonly libraries: Record<string, string> = {};
  private readonly roots: Record<string, string> = {};

  constructor(private readonly job: Job) {
    for (const [name, folder] of Object.entries(job.packages)) this.roots[name] = realpathSync(folder);
  }

  cut() {
    const entries: Record<string, unknown> = {};
    const index: string[] = [];
    for (const [alias, entry] of Object.entries(this.job.entries)) {
      const found = this.find(entry);
      if (!found) continue;
      const [module, name] = found;
      this.keepName(module, { name });
      this.part(module).exports.add(`export { ${name} as entry$${alias} };`);
      index.push(`export { entry$${alias} as ${alias} } from "./${module.label}";\n`);
      entries[alias] = { file: module.label, name, parameters: this.parameters(module, name) };
    }
    while (this.keepEffects());
    return { ...this.render(index.join("")), entries, libraries: this.libraries, missing: [] };
  }

  private find(entry: Entry): [Module, string] | undefined {
    const root = this.roots[entry.package];
    if (existsSync(join(root, entry.near))) {
      const module = this.module(join(root, entry.near));
      const name = entry.names.find(name => module.declared.has(name) || module.imported.has(name));
      if (name) return [module, name];
    }
    const files = [...new Bun.Glob("src/**/*.ts").scanSync({ cwd: root, absolute: true })].sort();
    for (const name of entry.names) {
      const mentioning = files.filter(file => !file.endsWith(".d.ts") && readFileSync(file, "utf8").includes(name));
      const homes = mentioning.map(file => this.module(file)).filter(module => module.declared.has(name));
      if (homes.length === 1) return [homes[0], name];
      if (homes.length) throw new Error(`the entry point ${name} is in ${homes.map(one => one.label).join(" and ")}`);
    }
    if (!entry.optional) throw new Error(`it has no entry point ${entry.names.join(" or ")}`);
  }

  private parameters(module: Module, name: string): string[] {
    const link = module.imported.get(name);
    const target = link && this.resolve(module, link.from);
    if (target && CODE.test(target)) return this.parameters(this.module(target), link.name);
    const statement = module.declared.get(name)?.[0];
    const declaration = statement?.declaration ?? statement;
    const parameters = declaration?.params ?? declaration?.declarations?.[0].init?.params ?? [];
    return parameters.map((one: Node) => bound(one).join());
  }

  private keepName(module: Module, use: Use): void {
    if (!this.first(module, `uses ${use.name}.${use.member}`)) return;
    for (const statement of module.declared.get(use.name) ?? []) this.keepStatement(module, statement);
    const link = module.imported.get(use.name);
    if (link) this.keepImport(module, link, use.name, use.member);
  }

  private keepStatement(module: Module, statement: Node): void {
    const { statements } = this.part(module);
    if (statements.has(statement)) return;
    statements.add(statement);
    for (const use of uses(statement)) this.keepName(module, use);
  }

  /** Keep the statements that act on something kept, directly or through a function of their module. */
  private keepEffects(): boolean {
    for (const [module, { statements }] of this.kept) {
      const touches = (node: Node, depth: number): boolean =>
        [...uses(node)]
          .flatMap(use => module.declared.get(use.name) ?? [])
          .some(target => statements.has(target) || (depth > 0 && touches(target, depth - 1)));
      const effect = module.effects.find(one => !statements.has(one) && touches(one, 1));
      if (effect) {
        this.keepStatement(module, effect);
        return true;
      }
    }
    return false;
  }

  private keepImport(module: Module, link: Link, local: string, member?: string): void {
    const { imports } = this.part(module);
    if (this.job.supplied.includes(link.name)) {
      imports.add(`const ${local} = globalThis.supplied.${link.name};`);
    } else if (this.job.supplied.includes(link.from)) {
      const part = ["*", "default"].includes(link.name) ? "" : `.${link.name}`;
      imports.add(`const ${local} = globalThis.supplied["${link.from}"]${part};`);
    } else {
      const names = link.name === "*" ? `* as ${local}` : `{ ${link.name} as ${local} }`;
      const attributes = link.attributes && ` with { ${link.attributes} }`;
      imports.add(`import ${names} from "${this.follow(module, link, member)}"${attributes};`);
    }
  }

  /** Keep what a link points at, and give the specifier that reaches it within the slice. */
  private follow(module: Module, link: Link, member?: string): string {
    const target = this.resolve(module, link.from);
    if (!target) return link.from;
    if (link.attributes || !CODE.test(target)) this.assets.add(target);
    else if (link.name !== "*") this.keepExport(this.module(target), link.name, member);
    else for (const name of member ? [member] : this.exportsOf(this.module(target))) this.keepExport(this.module(target), name);
    return `./${relative(dirname(module.label), this.label(target))}`;
  }

  private keepExport(module: Module, name: string, member?: string): void {
    if (!this.first(module, `exports ${name}.${member}`)) return;
    const how = module.exported.get(name) ?? this.starExport(module, name);
    if (!how) throw new Error(`${module.label} does not export ${name}`);
    if ("statement" in how) return this.keepStatement(module, how.statement);
    const local = "local" in how ? how.local : `export$${name}`;
    if ("local" in how) this.keepName(module, { name: local, member });
    else this.keepImport(module, how.link, local, member);
    this.part(module).exports.add(`export { ${local} as ${name} };`);
  }

  private starExport(module: Module, name: string, seen = new Set<Module>()): { link: Link } | undefined {
    seen.add(module);
    for (const from of module.stars) {
      const target = this.resolve(module, from);
      const text = target ? readFileSync(target, "utf8") : "";
      if (!text.includes(name) && !text.includes("export *")) continue;
      const inner = this.module(target!);
      if (inner.exported.has(name) || (!seen.has(inner) && this.starExport(inner, name, seen))) {
        return { link: { from, name, attributes: "" } };
      }
    }
  }

  private exportsOf(module: Module): string[] {
    const inner = module.stars.map(from => this.resolve(module, from)).filter(target => target !== undefined);
    return [...module.exported.keys(), ...inner.flatMap(target => this.exportsOf(this.module(target)))];
  }

  /** The file that a specifier means, or nothing for Bun's modules and other people's libraries. */
  private resolve(module: Module, from: string): string | undefined {
    if (isBuiltin(from) || /^bun(:|$)/.test(from)) return;
    const name = from.split("/", from.startsWith("@") ? 2 : 1).join("/");
    if (!from.startsWith(".") && !from.startsWith(SIBLING)) {
      const { dependencies } = JSON.parse(readFileSync(join(this.owner(module.path)[1], "package.json"), "utf8"));
      this.libraries[name] = /^[\^~]?\d[\w.-]*$/.test(dependencies?.[name]) ? dependencies[name] : "latest";
      return;
    }
    if (from.startsWith(SIBLING) && !this.roots[name]) throw new Missing(name);
    try {
      return Bun.resolveSync(from, from.startsWith(".") ? dirname(module.path) : this.roots[name]);
    } catch {
      throw new Error(`${module.label} imports ${from}, which is not there`);
    }
  }

  private render(index: string) {
    const code: Record<string, string> = { "entries.ts": index };
    const sources: Record<string, string> = {};
    const pieces: unknown[] = [];
    const hash = (text: string) => new Bun.CryptoHasher("sha256").update(text).digest("hex");
    for (const [module, { statements, imports, exports }] of this.kept) {
      const kept = module.statements.filter(statement => statements.has(statement));
      const texts = kept.map(statement => module.source(statement));
      code[module.label] = `${[[...imports].sort().join("\n"), ...texts, [...exports].sort().join("\n")].join("\n\n")}\n`;
      if (kept.length) sources[module.label] = hash(module.text);
      for (const [at, statement] of kept.entries()) {
        pieces.push({ file: module.label, name: bound(statement).join(), text: texts[at], ...literals(statement) });
      }
    }
    for (const path of this.assets) {
      const file = this.label(path);
      const text = readFileSync(path, "utf8");
      [code[file], sources[file]] = [text, hash(text)];
      pieces.push({ file, name: "", text, strings: [], patterns: [], numbers: [] });
    }
    return { code, sources, pieces };
  }

  private first(module: Module, step: string): boolean {
    const key = `${module.label} ${step}`;
    return !this.followed.has(key) && Boolean(this.followed.add(key));
  }

  private part(module: Module): Kept {
    if (!this.kept.has(module)) this.kept.set(module, { statements: new Set(), imports: new Set(), exports: new Set() });
    return this.kept.get(module)!;
  }

  private module(path: string): Module {
    if (!this.modules.has(path)) this.modules.set(path, new Module(path, this.label(path)));
    return this.modules.get(path)!;
  }

  private owner(path: string): [string, string] {
    const owners = Object.entries(this.roots).filter(([, root]) => path.startsWith(`${root}/`));
    if (!owners.length) throw new Error(`${path} is outside omp's packages`);
    return owners.sort(([, a], [, b]) => b.length - a.length)[0];
  }

  /** A file's name within the slice, such as `pi-utils/src/dirs.ts`. */
  private label(path: string): string {
    const [name, root] = this.owner(path);
    return join(name.slice(SIBLING.length), relative(root, path));
  }
}

await serveJob((job: Job) => {
  try {
    return new Cutter(job).cut();
  } catch (error) {
    if (error instanceof Missing) return { missing: [error.message], code: {}, libraries: {} };
    throw error;
  }
});
