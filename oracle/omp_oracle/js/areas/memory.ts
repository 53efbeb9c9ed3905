// Calls omp's memory code on real files in the scratch folder.

import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { type Host, type Operations, silentLogger, withProcess } from "../host";

const cwd = "/project";

export function load(host: Host): Operations {
  const agentDir = path.join(host.scratch, "agent");
  const root = path.join(agentDir, "memories");
  const chosen: Record<string, unknown> = { "memory.backend": "local" };
  const get = (id: string) => chosen[id] ?? host.defaults[id] ?? undefined;
  const settings = { get, getCwd: () => cwd, getAgentDir: () => agentDir };
  const omp = host.slice("memory", {
    getMemoriesDir: () => root,
    logger: silentLogger,
    register: (setting: { id: string; default: unknown }) => ({ get: () => get(setting.id) ?? setting.default }),
  });
  const call = (entry: string, more: Record<string, unknown> = {}) =>
    omp[entry](...host.argumentsFor("memory", entry, { agentDir, cwd, settings, ...more }));

  const folder = call("folder");
  mkdirSync(folder, { recursive: true });

  /** Set a file's bytes. Unlinking first spares the flush that some file systems add to a rewrite. */
  function put(name: string, bytes: string | null): string {
    const file = path.join(folder, name);
    rmSync(file, { force: true });
    if (bytes !== null) writeFileSync(file, bytes, "base64");
    return file;
  }

  async function prompt(summary: string | null, file: string | null, budget?: number): Promise<string> {
    chosen["memories.summaryInjectionTokenLimit"] = budget;
    put("memory_summary.md", summary);
    put("learned.md", file);
    return ((await call("prompt")) ?? "").toWellFormed();
  }

  /** omp's own words around the texts that are present, learnt by showing it stand-ins. */
  async function surroundings(summary: boolean, lessons: boolean): Promise<string[]> {
    const standIn = btoa("STANDIN");
    return (await prompt(summary ? standIn : null, lessons ? standIn : null)).split("STANDIN");
  }
  let frames: Promise<string[][]> | undefined;
  const learnFrames = async () => [await surroundings(true, true), await surroundings(true, false), await surroundings(false, true)];

  async function inject({ summary, file, budget }: { summary: string | null; file: string | null; budget?: number }) {
    const [both, onlySummary, onlyLessons] = await (frames ??= learnFrames());
    const page = await prompt(summary, file, budget);
    if (!page) return { summary: "", lessons: "" };
    let texts = between(page, both);
    if (texts) return { summary: texts[0], lessons: texts[1] };
    if ((texts = between(page, onlySummary))) return { summary: texts[0], lessons: "" };
    if ((texts = between(page, onlyLessons))) return { summary: "", lessons: texts[0] };
    throw new Error(`cannot find the summary and the lessons in this prompt: ${page}`);
  }

  return {
    "memory.redact": ({ text }) => ({ text: omp.redact(text) }),

    "memory.project_key": ({ cwd, platform }) => ({
      key: below(root, withProcess({ platform }, () => call("folder", { cwd }))),
    }),

    async "memory.learn"({ file, content, context }) {
      const written = put("learned.md", file);
      const input = { content, context: context ?? undefined };
      const { stored } = await omp.learn(agentDir, cwd, input);
      return { file: existsSync(written) ? readFileSync(written, "base64") : null, stored: stored > 0 };
    },

    "memory.inject": inject,
    "memory.inject_within": inject,

    "memory.root"({ env, home, cwd, platform, existing }) {
      const paths = platform === "win32" ? path.win32 : path.posix;
      return withProcess({ platform, env }, () => {
        const { agent, memories } = host.slice("memory-root", {
          "node:fs": { existsSync: (folder: string) => existing.includes(folder) },
          "node:os": { homedir: () => home },
          "node:path": { ...paths, resolve: (...parts: string[]) => paths.resolve(cwd, ...parts) },
        });
        return { root: memories(agent()) };
      });
    },
  };
}

/** The whole path, if omp no longer keeps a project's folder in the root. */
const below = (root: string, folder: string) => (folder.startsWith(`${root}/`) ? folder.slice(root.length + 1) : folder);

/** The one or two texts that fill the gaps of a frame, if the page has that frame. */
function between(page: string, frame: string[]): string[] | undefined {
  const [first, last] = [frame[0], frame.at(-1)!];
  if (frame.length < 2 || !page.startsWith(first) || !page.endsWith(last)) return;
  const inside = page.slice(first.length, page.length - last.length);
  if (frame.length === 2) return [inside];
  const at = inside.lastIndexOf(frame[1]);
  return at < 0 ? undefined : [inside.slice(0, at), inside.slice(at + frame[1].length)];
}
