// The agent loop around omp's coordinator. It feeds events and notes what is asked of it; it decides nothing
// about rules. The order of its calls is that of the real loop, which the black-box scenarios hold it to.

type Event = { text?: string; thinking?: string; call?: string; tool?: string; arguments?: object; code?: object; chunk?: string };

/** Stands in for the prompt renderer, so that a message shows which rules it carries and none of omp's wording. */
export const renderName = (_template: string, { name }: { name: string }) => JSON.stringify(name);
const namesIn = (content = ""): string[] => (content.match(/"(?:\\.|[^"\\])*"/g) ?? []).map(name => JSON.parse(name));

const proseIn = (event?: Event) => (["text", "thinking"] as const).find(kind => event?.[kind] !== undefined);

/** The code that a call writes, by its arguments. */
const written = new WeakMap<object, [string, string][]>();

/** omp's `write` offers its content as one text, and its `edit` one text for each file. */
const toolNamed = (name: string) =>
  name === "write"
    ? { name, matcherDigest: (args: object) => written.get(args)?.[0]?.[1] }
    : { name, matcherEntries: (args: object) => written.get(args)?.map(([path, digest]) => ({ path, digest })) };

export class Session {
  private readonly coordinator: any;
  private readonly state = { messages: [] as any[], tools: [] as object[], isStreaming: true };
  private readonly followUps: any[] = [];
  private readonly tasks: (() => Promise<void>)[] = [];
  private aborted = false;
  private clock = 0;

  /** `sent` holds the names that the session file records. */
  constructor(
    Coordinator: any,
    manager: any,
    cwd: string,
    readonly sent: string[],
  ) {
    manager.restoreInjected(sent);
    const surroundings = {
      agent: {
        state: this.state,
        abort: () => (this.aborted = true),
        continue: async () => {},
        followUp: (message: object) => this.followUps.push(message),
        appendMessage: (message: object) => this.state.messages.push(message),
        replaceMessages: (messages: object[]) => (this.state.messages = messages),
      },
      sessionManager: {
        getCwd: () => cwd,
        appendTtsrInjection: (names: string[]) => sent.push(...names),
        appendCustomMessageEntry: () => {},
      },
      emitSessionEvent: async () => {},
      schedulePostPromptTask: (task: () => Promise<void>) => this.tasks.push(task),
      scheduleAgentContinue: () => {},
      promptGeneration: () => 0,
      sessionGeneration: () => 0,
      ruleJudge: () => undefined,
    };
    this.coordinator = new Coordinator(surroundings, manager);
  }

  /** Stream one reply until it ends or is cut, run its tools, and do what was put off until then. */
  async reply(events: Event[]) {
    const { coordinator, state } = this;
    const message = { role: "assistant", content: [] as any[], timestamp: ++this.clock, stopReason: "stop" };
    const earlier = state.messages.length;
    const cutAt = (await this.stream(message, events)) ?? (await this.prepareCalls(message, events));
    if (this.aborted) message.stopReason = "aborted";
    state.messages.push(message);
    coordinator.onAssistantMessageEnd(message);

    const reminders: Record<string, string[]> = Object.create(null); // A call may be named __proto__.
    for (const toolCall of this.aborted ? [] : message.content) {
      const result = coordinator.afterToolCall({ toolCall, result: { content: [] } });
      if (result) reminders[toolCall.id] = namesIn(result.additionalContext ?? result.content[0].text);
    }
    coordinator.onTurnEnd();
    for (const task of this.tasks.splice(0)) await task();
    // A follow-up is taken, one at a time, when the model would otherwise stop.
    if (!this.aborted && !message.content.length && this.followUps.length) {
      state.messages.push(this.followUps.shift());
      coordinator.markInjectedFromDetails(state.messages.at(-1).details);
    }
    const added = state.messages.slice(earlier);
    const injected = added.filter(one => one !== message).flatMap(one => namesIn(one.content));
    return { cut_at: cutAt, kept: added.includes(message), injected, reminders };
  }

  private async stream(message: any, events: Event[]): Promise<number | null> {
    this.aborted = false;
    this.coordinator.onTurnStart();
    this.coordinator.onAssistantMessageStart?.();
    const hear = (assistantMessageEvent: object) =>
      this.coordinator.checkMessageUpdate({ type: "message_update", message, assistantMessageEvent });
    let content = "";
    for (const [index, event] of events.entries()) {
      await hear(this.update(message.content, event));
      const prose = proseIn(event);
      content += prose ? event[prose] : "";
      if (prose && !this.aborted && prose !== proseIn(events[index + 1])) {
        await hear({ type: `${prose}_end`, content });
        content = "";
      }
      if (this.aborted) return index;
    }
    return null;
  }

  /** Releases after 18.3 try AST rules here, and not as a call ends. Either way the cut counts as made at that end. */
  private async prepareCalls(assistantMessage: any, events: Event[]): Promise<number | null> {
    for (const [index, { call, tool, arguments: args, chunk }] of events.entries()) {
      if (chunk !== null) continue;
      const toolCall = { type: "toolCall", id: call, name: tool, arguments: args };
      await this.coordinator.beforeToolCall?.({ assistantMessage, toolCall, args });
      if (this.aborted) return index;
    }
    return null;
  }

  /** An event in the form that a provider gives it. `calls` is brought up to date. */
  private update(calls: any[], event: Event) {
    if (event.text !== undefined) return { type: "text_delta", delta: event.text };
    if (event.thinking !== undefined) return { type: "thinking_delta", delta: event.thinking };
    const toolCall = { type: "toolCall", id: event.call, name: event.tool, arguments: event.arguments! };
    const known = calls.findIndex(call => call.id === event.call);
    const contentIndex = known < 0 ? calls.length : known;
    calls[contentIndex] = toolCall;
    written.set(toolCall.arguments, Object.entries(event.code!));
    this.state.tools = calls.map(call => toolNamed(call.name));
    if (event.chunk === null) return { type: "toolcall_end", contentIndex, toolCall };
    return { type: "toolcall_delta", contentIndex, delta: event.chunk };
  }
}
