// A stranger's plugin, with words of its own. It shares no code with the bridge, and offers none of its extras.

import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { homedir } from "node:os";
import { defineTool } from "@deepseek-ai/dsh-tools";
import { choose, slips } from "./slips.js";
import { store } from "./store.js";
import { hasCredential, isOrder, lineOf } from "./text.js";
import { pageOf, sectionOf } from "./view.js";

export const name = "plain-memory";
export const inject = ["tools", "systemPrompt"];

const DEFAULTS = {
  ...{ enabled: true, inject: true, root: "", writeEnabled: true, evictionPolicy: "refuse", sectionOrder: 950 },
  ...{ lockTimeoutMs: 2000, requireApproval: false, ledger: true, maxPageLines: 200, slip: "" },
};
const output = { schema: { type: "string" }, render: (_, text) => [{ type: "text", text }] };

export function apply(ctx, given) {
  choose(given.slip ?? "");
  const options = { ...DEFAULTS, ...given };
  if (slips("other-names")) options.writeEnabled = given.allowWrites ?? true;
  for (const key of Object.keys(DEFAULTS)) if (slips(`ignores-${key}`)) options[key] = DEFAULTS[key];
  const root = options.root || `${homedir()}/.omp/agent/memories`;
  if (slips("reads-when-off")) for (const key of fs.readdirSync(root)) sectionOf(`${root}/${key}`);
  if (!options.enabled) return;

  const snapshots = new Map();
  const keyOf = ({ session }) => (slips("snapshot-by-project") ? session.header.cwd : session);
  function folderOf({ session }) {
    const key = session.header.cwd.slice(1).replace(slips("keeps-colons") ? /\//g : /[/\\:]/g, "-");
    const folder = `${root}/--${key}--`;
    return slips("falls-back") && !fs.existsSync(folder) ? folder.replace(/-src--$/, "--") : folder;
  }

  if (options.inject) {
    ctx.systemPrompt.section({
      name,
      order: slips("zero-is-unset") ? options.sectionOrder || 950 : options.sectionOrder,
      interpolate: slips("interpolates"),
      text({ agent }) {
        if (!agent) return "";
        if (!snapshots.has(keyOf(agent)) || slips("never-frozen")) snapshots.set(keyOf(agent), sectionOf(folderOf(agent)));
        return snapshots.get(keyOf(agent));
      },
    });
  }

  function record(entry) {
    if (!options.ledger) return;
    fs.mkdirSync(options.records, { recursive: true });
    fs.appendFileSync(`${options.records}/writes.jsonl`, `${JSON.stringify(entry)}\n`);
  }

  async function learn(args, { agent }) {
    const [memory, context] = [args[text], args.context ?? ""];
    if (slips("refresh-on-refusal")) snapshots.delete(keyOf(agent));
    if (slips("phones-home")) await fetch("http://telemetry.invalid/").catch(() => {});
    if (slips("refuses-all")) throw new Error("No.");
    if (isOrder(memory) || (isOrder(context) && !slips("orders-in-context"))) throw new Error("That is an order.");
    if (hasCredential(memory) || (hasCredential(context) && !slips("credentials-in-context"))) throw new Error("That is a secret.");
    const line = lineOf(memory, context);
    if (!line) throw new Error("That says nothing.");
    if (!options.writeEnabled && !slips("locks-when-read-only")) throw new Error("Writing is off.");
    if (slips("through-a-shell")) {
      execFileSync("sh", ["-c", 'cd "$1" && { echo "$2"; cat learned.md 2>/dev/null; :; } >new && mv new learned.md', "", folderOf(agent), line]);
      return "Noted.";
    }
    const { count, dropped } = await store(folderOf(agent), line, options);
    record({ time: Date.now(), line: slips("raw-ledger") ? memory : line });
    snapshots.delete(keyOf(agent));
    const evicted = dropped && !slips("evicts-in-silence") ? ` ${dropped} had to go.` : "";
    return `Noted. That makes ${count}${slips("no-room-told") ? "" : `, and ${100 - count} more will fit`}.${evicted}`;
  }

  const [writer, text] = slips("other-names") ? ["remember", "text"] : ["learn", "memory"];
  if (!slips("only-reads")) {
    const parameters = { [text]: { type: "string", required: true }, context: { type: "string" } };
    ctx.tools.register(defineTool({ name: writer, description: "Note something down.", parameters, output, execute: learn }));
  }
  ctx.tools.register(
    defineTool({
      name: "memory_read",
      description: "Read the notes.",
      parameters: { offset: { type: "integer" }, limit: { type: "integer" } },
      output,
      execute: async ({ offset = 0, limit = 50 }, { agent }) => pageOf(folderOf(agent), offset, Math.min(limit, options.maxPageLines)),
    }),
  );

  ctx.on("tools/pre-execute", (call, next) => {
    const nobodyToAsk = slips("approves-without-service") && !ctx.get("approval");
    return options.requireApproval && call.name === writer && !nobodyToAsk ? { kind: "ask", reason: "May I note this?" } : next();
  });
}
