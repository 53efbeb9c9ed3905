// omp-conformance check --subject "node adapter.mjs"
import { createInterface } from "node:readline";

// Throw this where omp refuses the input, such as a patch that does not apply.
// If your port writes files, give them as they are now, so that a partial write shows.
class Refusal extends Error {
  constructor(message, files) {
    super(message);
    this.files = files;
  }
}

// Call your port here: each function takes `args` and returns `ok`.
// A `bytes` field is base64 or null: Buffer.from(field, "base64"), buffer.toString("base64").
const operations = {
  "memory.project_key": ({ cwd }) => {
    const parts = cwd.toWellFormed().split(/[/\\]/);
    if (parts[0] === "") parts.shift();
    return { key: `--${parts.join("-").replaceAll(":", "-")}--` };
  },
};

// What your port leaves out on purpose, such as "hashline/blocks". `check --list-features` has the names.
const without = [];

async function answer({ op, args }) {
  if (op === "hello") return { ok: { protocol: 1, name: "my JavaScript port", ops: Object.keys(operations), without } };
  if (!Object.hasOwn(operations, op)) return { error: { kind: "unknown_op", message: op } };
  try {
    return { ok: await operations[op](args) };
  } catch (error) {
    if (error instanceof Refusal) return { error: { kind: "refused", message: error.message, files: error.files } };
    return { error: { kind: "internal", message: String(error?.stack ?? error) } };
  }
}

console.log = console.error; // Standard output is for answers only.
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  process.stdout.write(JSON.stringify({ id: request.id, ...(await answer(request)) }) + "\n");
}
