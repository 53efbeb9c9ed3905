// omp's isolated run on a real repository, with the copy backend. Only the sub-agent is supplied.

import * as fs from "node:fs";
import { join } from "node:path";
import { type Host, type Operations, Refusal, silentLogger } from "../host";
import { emptyFolder, type Files, lay, survey } from "./isolation_files";

const SETTINGS = "[user]\nname = Test\nemail = test@example.invalid\n[maintenance]\nauto = false\n";

function git(cwd: string, ...words: string[]): void {
  const done = Bun.spawnSync(["git", ...words], { cwd });
  if (done.exitCode) throw new Error(`git ${words[0]} failed: ${done.stderr}`);
}

function commit(root: string, ...adding: string[]): void {
  git(root, "add", "--all", ...adding);
  git(root, "commit", "--quiet", "--allow-empty", "--message=Work");
}

export function merging(host: Host): Operations {
  const top = join(host.scratch, "merge");
  const natives = host.binary("natives");
  const registry = { global: () => ({ setHistory() {}, has: () => false }) };
  let work: (copy: string) => void;
  fs.writeFileSync(join(host.scratch, ".gitconfig"), SETTINGS);
  const omp = host.slice("isolation-merge", {
    AgentLifecycleManager: registry,
    AgentRegistry: registry,
    getWorktreeDir: (name: string) => join(top, "wt", name),
    logger: silentLogger,
    prompt: { render: (_: string, values: unknown) => JSON.stringify(values) },
    async runSubprocess({ worktree }: { worktree: string }) {
      work(worktree);
      return { id: "Kid", exitCode: 0 };
    },
  });

  return {
    async merge({ committed, staged, unstaged, child, child_commits, meanwhile }) {
      const repoRoot = emptyFolder(join(emptyFolder(top), "project"));
      git(repoRoot, "init", "--quiet", "--template=");
      lay(repoRoot, committed);
      commit(repoRoot, "--force");
      lay(repoRoot, staged);
      if (Object.keys(staged).length) git(repoRoot, "add", "--all", "--force");
      lay(repoRoot, unstaged);

      let copy: Files | undefined;
      work = folder => {
        copy = survey(folder);
        lay(folder, child);
        if (child_commits) commit(folder);
        lay(repoRoot, meanwhile);
      };
      const result = await omp.run({
        baseOptions: { keepAlive: false },
        context: await omp.prepare(repoRoot).catch((error: Error) => Promise.reject(new Refusal(error.message))),
        preferredBackend: natives.IsoBackendKind.Rcopy,
        agentId: "Kid",
        mergeMode: "patch",
        artifactsDir: top,
        buildFailureResult(error: Error) {
          throw copy ? error : new Refusal(error.message);
        },
      });
      if (result.error) throw new Refusal(result.error);
      const { changesApplied, hadAnyChanges } = await omp.merge({ result, repoRoot, mergeMode: "patch" });
      const outcome = !changesApplied ? "conflict" : hadAnyChanges ? "applied" : "unchanged";
      return { copy, outcome, files: survey(repoRoot) };
    },
  };
}
