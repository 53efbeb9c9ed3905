// omp's marker code and `worktree clear`, on this machine or on one that the request describes.

import * as fs from "node:fs";
import { join } from "node:path";
import type { Host, Operations } from "../host";
import { emptyFolder, lay } from "./isolation_files";

type Machine = { platform: string; processes: { pid: number; foreign: boolean; report: string | null }[] };

const failure = (code: string) => Object.assign(new Error(code), { code });

/** As Bun's shell: it echoes unless `quiet`, and a failure is thrown unless `nothrow`. */
function command(exitCode: number, output: string, asked: string[] = []) {
  return {
    quiet: () => command(exitCode, output, [...asked, "quiet"]),
    nothrow: () => command(exitCode, output, [...asked, "nothrow"]),
    then(resolve: Function, reject: Function) {
      if (!asked.includes("quiet")) reject(new Error("omp would have printed what ps said"));
      else if (exitCode && !asked.includes("nothrow")) reject(failure("ShellError"));
      else resolve({ exitCode, text: () => output });
    },
  };
}

export function owning(host: Host): Operations {
  const top = join(host.scratch, "owner");
  let shell: Function = Bun.$;
  const omp = host.slice("isolation-owner", {
    $: (...command: unknown[]) => shell(...command),
    getWorktreesDir: () => join(top, "wt"),
    "@oh-my-pi/pi-natives": {
      IsoBackendKind: host.binary("natives").IsoBackendKind,
      isoStop: () => Promise.reject(failure("EPERM")),
    },
    // No repository is there to be told that its worktree is gone.
    "@oh-my-pi/pi-natives/vcs": { git: () => null },
    "../utils/git": { worktree: { tryRemove: () => false } },
  });

  /** Run with the described processes as the only ones. No signal is sent and nothing is read from /proc. */
  async function on<T>({ platform, processes }: Machine, pid: number, work: () => Promise<T>): Promise<T> {
    const find = (wanted: unknown) => processes.find(one => one.pid === Number(wanted));
    const report = (wanted: unknown, linux: boolean) => (linux === (platform === "linux") ? find(wanted)?.report : null);
    const { file } = Bun;
    const kill = (wanted: number, signal: unknown) => {
      if (signal !== 0) delivered = true;
      if (wanted !== (wanted | 0)) throw failure("ERR_INVALID_ARG_TYPE");
      if (wanted <= 0) return; // These name groups of processes, and there is always one.
      if (find(wanted)?.foreign ?? true) throw failure(find(wanted) ? "EPERM" : "ESRCH");
    };
    const fake = { platform, pid, kill };
    const real = { platform: process.platform, pid: process.pid, kill: process.kill };
    const become = (properties: object) =>
      Object.entries(properties).forEach(([key, value]) => Object.defineProperty(process, key, { value, configurable: true }));
    let delivered = false;
    become(fake);
    Bun.file = ((path: string) => {
      if (!path.startsWith("/proc/")) return file(path);
      const stat = report(/^\/proc\/(\d+)\/stat$/.exec(path)?.[1], true);
      return { text: async () => stat ?? Promise.reject(failure("ENOENT")) };
    }) as typeof file;
    shell = (words: string[], ...values: unknown[]) => {
      const started = report(/^ps -o lstart= -p (\d+)$/.exec(String.raw({ raw: words }, ...values))?.[1], false);
      return command(started == null ? 1 : 0, started ?? "usage");
    };
    try {
      const result = await work();
      if (delivered) throw new Error("omp would have sent a signal to the owner");
      return result;
    } finally {
      become(real);
      [Bun.file, shell] = [file, Bun.$];
    }
  }

  return {
    ownerLive: async ({ dir }) => ({ live: await omp.live(dir) }),

    async claim({ dir, id }) {
      await omp.write(dir, id);
      return {};
    },

    async judgeMarker({ marker, ...machine }) {
      emptyFolder(top);
      if (marker !== null) fs.writeFileSync(join(top, omp.marker), marker, "base64");
      return { live: await on(machine, process.pid, () => omp.live(top)) };
    },

    async writeMarker({ pid, id, ...machine }) {
      await on(machine, pid, () => omp.write(emptyFolder(top), id));
      const [name] = fs.readdirSync(top);
      return { name, marker: fs.readFileSync(join(top, name), "base64") };
    },

    async clear({ files, all, ...machine }) {
      lay(emptyFolder(top), files);
      const { log } = console;
      console.log = () => {};
      process.chdir(top);
      try {
        await on(machine, process.pid, () => omp.clear({ all, dryRun: false, json: true }));
      } finally {
        process.chdir(host.scratch);
        console.log = log;
      }
      const left = new Set(new Bun.Glob("**").scanSync({ cwd: top, dot: true, onlyFiles: false }));
      return { left: [...left].sort() };
    },
  };
}
