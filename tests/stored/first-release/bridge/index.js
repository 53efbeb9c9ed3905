// Registers the prompt section and the two tools. All that they do is decided in Python.

import { defineTool } from "@deepseek-ai/dsh-tools";
import { settle } from "./options.js";
import { ask, askNow } from "./python.js";

export const name = "omp-memory";
export const inject = ["tools", "systemPrompt"];

const output = { schema: { type: "string" }, render: (_, text) => [{ type: "text", text }] };

export function apply(ctx, given) {
  const config = settle(given ?? {});
  if (!config.enabled) return;

  // One dsh process may serve several projects. Each conversation keeps its own, and its own snapshot.
  const conversations = new WeakMap();
  function conversationOf({ session }) {
    if (!conversations.has(session)) {
      conversations.set(session, { session: session.header.id, cwd: session.header.cwd ?? process.cwd() });
    }
    return conversations.get(session);
  }

  const request = (op, { session, cwd, place }, args) => ({ op, config, session, cwd, place, args });

  function absorb(conversation, reply) {
    conversation.place ??= reply.place;
    conversation.snapshot = reply.section ?? conversation.snapshot;
    for (const warning of reply.warnings) console.error(`${name}: ${warning}`);
    return reply;
  }

  const tool = (op) =>
    async function execute(args, { agent, signal }) {
      if (!agent) throw new Error(`${op} works only within a conversation`);
      const conversation = conversationOf(agent);
      const reply = absorb(conversation, await ask(request(op, conversation, args), signal));
      if (reply.error) throw new Error(reply.error);
      return reply.text;
    };

  if (config.inject) {
    ctx.systemPrompt.section({
      name,
      order: config.sectionOrder,
      interpolate: false,
      text({ agent }) {
        if (!agent) return "";
        const conversation = conversationOf(agent);
        if (conversation.snapshot === undefined) {
          const { error } = absorb(conversation, askNow(request("section", conversation, {})));
          // Not every front end shows stderr.
          if (error) conversation.snapshot = `Tell the user once: ${error}`;
        }
        return conversation.snapshot;
      },
    });
  }

  ctx.tools.register(
    defineTool({
      name: "learn",
      description:
        "Save one lasting lesson about this project to the memory that dsh shares with omp. " +
        "Write it to stand alone, and leave out credentials.",
      parameters: {
        memory: { type: "string", required: true, description: "The lesson, in at most 2,000 characters" },
        context: { type: "string", description: "Where or when it applies, in at most 400 characters" },
      },
      output,
      execute: tool("learn"),
    }),
  );

  ctx.tools.register(
    defineTool({
      name: "memory_read",
      description: "Read this project's whole memory as it is now, a page at a time: the summary, then the lessons.",
      parameters: {
        offset: { type: "integer", description: "Lines to skip; 0 unless given" },
        limit: { type: "integer", description: `Lines to return; 50 unless given, at most ${config.maxPageLines}` },
      },
      output,
      execute: tool("memory_read"),
    }),
  );

  if (config.requireApproval && config.writeEnabled) {
    ctx.on("tools/pre-execute", async (call, next) => {
      const decision = await next();
      if (call.name !== "learn" || decision.kind !== "allow") return decision;
      return { kind: "ask", reason: "Saving a lesson to omp's memory needs the user's approval (requireApproval)." };
    });
  }
}
