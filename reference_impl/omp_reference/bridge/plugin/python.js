// One request to the bridge's Python: JSON on its stdin, JSON on its stdout.

import { execFile, execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const FORMAT = 2;
const PATIENCE_MS = 30_000;
const { python, args } = JSON.parse(readFileSync(new URL("binding.json", import.meta.url), "utf8"));

const encode = (request) => JSON.stringify({ format: FORMAT, ...request });
const how = { encoding: "utf8", killSignal: "SIGKILL", windowsHide: true, maxBuffer: Infinity };
const limits = (env, wait) => ({ ...how, env, timeout: PATIENCE_MS + wait });

/** For the prompt section, whose text dsh wants at once. */
export function askNow(request, env) {
  try {
    return JSON.parse(execFileSync(python, args, { ...limits(env, 0), input: encode(request), stdio: "pipe" }));
  } catch (error) {
    return failure(error, error.stderr);
  }
}

export async function ask(request, env, signal) {
  try {
    const output = await new Promise((resolve, reject) => {
      const done = (error, stdout, stderr) => (error ? reject(Object.assign(error, { stderr })) : resolve(stdout));
      const child = execFile(python, args, { ...limits(env, request.config.lockTimeoutMs), signal }, done);
      child.stdin.on("error", () => {}); // If Python is gone, `done` hears why.
      child.stdin.end(encode(request));
    });
    return JSON.parse(output);
  } catch (error) {
    signal?.throwIfAborted();
    return failure(error, error.stderr);
  }
}

function failure(error, stderr) {
  const cause = stderr?.trim().split("\n").at(-1) || error.signal || error.code || error.message;
  const problem = `its Python (${python}) failed: ${cause}. After a move or an upgrade, run \`omp-conformance bridge install\` again.`;
  return { error: `omp's memory is unavailable, because ${problem}`, warnings: [problem] };
}
