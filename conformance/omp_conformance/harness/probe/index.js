// Takes the place of dsh's headless runner, and does what resident.py asks: one JSON line in, one out.

import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { createUserMessage } from "@deepseek-ai/dsh-llm";
import { renderPrompt } from "@deepseek-ai/dsh-system-prompt";
import { installGate } from "./gate.js";

export const name = "omp-conformance-probe";
export const inject = ["agents", "agentDefaultModel", "loader", "systemPrompt", "tools"];

const LONGEST_HOLD_MS = 3000;

export function apply(ctx, config) {
  const gate = installGate(config);
  const conversations = new Map();
  let sections = [];
  let approval, asked, failure;

  ctx.on("approval/request", (request, next) => {
    asked.push(request.toolName);
    return approval ?? next();
  });
  ctx.on("session/event", (_, { type, data }) => {
    if (type === "turn/end" && data.reason.kind !== "completed") failure = data.reason.error?.message ?? data.reason.kind;
  });
  const results = [];
  const outcome = ({ isError, content }) => ({ failed: isError, text: content.map((part) => part.text ?? "").join("\n") });
  ctx.on("tools/result", (_, result) => void results.push(outcome(result)));

  const commands = {
    /** Unload an entry and, unless it is to be off, load it again: with these options, or with those it had. */
    async load({ id, options, off }) {
      const entry = [...ctx.loader.entries()].find((one) => one.options.id === id);
      const { fiber } = entry;
      await entry.update({ disabled: true });
      await fiber?.await().catch(() => {});
      if (!off) {
        await entry.parent.tree.import(entry.options.name); // The loader would only log why this fails.
        await entry.update({ disabled: null, config: options ?? entry.options.config });
        await entry.fiber.await();
      }
      await ctx.loader.await();
    },

    async open({ cwd }) {
      const { provider, model } = ctx.agentDefaultModel.currentSelection();
      const id = `session-${randomUUID()}`;
      conversations.set(id, await ctx.agents.create({ sessionId: id, meta: { cwd }, agentOptions: { provider, model } }));
      return id;
    },

    async close({ id }) {
      await conversations.get(id).dispose();
      conversations.delete(id);
    },

    /** A user's message, and all that follows until the model has had its last word. */
    async turn({ id, answer }) {
      const { agent } = conversations.get(id);
      [approval, asked, failure, results.length] = [answer, [], null, 0];
      agent.followup(createUserMessage({ content: [{ type: "text", text: "Carry on." }], source: { kind: "user" } }));
      await agent.whenIdle();
      return { asked, failure, results };
    },

    /** The system prompt that a turn would send. */
    async assemble({ id }) {
      const { agent } = conversations.get(id);
      return renderPrompt(await ctx.systemPrompt.assemble({ agent, scope: agent })).toWellFormed();
    },

    /** Tool calls, all at once, through dsh's whole pipeline but without a model. */
    async call({ calls, hold }) {
      results.length = 0;
      const run = ({ id, tool, args }) => {
        const { agent } = conversations.get(id);
        return ctx.tools.execute({ callId: randomUUID(), name: tool, arguments: args, agent, signal: new AbortController().signal });
      };
      const running = calls.map((call) => run(call).then(outcome));
      // A plugin that queues its calls lets none overtake, so the wait has an end.
      gate.hold = hold && { file: hold, until: Promise.race([...running, sleep(LONGEST_HOLD_MS)]) };
      return Promise.all(running).finally(() => (gate.hold = null));
    },

    sections({ orders }) {
      for (const remove of sections) remove();
      sections = Object.entries(orders).map(([text, order]) => ctx.systemPrompt.section({ name: text, text, order }));
    },

    setenv({ variables }) {
      for (const [variable, value] of Object.entries(variables)) {
        if (value === null) delete process.env[variable];
        else process.env[variable] = value;
      }
    },
  };

  async function serve() {
    await ctx.loader.await();
    for await (const line of createInterface({ input: createReadStream(config.commands) })) {
      const { command, gated, ...args } = JSON.parse(line);
      gate.armed = gated;
      const reply = await (async () => commands[command](args))().then(
        (value) => ({ value: value ?? null }),
        (error) => ({ error: String(error?.message ?? error) }),
      );
      gate.armed = false;
      gate.tell(reply);
    }
    process.exit(); // The suite is gone.
  }
  void serve();
}
