// One request to the bridge's Python: JSON on its stdin, JSON on its stdout.

import { execFile, execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const FORMAT = 1;
const PATIENCE_MS = 30_000;
const { python, args } = JSON.parse(readFileSync(new URL("binding.json", import.meta.url), "utf8"));

const encode = (request) => JSON.stringify({ format: FORMAT, ...request });
const limits = (wait) => ({ encoding: "utf8", timeout: PATIENCE_MS + wait, killSignal: "SIGKILL", windowsHide: true });

/** For the prompt section, whose text dsh wants at once. */
export function askNow(request) {
  try {
    return JSON.parse(execFileSync(python, args, { ...limits(0), input: encode(request), stdio: "pipe" }));
  } catch (error) {
    return failure(error, error.stderr);
  }
}

export async function ask(request, signal) {
  try {
    const output = await new Promise((resolve, reject) => {
      const done = (error, stdout, stderr) => (error ? reject(Object.assign(error, { stderr })) : resolve(stdout));
      const child = execFile(python, args, { ...limits(request.config.lockTimeoutMs), signal }, done);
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
  const problem = `its Python (${python}) failed: ${cause}. If it has moved, run \`omp-conformance bridge install\` again.`;
  return { error: `omp's memory is unavailable, because ${problem}`, warnings: [problem] };
}
