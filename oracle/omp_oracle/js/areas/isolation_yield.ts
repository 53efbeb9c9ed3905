// omp's yield tool, and its verdict on the task once the sub-agent has stopped.

import { type Host, type Operations, Refusal, silentLogger } from "../host";

function sendable(data: unknown): unknown {
  try {
    JSON.stringify(data);
    return data;
  } catch {
    return "a value that holds itself";
  }
}

const PRISTINE = Object.getOwnPropertyDescriptors(Object.prototype);

/** A schema can make omp write to `Object.prototype`, which would change its answers to all later requests. */
function restorePrototype(): void {
  for (const name of Object.keys(Object.prototype)) Reflect.deleteProperty(Object.prototype, name);
  for (const [name, own] of Object.entries(PRISTINE)) Object.defineProperty(Object.prototype, name, own);
}

export function yielding(host: Host): Operations {
  const omp = host.slice("isolation-yield", { logger: silentLogger });
  const handler = omp.handlers.getHandler("yield");

  async function judge({ schema, mode, calls, text }: any) {
    const { error } = omp.validator(schema);
    if (error) throw new Refusal(error);
    const tool = new omp.Tool({ outputSchema: schema, getLastAssistantText: () => text });
    const accepted: boolean[] = [];
    const yieldItems: unknown[] = [];
    for (const call of calls) {
      const result = await tool.execute("call", call).catch(() => undefined);
      accepted.push(Boolean(result));
      if (!result) continue;
      yieldItems.push(handler.extractData({ result }));
      if (handler.shouldTerminate({ result })) break;
    }
    const finalize = () => {
      try {
        return omp.finalize({
          rawOutput: text,
          lastAssistantText: text,
          exitCode: 0,
          stderr: "",
          yieldItems,
          outputSchema: schema,
          outputSchemaMode: mode,
          outputSchemaSource: "caller",
        });
      } catch (error) {
        // omp may fail to print a section that it has put inside itself.
        throw sendable(yieldItems) === yieldItems ? error : new Refusal(String(error));
      }
    };
    const { exitCode, abortedViaYield, structuredOutput } = finalize();
    const status = abortedViaYield ? "cancelled" : exitCode ? "failed" : "completed";
    const { data = null, status: validity } = (status === "completed" && structuredOutput) || {};
    return { accepted, status, valid: validity === "valid", data: sendable(data) };
  }

  return { judge: args => judge(args).finally(restorePrototype) };
}
