# What `drift` puts to two whole omps. docs/gate-on-drift.md describes the format.
format: 2
scenarios:
  - checks:
      isolation/tour/tasks: How isolated tasks go, and what git shows after them
    settings: &isolated {task.isolation.enabled: true, isolation.backend: rcopy, async.enabled: false}
    committed: &committed {.gitignore: "*.log\n", a.txt: "one\ntwo\n", gone.txt: "x\n", sub/b.txt: "one\n"}
    files: {a.txt: "one\ntwo\nmark_unstaged\n", draft.txt: "mark_untracked\n", build.log: "mark_ignored\n"}
    launches:
      - steps:
          - check: isolation/tour/start
            about: What an isolated sub-agent is told, and which tools it has
            model: &delegate
              task:
                context: mark_context
                tasks:
                  - name: Kid
                    agent: task
                    task: mark_assignment
                    solutionSpace: small  # Required since 18.3, and dropped by earlier releases.
                    isolated: true
                    outputSchema: {type: object, properties: {mark_field: {type: string}}, required: [mark_field]}
          - check: isolation/tour/copy
            about: What the sub-agent finds in its copy
            model: {read: [path: a.txt, path: draft.txt, path: build.log, path: gone.txt]}
          - check: isolation/tour/work
            about: Whether the sub-agent's changes stay out of the parent's files
            model:
              write: [{path: new/c.txt, content: "mark_new\n"}, {path: out.log, content: "x\n"}]
              edit: {input: "${header a.txt}\nPUT 1.=1:\n+ONE\n${header gone.txt}\nREM\n"}
          - check: isolation/tour/commands
            about: What `worktree clear` does while a sub-agent works
            run: {omp: [worktree, clear]}
          - check: isolation/tour/bad-yield
            about: What a sub-agent is told of a yield that breaks its schema
            model: {yield: {data: {other: 1}}}
          - check: isolation/tour/merge
            about: What is merged after a valid yield, and what the parent is told
            model: &done {yield: {data: {mark_field: mark_result}}}
          - run: &status {git: [status, --porcelain]}
          - run: &log {git: [log, --branches, --name-status, "--format=%D"]}
          - model: {task: {context: c, tasks: [{name: Quitter, agent: task, task: t, solutionSpace: small, isolated: true}]}}
          - model: {write: {path: quit.txt, content: "x\n"}}
          - check: isolation/tour/gives-up
            about: What is merged when the sub-agent yields an error
            model: {yield: {error: mark_reason}}
          - model: {task: {context: c, tasks: [{name: Silent, agent: task, task: t, solutionSpace: small, isolated: true}]}}
          - model: {write: {path: silent.txt, content: "x\n"}}
          - model: &mute {says: mark_said}
          - model: *mute
          - model: *mute
          - check: isolation/tour/no-yield
            about: What is merged when a sub-agent never yields, however often it is reminded
            model: *mute
          - model: {task: {context: c, tasks: [{name: Plain, agent: task, task: t, solutionSpace: small}]}}
          - check: isolation/tour/not-asked-for
            about: Where a sub-agent works that was not asked to be isolated
            model: {write: {path: plain.txt, content: "x\n"}}
          - model: {yield: {data: {done: mark_plain}}}
          - check: isolation/tour/dry-run
            about: What `worktree clear --all --dry-run` leaves
            run: {omp: [worktree, clear, --all, --dry-run]}
          - check: isolation/tour/clear-all
            about: What `worktree clear --all` leaves
            run: {omp: [worktree, clear, --all]}

  - checks:
      isolation/tour/branch: "What `task.isolation.merge: branch` commits, from a folder inside the repository"
    settings: {<<: *isolated, task.isolation.merge: branch}
    committed: *committed
    files: {draft.txt: "mark_untracked\n"}
    launches:
      - in: sub
        steps: [model: *delegate, model: &write {write: {path: c.txt, content: "x\n"}}, model: *done, run: *status, run: *log]

  - checks:
      isolation/tour/not-applied: What is merged with `task.isolation.apply` off
    settings: {<<: *isolated, task.isolation.apply: false}
    committed: *committed
    launches: [steps: [model: *delegate, model: *write, model: *done]]

  - checks:
      isolation/tour/off: Where a sub-agent works while isolation is off
    settings: {async.enabled: false}
    committed: *committed
    launches: [steps: [model: *delegate, model: *write, model: *done]]
