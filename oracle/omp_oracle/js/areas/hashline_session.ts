// A conversation: omp's own `read` and its editor take turns on one folder, and share what they remember.

import * as fs from "node:fs";
import { type Host, Refusal, silentLogger } from "../host";
import { type Files, Folder } from "./hashline_folder";
import { nativeEdit } from "./hashline_native";
import { refusal } from "./hashline_typescript";

/** Whatever is asked of it, it has nothing to do with this file. */
const idle = new Proxy({}, { get: () => () => undefined });
/** Any schema, however it is built. None is used. */
const schema: any = new Proxy(() => {}, { get: () => schema, apply: () => schema });

function tools(host: Host) {
  return host.slice("hashline-tools", {
    ...Object.fromEntries(host.options.unused.map((name: string) => [name, idle])),
    "@oh-my-pi/omptype": schema,
    "./sqlite-reader": { parseSqlitePathCandidates: () => [] },
    "../../tools/plan-mode-guard": {
      resolvePlanPath: ({ folder }: any, path: string) =>
        path.startsWith(folder.root) ? folder.confined(path) : folder.resolve(path),
      enforcePlanModeWrite() {},
      targetsLocalSandbox: () => false,
    },
    logger: silentLogger,
    prompt: idle,
    $env: {},
    $flag: () => false,
    isMarkdownPath: () => false,
    InternalUrlRouter: { instance: () => idle },
    CONVERTIBLE_EXTENSIONS: new Set(),
    isSettingsInitialized: () => false,
    getDefault: (setting: string) => host.defaults[setting],
  });
}

const textOf = (result: any): string => result.content.map((part: any) => part.text).join("\n");

/** The tag of each header in a reply, with the numbered lines under it. The prose is left out. */
function excerpts(reply: string) {
  const found: { tag: string; lines: string[] }[] = [];
  let lines: string[] = [];
  for (const row of reply.split("\n")) {
    const header = /^\[.+#([0-9A-F]{4})\]$/s.exec(row);
    if (header) found.push({ tag: header[1], lines: (lines = []) });
    else if (row === "Warnings:") lines = [];
    else if (/^\d+:/.test(row)) lines.push(row);
  }
  return found;
}

function changes(before: Files, after: Files) {
  const [old, now] = [before, after].map((files) => new Map(Object.entries(files)));
  const changed = [...old.keys(), ...now.keys()].filter((path) => old.get(path) !== now.get(path));
  return Object.fromEntries(changed.map((path) => [path, now.get(path) ?? null]));
}

export function conversations(host: Host) {
  let omp: Record<string, any>;

  async function read(session: any, { read: path, from = 1, count }: any) {
    // Given any other path, `read` would search, list a folder or fetch.
    if (!fs.statSync(session.folder.resolve(path), { throwIfNoEntry: false })?.isFile()) throw new Refusal("no file");
    const result = await session.reader.execute("read", { path: `${path}:${from}${count ? `+${count}` : ""}` });
    // After an empty row come notices, which may quote the file.
    return textOf(result).split("\n\n")[0];
  }

  async function edit(session: any, input: string) {
    if (!omp.edit) return nativeEdit(host.binary("natives"), omp.store(session), session.folder, session.chosen, input);
    const writethrough = async (path: string, text: string) => fs.writeFileSync(session.folder.confined(path), text);
    return textOf(await omp.edit({ session, input, writethrough, beginDeferredDiagnosticsForPath() {} }));
  }

  async function outcome(call: Promise<string>) {
    try {
      return { refused: false, shown: excerpts(omp.sanitize(await call)) };
    } catch (error) {
      if (!(refusal(error) instanceof Refusal)) throw error;
      return { refused: true, shown: [] };
    }
  }

  async function take(session: any, step: any) {
    const folder: Folder = session.folder;
    if ("read" in step) return { ...(await outcome(read(session, step))), files: {} };
    if ("edit" in step) {
      const before = folder.contents();
      return { ...(await outcome(edit(session, step.edit))), files: changes(before, folder.contents()) };
    }
    if (step.text === null) fs.rmSync(folder.resolve(step.change), { force: true });
    else folder.fill({ [step.change]: step.text });
    return { refused: false, shown: [], files: {} };
  }

  return async ({ files, settings = {}, steps }: any) => {
    omp ??= tools(host);
    const folder = new Folder(host.scratch);
    const own = Object.entries(settings).map(([name, value]) => [`edit.${name}`, value]);
    const chosen = { ...host.defaults, ...Object.fromEntries(own) };
    const session: any = { cwd: folder.root, folder, chosen, settings: { get: (name: string) => chosen[name] } };
    try {
      session.reader = new omp.Read(session);
      folder.fill(files);
      const answers = [];
      for (const step of steps) answers.push(await take(session, step));
      return { steps: answers };
    } finally {
      folder.remove();
    }
  };
}
