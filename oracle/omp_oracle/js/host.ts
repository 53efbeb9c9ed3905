// What an area's adapter is given. An adapter exports `load(host)`, which returns its operations.

import { realpathSync } from "node:fs";
import { join } from "node:path";

export type Operations = Record<string, (args: any) => unknown>;

type EntryPoint = { file: string; name: string; parameters: string[] };
type SliceConfig = { code: string; entries: Record<string, EntryPoint> };

/** Thrown by an operation when upstream said no. Upstream has no kinds, so any refusal of a subject agrees. */
export class Refusal extends Error {}

export class Host {
  /** An empty folder that is removed with the worker. It is also HOME. */
  readonly scratch: string;
  readonly options: Record<string, any>;
  /** The release's own, for the settings that the area uses. */
  readonly defaults: Record<string, any>;

  constructor(private readonly config: any) {
    this.scratch = config.scratch;
    this.options = config.options;
    this.defaults = config.defaults;
  }

  /** The defaults of the settings `group.*`, by their last names. */
  defaultsOf(group: string): Record<string, any> {
    const inside = Object.entries(this.defaults).filter(([id]) => id.startsWith(`${group}.`));
    return Object.fromEntries(inside.map(([id, value]) => [id.slice(group.length + 1), value]));
  }

  /** Evaluate a slice afresh in the given surroundings, and return its entry points. */
  slice(name: string, supplied: Record<string, unknown> = {}): Record<string, any> {
    const { code }: SliceConfig = this.config.slices[name];
    const folder = realpathSync(code);
    for (const file of Object.keys(require.cache)) if (file.startsWith(folder)) delete require.cache[file];
    const natives = this.config.binaries.natives && this.binary("natives");
    Object.assign(globalThis, { supplied: { "@oh-my-pi/pi-natives": natives, loadNative: () => natives, ...supplied } });
    return require(join(folder, "entries.ts"));
  }

  /** Arguments in the order of an entry point's parameters, so that an added or moved one does no harm. */
  argumentsFor(slice: string, entry: string, byName: Record<string, unknown>): unknown[] {
    return this.config.slices[slice].entries[entry].parameters.map((name: string) => byName[name]);
  }

  /** A native module named in the build. */
  binary(name: string): Record<string, any> {
    return require(this.config.binaries[name]);
  }
}

/** A logger that drops everything. */
export const silentLogger = new Proxy({}, { get: () => () => {} });

/** Run synchronous code with some properties of `process` replaced. */
export function withProcess<T>(properties: Record<string, unknown>, work: () => T): T {
  const before = Object.keys(properties).map(key => [key, (process as any)[key]] as const);
  const set = ([key, value]: readonly [string, unknown]) =>
    Object.defineProperty(process, key, { value, configurable: true, writable: true });
  Object.entries(properties).forEach(set);
  try {
    return work();
  } finally {
    before.forEach(set);
  }
}
