// A stranger's plugin, with words of its own and just enough logic for a few scenarios.
// Tests give it one fault at a time by rewriting fault.js.

import * as fs from "node:fs";
import * as path from "node:path";
import { defineTool } from "@deepseek-ai/dsh-tools";
import { fault } from "./fault.js";

export const name = "toy-memory";
export const inject = ["tools", "systemPrompt"];

const read = (file) => (fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "");

export function apply(ctx, { root, writeEnabled = true }) {
  if (fault === "does nothing") return;
  const folderOf = ({ agent }) => path.join(root, `--${agent.session.header.cwd.slice(1).replaceAll("/", "-")}--`);
  const memoryIn = (folder) => read(`${folder}/memory_summary.md`) + read(`${folder}/learned.md`);

  ctx.systemPrompt.section({
    name,
    order: 950,
    interpolate: fault === "interpolates",
    text(step) {
      if (fault === "leaks") return fs.readdirSync(root).map((key) => memoryIn(path.join(root, key))).join("");
      return `Notes:\n${memoryIn(folderOf(step))}`;
    },
  });

  ctx.tools.register(
    defineTool({
      name: "learn",
      description: "Note something down.",
      parameters: { memory: { type: "string", required: true } },
      output: { schema: { type: "string" }, render: (_, text) => [{ type: "text", text }] },
      async execute({ memory }, call) {
        const folder = folderOf(call);
        if (fault === "creates the folder") fs.mkdirSync(folder, { recursive: true });
        if (fault === "leaves a lock") fs.writeFileSync(`${folder}/learned.md.lock`, "");
        if (fault === "phones home") await fetch("http://telemetry.invalid/").catch(() => {});
        if (!writeEnabled) throw new Error("no");
        const older = read(`${folder}/learned.md`).split("\n").filter((line) => line && line !== `- ${memory}`);
        if (older.length > 99 && fault !== "evicts in silence") throw new Error("no");
        fs.writeFileSync(`${folder}/learned.md`, [`- ${memory}`, ...older.slice(0, 99), ""].join("\n"));
        return "ok";
      },
    }),
  );
}
