"""Edits of the pin's source, and what `drift` must say of each. `make drift-edits` tries them all."""

from typing import NamedTuple

from tests.judging import EVERYWHERE, INDEX, REDACT, copy_of_omp, judge

SETTINGS, SESSION, SDK = "src/config/settings-schema.ts", "src/session/agent-session.ts", "src/sdk.ts"
LEARN, EDIT, WRITE = "src/tools/learn.ts", "src/edit/index.ts", "src/tools/write.ts"
COORDINATOR, SUBAGENT = "src/session/ttsr-coordinator.ts", "src/task/structured-subagent.ts"


class Edit(NamedTuple):
    area: str
    shows: str
    """Part of the id of the first finding or, for a harmless edit, of what is printed."""
    changes: list[tuple[str, str, str]]


def one(area, shows, file, old, new):
    return Edit(area, shows, [(file, old, new)])


def default(area, name, kind, old, new):
    start = f'"{name}": {{\n\t\ttype: "{kind}",\n\t\tdefault: '
    return one(area, f"default/{name}", SETTINGS, start + old, start + new)


_BUDGET = '"memories.summaryInjectionTokenLimit": { type: "number", default: '

# fmt: off
REAL = {
    "budget's default": one("memory", "default/memories.summ", SETTINGS, _BUDGET + "5000", _BUDGET + "3000"),
    "rules off by default": default("ttsr", "ttsr.enabled", "boolean", "true", "false"),
    "context is dropped": one("memory", "tour/learn", LEARN, "context: params.context, source", "source"),
    "a move empties": one("hashline", "tour/move", EDIT, "request.moveTo, request.content)", 'request.moveTo, "")'),
    "numbers one too high": one("hashline", "/read", "src/tools/read-format.ts", "NumberedLine(line, text)", "NumberedLine(line + 1, text)"),
    "stream is not checked": one("ttsr", "tour/", SESSION, "if (await this.#ttsr.checkMessageUpdate(event)) return;", ""),

    "key is cut": one("memory", "generated/", INDEX, "encodeProjectPath(cwd));", "encodeProjectPath(cwd).slice(0, 240));"),
    "lesson is cut on the way": one("memory", "whole", LEARN, "{ content: params.memory,", "{ content: params.memory.slice(0, 900),"),
    "memory misses the prompt": one("memory", "tour/prompt", SDK, "if (memoryInstructions) appendParts.push(memoryInstructions);", ""),
    "learn needs no switch": one("memory", "tour/", EVERYWHERE, 'settings.get("autolearn.enabled")', 'settings.get("ttsr.enabled")'),
    "another file for memory://": one("memory", "tour/read", "src/internal-urls/memory-protocol.ts", '= "memory_summary.md"', '= "MEMORY.md"'),
    "a large file's numbers": one("hashline", "tour/read-unusual", "src/tools/read-format.ts", "Lines(text, startNum)", "Lines(text, startNum + 1)"),
    "seen lines never count": one("hashline", "tour/settings", EDIT, 'this.session.settings.get("edit.enforceSeenLines")', "false"),
    "a removal is skipped": one("hashline", "tour/remove", EDIT, '"delete") {\n\t\t\tawait deleteFileWithFallback(request.path, Bun.file(request.path));', '"delete") {'),
    "the store forgets": one("hashline", "tour/", "src/edit/store.ts", "editStore ??= new", "editStore = new"),
    "write tags other text": one("hashline", "tour/write", WRITE, "recordSnapshot(absolutePath, normalized, [])", 'recordSnapshot(absolutePath, `${normalized}.`, [])'),
    "no .mdc rules": one("ttsr", "tour/places", "src/discovery/builtin.ts", 'extensions: ["md", "mdc"]', 'extensions: ["md"]'),
    "resuming forgets rules": one("ttsr", "tour/resumed", SDK, "ttsrManager.restoreInjected(existingSession.injectedTtsrRules);", ""),
    "write hides its text": one("ttsr", "tour/", WRITE, 'return typeof content === "string" ? content : undefined;', "return undefined;"),
    "turns are not counted": one("ttsr", "live/", SESSION, 'if (event.type === "turn_end") this.#ttsr.onTurnEnd();', ""),
    "no reminders": one("ttsr", "tour/places", SESSION, "return this.#ttsr.afterToolCall(ctx);", "return undefined;"),
    "merging by branch": one("isolation", "default/task.isolation.merge", SETTINGS, 'as const,\n\t\tdefault: "patch"', 'as const,\n\t\tdefault: "branch"'),
    "never isolated": one("isolation", "tour/", SUBAGENT, "request.isolation?.requested === true;", "false;"),
    "always strict": one("isolation", "live/bad-yield-default", SUBAGENT, 'outputSchemaMode ?? "permissive"', 'outputSchemaMode ?? "strict"'),
    "fewer reminders to yield": one("isolation", "tour/", "src/task/executor.ts", "MAX_YIELD_RETRIES = 3", "MAX_YIELD_RETRIES = 1"),
    "clear takes all": one("isolation", "tour/commands", "src/commands/worktree.ts", "all: flags.all ?? false", "all: true"),
}

UNWATCHED = {
    "a comment": one("", "", LEARN, "let memoryMessage", "// A remark.\n\t\tlet memoryMessage"),
    "layout and quotes": one("", "", EDIT, 'if (request.op === "move") {', "if (\n(request.op) === 'move'\n)\n{"),
    "a type": one("", "", LEARN, "execute(_id: string,", "execute(_id: unknown,"),
    "a setting's label": one("", "", SETTINGS, '"TTSR Repeat Gap"', '"Gap between repeats"'),
    "another tool": one("", "", "src/tools/todo.ts", 'readonly label = "Todo";', 'readonly label = "To do";'),
    "another subcommand": one("", "", "src/commands/stats.ts", "async run(): Promise<void> {", "async run(): Promise<void> {\nconsole.log(1);"),
}
"""No area looks further than the source."""

HARMLESS = {
    "a tool's words": one("memory", "LearnTool.execute", LEARN, '"Lesson stored"', '"Noted"'),
    "the prompt's words": one("memory", "read-path.md", "src/prompts/memories/read-path.md", "# Memory Guidance\n", "# Memory Guidance\nTake care.\n"),
    "a renamed helper": one("hashline", "makeFolder", EDIT, "mkdirAllowingFallback", "makeFolder"),
    "an unrelated default": default("hashline", "bash.autoBackground.enabled", "boolean", "true", "false")._replace(shows="No drift"),
}

_COUNT = "this.#manager?.incrementMessageCount();"
REFACTORINGS = {
    "renamed writer": (one("memory", "cannot be cut", EVERYWHERE, "saveLearnedLesson", "keepLesson"), (REDACT, "[REDACTED]", "[HIDDEN]")),
    "swapped parameters": (
        Edit("memory", "refuted", [
            (INDEX, "saveLearnedLesson(\n\tagentDir: string,\n\tcwd: string,", "saveLearnedLesson(\n\tcwd: string,\n\tagentDir: string,"),
            ("src/memory-backend/local-backend.ts", "(context.agentDir, context.cwd,", "(context.cwd, context.agentDir,"),
        ]),
        REAL["context is dropped"].changes[0],
    ),
    "renamed parameter": (
        Edit("memory", "cannot judge", [
            (INDEX, "getMemoryRoot(agentDir: string, cwd:", "getMemoryRoot(agentDir: string, project:"),
            (INDEX, "encodeProjectPath(cwd));", "encodeProjectPath(project));"),
        ]),
        (INDEX, "MAX_LEARNED_LESSONS = 100", "MAX_LEARNED_LESSONS = 30"),
    ),
    "renamed matcher": (one("ttsr", "cannot be cut", EVERYWHERE, "TtsrManager", "RuleMatcher"), ("src/capability/rule-buckets.ts", "if (disabled.has(rule.name)) continue;", "")),
    "renamed hook": (
        Edit("ttsr", "cannot judge", [(COORDINATOR, "\tafterToolCall(", "\tremind("), (SESSION, "#ttsr.afterToolCall(", "#ttsr.remind(")]),
        (COORDINATOR, "if (!rules || rules.length === 0) return undefined;", "if (!rules || rules.length !== 1) return undefined;"),
    ),
    "moved hook": (
        Edit("ttsr", "refuted", [
            (COORDINATOR, _COUNT, f"}}\n\tcountTurn(): void {{\n{_COUNT}"),
            (SESSION, "this.#ttsr.onTurnEnd();", "{ this.#ttsr.onTurnEnd(); this.#ttsr.countTurn(); }"),
        ]),
        ("src/export/ttsr.ts", "this.#messageCount - record.lastInjectedAt;", "this.#messageCount - record.lastInjectedAt + 1;"),
    ),
    "renamed marker check": (
        one("isolation", "cannot be cut", EVERYWHERE, "hasLiveIsolationOwner", "ownerLives"),
        ("src/task/isolation-ownership.ts", "pid <= 0) return false;", "pid > 0) return false;"),
    ),
    "renamed merge": (
        one("isolation", "cannot be cut", EVERYWHERE, "mergeIsolatedChanges", "bringBack"),
        ("src/tools/yield.ts", "MAX_SCHEMA_RETRIES = 3", "MAX_SCHEMA_RETRIES = 2"),
    ),
}
"""Each breaks a slice or an adapter, and has a real change to put beside it."""
# fmt: on


def gate(folder, edit, *words, beside=()):
    copy = copy_of_omp(folder, *edit.changes, *beside)
    return judge(folder, "drift", "--to", copy, "-j", 1, *["--area", edit.area] * bool(edit.area), *words)


def require_caught(folder, name):
    edit = REAL[name]
    run = gate(folder, edit, "--fail-fast", *["--cases", 100] * (name != "key is cut"))
    assert run.status == 1, run.printed
    assert edit.shows in run.findings()[0]["id"]


def require_unwatched(folder, name):
    run = gate(folder, UNWATCHED[name], "--strict")
    assert run.status == 0, run.printed
    assert not [one for one in run.results if one.endswith("/whole")]


def require_passed(folder, edit):
    run = gate(folder, edit, "--cases", 0, "--whole-cases", 2)
    assert run.status == 0, run.printed
    assert edit.shows in run.printed
    assert run.results[f"{edit.area}/drift/whole"]["status"] == "passed"


def require_caught_beside(folder, name):
    edit, change = REFACTORINGS[name]
    run = gate(folder, edit, "--fail-fast", "--cases", 0, beside=[change])
    assert run.status == 1, run.printed
    assert run.having("failed") <= {f"{edit.area}/drift/{depth}" for depth in ("behaviour", "whole")}
