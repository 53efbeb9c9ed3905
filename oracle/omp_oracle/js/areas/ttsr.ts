// Calls omp's stream-rule code: its rule reader, its matcher and, through ttsr_session.ts, its coordinator.

import { type Host, type Operations, silentLogger } from "../host";
import { renderName, Session } from "./ttsr_session";

const source = { provider: "native", providerName: "omp", path: "/project/.omp/rules", level: "project" };

export function load(host: Host): Operations {
  const omp = host.slice("ttsr", {
    createToolScopedAbortReason: (message: string) => message,
    defineCapability: (definition: unknown) => definition,
    logger: silentLogger,
    prompt: { render: renderName },
  });
  const read = (entry: string, name: string, text: string) => omp[entry](`${name}.md`, text, `${source.path}/${name}.md`, source);

  /** What a starting session does with its rule files. */
  function register(files: { name: string; text: string }[], chosen: object, agentName: string) {
    const settings = { ...host.defaultsOf("ttsr"), ...chosen };
    const found = files.map(({ name, text }) => read("discover", name, text));
    const valid = found.filter(rule => rule && !omp.capability.validate(rule));
    const manager = new omp.Manager(settings);
    return { manager, ...omp.bucket(valid, manager, { ...settings, agentName }) };
  }

  const operations: Operations = {
    // As `omp ttsr test --rule`.
    async "ttsr.match"({ rule: markdown, source, tool, path, text }) {
      const rule = read("build", "rule", markdown);
      const manager = new omp.Manager();
      if (omp.appliesToAgent?.(rule, "main") === false || !manager.addRule(rule)) return { triggered: false };
      const context = { source, toolName: tool ?? undefined, filePaths: path ? [path] : undefined };
      const matched = [...manager.checkDelta(text, context), ...((await manager.checkAstSnapshot?.(text, context)) ?? [])];
      return { triggered: matched.length > 0 };
    },
  };
  if (!omp.bucket || !omp.Coordinator) return operations;

  return {
    ...operations,

    "ttsr.parse"({ rule: text }) {
      const rule = read("build", "rule", text);
      const { manager, alwaysApplyRules, rulebookRules } = register([{ name: "rule", text }], {}, "main");
      const roles = { stream: manager.hasRules(), always: alwaysApplyRules.length, "on-request": rulebookRules.length };
      return {
        role: Object.entries(roles).find(([, taken]) => taken)?.[0] ?? "unused",
        body: rule.content,
        conditions: rule.condition ?? [],
        ast_conditions: rule.astCondition ?? [],
      };
    },

    async "ttsr.session"({ rules, settings, agent, cwd, replies }) {
      const start = (sent: string[]) => new Session(omp.Coordinator, register(rules, settings, agent).manager, cwd, sent);
      let session = start([]);
      const outcomes = [];
      for (const { resume, events } of replies) {
        if (resume) session = start(session.sent);
        outcomes.push(await session.reply(events));
      }
      return { replies: outcomes };
    },
  };
}
