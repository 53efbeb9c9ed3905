// While the gate is armed, each file call in the sandbox waits until the suite lets it go on, or names an error for it.
// The whole process stands still meanwhile. A Python that it starts gets the same gate from python_gate.py.

import childProcess from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";

const { O_WRONLY, O_RDWR } = fs.constants;
const writes = (flags) => (typeof flags === "number" ? flags & (O_WRONLY | O_RDWR) : /[wa+]/.test(typeof flags === "string" ? flags : ""));
const one = (kind) => (file) => [[kind, file]];
const copy = (from, to) => [["read", from], ["write", to]];
const move = (from, to) => [["replace", to, from]];

/** For each of Node's functions, the steps that a call is made of: kind, path and source. */
const STEPS = {
  open: (file, flags) => [[writes(flags) ? "write" : "read", file]],
  readFile: one("read"),
  ...Object.fromEntries(["stat", "lstat", "access", "exists"].map((name) => [name, one("stat")])),
  ...Object.fromEntries(["writeFile", "appendFile", "truncate"].map((name) => [name, one("write")])),
  ...Object.fromEntries(["unlink", "rm", "rmdir"].map((name) => [name, one("remove")])),
  mkdir: one("mkdir"),
  copyFile: copy,
  cp: copy,
  rename: move,
  link: move,
};

const PYTHON_GATE = fileURLToPath(new URL("python_gate.py", import.meta.url));

export function installGate(config) {
  const { readSync, writeSync } = fs;
  const [events, verdicts] = [fs.openSync(config.events, "w"), fs.openSync(config.verdicts, "r")];
  const gate = { armed: false, hold: null, tell };
  let inside = false;

  function tell(message) {
    const data = Buffer.from(`${JSON.stringify(message)}\n`);
    for (let sent = 0; sent < data.length; ) sent += writeSync(events, data, sent);
  }

  function ask(step) {
    tell({ step });
    const verdict = Buffer.alloc(64);
    return verdict.toString("utf8", 0, readSync(verdicts, verdict)).trim();
  }

  /** The error with which a call must fail, if any. */
  function pass(name, args) {
    for (const [kind, ...files] of STEPS[name](...args)) {
      const [file, source] = files.map(absolute);
      if (!file?.startsWith(config.top) || config.ignored.some((folder) => file.startsWith(folder))) continue;
      const code = ask({ kind, path: file, source });
      if (code) return Object.assign(new Error(`${code}: ${name} '${file}'`), { code, syscall: name, path: file });
    }
  }

  function wrap(owner, key, name, fail) {
    const real = owner[key];
    if (!real) return;
    owner[key] = new Proxy(real, {
      apply(_, self, args) {
        if (!gate.armed || inside) return Reflect.apply(real, self, args);
        const error = pass(name, args);
        if (error) return fail(error, args);
        inside = true; // Node's functions call one another.
        try {
          return Reflect.apply(real, self, args);
        } finally {
          inside = false;
        }
      },
    });
  }

  // `hold` keeps the first rename onto a file back without stopping the process, so that another call can overtake it.
  for (const owner of [fs, fs.promises]) {
    const { rename } = owner;
    owner.rename = (...args) => {
      const { file, until } = gate.hold ?? {};
      if (!file || absolute(args[1]) !== file) return rename(...args);
      gate.hold = null;
      return until.then(() => rename(...args));
    };
  }

  for (const name of Object.keys(STEPS)) {
    wrap(fs.promises, name, name, (error) => Promise.reject(error));
    wrap(fs, name, name, (error, args) => process.nextTick(args.at(-1), name === "exists" ? false : error));
    wrap(fs, `${name}Sync`, name, (error) => {
      if (name === "exists") return false;
      throw error;
    });
  }

  /** A child's arguments, with the gate among them if it can have one. */
  function gated(program, args) {
    if (!gate.armed) return args;
    const start = args.findIndex((word, at) => /^(-c|-m|[^-].*)$/s.test(word) && !/^-[XW]$/.test(args[at - 1]));
    if (!/^python[\d.]*$/.test(path.basename(program)) || start < 0) {
      ask({ kind: "spawn", path: program });
      return args;
    }
    return [...args.slice(0, start), PYTHON_GATE, JSON.stringify(config), ...args.slice(start)];
  }

  const { spawn } = childProcess.ChildProcess.prototype;
  childProcess.ChildProcess.prototype.spawn = function (options) {
    const [first, ...args] = options.args;
    return spawn.call(this, { ...options, args: [first, ...gated(options.file, args)] });
  };
  for (const name of ["spawnSync", "execFileSync", "execSync"]) {
    const real = childProcess[name];
    childProcess[name] = (program, ...rest) => {
      if (Array.isArray(rest[0])) return real(program, gated(program, rest[0]), ...rest.slice(1));
      gated(program, []);
      return real(program, ...rest);
    };
  }

  syncBuiltinESMExports();
  return gate;
}

/** Nothing for a file that is given by its descriptor. */
function absolute(file) {
  if (file instanceof URL) return fileURLToPath(file);
  if (typeof file === "string" || Buffer.isBuffer(file)) return path.resolve(String(file));
}
