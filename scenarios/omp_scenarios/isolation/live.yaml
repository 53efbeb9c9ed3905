# Isolated tasks that one real omp runs in turn. docs/isolation.md describes the format.
format: 1
committed: {.gitignore: "*.log\n", a.txt: "one\ntwo\n", b.txt: "one\n", c.txt: "one\n", d.txt: "one\n"}
staged: {staged.txt: "staged\n"}
unstaged: {a.txt: "one\ntwo\nthree\n", draft.txt: "draft\n", build.log: "ignored\n"}
schema: {type: object, properties: {count: {type: integer}}, required: [count]}
tasks:
  - name: valid-yield
    about: A sub-agent works in a marked copy, and a valid yield merges its changes beside the parent's.
    mode: strict
    writes: {a.txt: "one\n2\nthree\n", src/new.txt: "新\n", out.log: "ignored\n"}
    meanwhile: {draft.txt: "second draft\n"}
    yields: [{data: {count: many}}, {data: {count: 1}}]
    ends: [completed, applied]
  - name: bad-yield-strict
    about: In strict mode the fourth bad yield fails the task, and nothing is merged.
    mode: strict
    writes: {b.txt: "by the child\n"}
    yields: &bad [{data: {count: a}}, {data: {count: b}}, {data: {count: c}}, {data: {count: d}}]
    ends: [failed, null]
  - name: bad-yield-default
    about: By default the fourth bad yield is accepted, the task is reported as completed, and it is merged.
    writes: {c.txt: "by the child\n"}
    yields: *bad
    ends: [completed, applied]
  - name: conflict
    about: On a conflict none of the changes is applied, yet the task is reported as completed.
    writes: {d.txt: "by the child\n", e.txt: "no conflict here\n"}
    meanwhile: {d.txt: "by the parent\n"}
    yields: [{data: {count: 1}}]
    ends: [completed, conflict]
