# Isolated tasks that the real omp runs. docs/black-box.md describes the format.
format: 2
scenarios:
  - committed: {.gitignore: "*.log\n", a.txt: "one\ntwo\n", b.txt: "one\n", c.txt: "one\n", d.txt: "one\n"}
    staged: {staged.txt: "staged\n"}
    unstaged: {a.txt: "one\ntwo\nthree\n", draft.txt: "draft\n", build.log: "ignored\n"}
    launches:
      - steps:
          - check: isolation/live/valid-yield
            about: A sub-agent works in a marked copy, and a valid yield merges its changes beside the parent's.
            task:
              name: ValidYield
              result: &count {type: object, properties: {count: {type: integer}}, required: [count]}
              mode: strict
              writes: {a.txt: "one\n2\nthree\n", src/new.txt: "新\n", out.log: "ignored\n"}
              meanwhile: {draft.txt: "second draft\n"}
              yields: [{data: {count: many}}, {data: {count: 1}}]
              ends: [completed, applied]
          - check: isolation/live/bad-yield-strict
            about: In strict mode the fourth bad yield fails the task, and nothing is merged.
            task:
              name: BadYieldStrict
              result: *count
              mode: strict
              writes: {b.txt: "by the child\n"}
              yields: &bad [{data: {count: a}}, {data: {count: b}}, {data: {count: c}}, {data: {count: d}}]
              ends: [failed, null]
          - check: isolation/live/bad-yield-default
            about: By default the fourth bad yield is accepted, the task is reported as completed, and it is merged.
            task:
              name: BadYieldDefault
              result: *count
              writes: {c.txt: "by the child\n"}
              yields: *bad
              ends: [completed, applied]
          - check: isolation/live/conflict
            about: On a conflict none of the changes is applied, yet the task is reported as completed.
            task:
              name: Conflict
              result: *count
              writes: {d.txt: "by the child\n", e.txt: "no conflict here\n"}
              meanwhile: {d.txt: "by the parent\n"}
              yields: [{data: {count: 1}}]
              ends: [completed, conflict]

  - checks:
      isolation/live/clear: "`omp worktree clear` keeps a sandbox whose owner lives, omp or the reference, and reclaims a dead one's"
    committed: {a.txt: "one\n"}
    launches: [steps: [clear: Kid]]
