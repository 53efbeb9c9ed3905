// Serves one area's adapter over the protocol until standard input closes.

import { Host, type Operations, Refusal } from "./host";

console.log = console.info = console.error; // Standard output belongs to the protocol.

const config = JSON.parse(process.argv[2]);
const operations: Operations = await (await import(`./areas/${config.area}.ts`)).load(new Host(config));
const ops = Object.keys(operations);
operations.hello = () => ({ protocol: 1, name: "omp", ops });

async function answer({ id, op, args }: { id: unknown; op: string; args: unknown }) {
  if (!Object.hasOwn(operations, op)) return { id, error: { kind: "unknown_op", message: `no operation ${op}` } };
  try {
    return { id, ok: await operations[op](args) };
  } catch (error) {
    const kind = error instanceof Refusal ? "refused" : "internal";
    const { message, files }: Error & { files?: unknown } = error instanceof Error ? error : new Error(String(error));
    return { id, error: { kind, message, files } };
  }
}

const output = Bun.stdout.writer();
let unfinished = "";
for await (const chunk of Bun.stdin.stream().pipeThrough(new TextDecoderStream())) {
  const lines = chunk.split("\n");
  lines[0] = unfinished + lines[0];
  unfinished = lines.pop()!;
  for (const line of lines) {
    output.write(`${JSON.stringify(await answer(JSON.parse(line)))}\n`);
    await output.flush();
  }
}
process.exit(0);
