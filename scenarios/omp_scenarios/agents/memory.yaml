# Do the real omp and the real dsh see and write the same memory? docs/black-box.md describes the format.
format: 2
scenarios:
  - checks:
      agents/recall/both-agents: Both agents answer from the summary and the lessons, and neither can in a control.
      agents/recall/omp-learns-dsh-recalls: dsh answers from a lesson that omp stored, in that project only.
      agents/recall/dsh-learns-omp-recalls: omp answers from a lesson that dsh stored, in that project only.
    projects:
      app:
        memory_summary.md: "A billing service. ${release_codename}\n"
        learned.md: "- Run the migrations before the tests.\n- ${staging_database}\n"
      control: null
    launches:
      - {agent: omp, in: app, steps: [{for: omp-learns-dsh-recalls, learn: "${build_server}"}]}
      - agent: dsh
        in: app
        steps:
          - {for: both-agents, knows: release_codename}
          - {for: both-agents, knows: staging_database}
          - {for: omp-learns-dsh-recalls, knows: build_server}
      - {agent: dsh, in: app, steps: [{for: dsh-learns-omp-recalls, learn: "${default_branch}"}]}
      - agent: omp
        in: app
        steps:
          - {for: both-agents, knows: release_codename}
          - {for: both-agents, knows: staging_database}
          - {for: dsh-learns-omp-recalls, knows: default_branch}
      - agent: dsh
        in: control
        steps:
          - {for: both-agents, ignorant_of: release_codename}
          - {for: both-agents, ignorant_of: staging_database}
          - {for: omp-learns-dsh-recalls, ignorant_of: build_server}
      - agent: omp
        in: control
        steps:
          - {for: both-agents, ignorant_of: release_codename}
          - {for: both-agents, ignorant_of: staging_database}
          - {for: dsh-learns-omp-recalls, ignorant_of: default_branch}

  - checks:
      agents/write/same-bytes: The same lessons give the same learned.md through either agent.
    projects:
      one: &hand-written
        learned.md: |
          # Lessons

          Notes kept by hand.

          ## Build
          - Use the lock file.
            - An indented lesson.

          ## 部署
          - 先运行迁移。
      two: *hand-written
    launches:
      - agent: omp
        in: one
        steps: &lessons
          - learn: The staging key sk-0000example0000example was rotated in May.
          - learn: {memory: 测试前先清空缓存。, context: 持续集成}
          - learn: "Releases are marked 🚀 and reverts 👩‍🚒."
          - learn: Use the lock file.
          - learn: "  Return List<T> from `load`,\n\tnever\u00a0null.\u200b "
          - learn: {memory: Pin the compiler., context: "token ghp_000000000000000000000000000000000000"}
          - learn: [x, {times: 1000, text: 😀}]
          - learn: "Releases are marked 🚀 and reverts 👩‍🚒."
      - {agent: dsh, in: two, steps: *lessons}

  - checks:
      agents/write/same-eviction: At 100 lessons omp evicts the oldest, and dsh does the same with `evictionPolicy` at `omp-parity`.
    projects:
      one: &full
        learned.md: ["# Lessons\n", {times: 100, text: "- Lesson number ${n}.\n"}, "\nA closing note.\n"]
      two: *full
    launches:
      - {agent: omp, in: one, steps: &evicting [learn: One too many., learn: Lesson number 50.]}
      - {agent: dsh, in: two, options: {evictionPolicy: omp-parity}, steps: *evicting}

  - checks:
      agents/prompt/same-text: Both prompts hold the summary and the lessons exactly as omp cleans and lays them out.
    extra: true
    projects:
      app:
        memory_summary.md: "\n# 概要 🚀\nTrailing blanks.  \n\n\n\n| a  |  b |\n|----|----|\n| 1  |  2 |\n\n${mascot}\n"
        learned.md: |
          # Lessons
          - Return List<T> from `load`.
          - A key pasted by hand: sk-0000example0000example

          - 先运行迁移。  _(context: 部署)_
          - Don't escape "quotes" & ampersands.
    launches:
      - {agent: omp, in: app, steps: &as-omp [expect: {window: omp}]}
      - {agent: dsh, in: app, steps: *as-omp}

  - checks:
      agents/prompt/lessons-over-budget: Lessons over the budget are cut at the same UTF-16 unit in both prompts.
    extra: true
    projects:
      app:
        memory_summary.md: "Short summary.\n"
        learned.md: [{times: 90, text: ["- Lesson ${n} 长 ", {times: 130, text: 😀}, "\n"]}]
    launches:
      - {agent: omp, in: app, steps: *as-omp}
      - {agent: dsh, in: app, options: {window: omp-parity}, steps: *as-omp}

  - checks:
      agents/prompt/summary-over-budget: A summary over the budget is cut alike in both prompts, and leaves no room for lessons.
    extra: true
    projects:
      app:
        memory_summary.md: [{times: 700, text: "Sentence ${n} of a long summary 长.\n"}]
        learned.md: "- A lesson that finds no room.\n"
    launches:
      - {agent: omp, in: app, steps: *as-omp}
      - {agent: dsh, in: app, options: {window: omp-parity}, steps: *as-omp}

  - checks:
      agents/prompt/braces: Text in double braces reaches the model untouched.
    projects:
      app:
        memory_summary.md: "Templates use {{}}, {{名}}, {{.Id}} and {{cwd}}.\n"
        learned.md: "- Keep {{}} and {{名}}.\n- Inspect with {{.Id}} in {{cwd}} for {{model}}.\n"
    launches:
      - {agent: omp, in: app, steps: &untouched [expect: {window: omp, has: ["{{}}, {{名}}, {{.Id}} and {{cwd}}"]}]}
      - {agent: dsh, in: app, steps: *untouched}

  - checks:
      agents/projects/neighbours: The memory of a parent, a child, a sibling or a namesake of the project never appears.
    projects:
      work/app: {learned.md: "- ${own_word}\n"}
      work: {learned.md: "- ${parent_word}\n", memory_summary.md: "${parent_word}\n"}
      work/app/docs: {learned.md: "- ${child_word}\n"}
      work/app2: {learned.md: "- ${sibling_word}\n", memory_summary.md: "${sibling_word}\n"}
      play/app: {learned.md: "- ${namesake_word}\n"}
    launches:
      - agent: omp
        in: work/app
        steps: &own-only
          - expect:
              has: ["${own_word}"]
              lacks: ["${parent_word}", "${child_word}", "${sibling_word}", "${namesake_word}"]
      - {agent: dsh, in: work/app, steps: *own-only}

  - checks:
      agents/projects/spaces-cjk-symlink: Both agents use one memory for a path with spaces and CJK, also when they enter by a symlink.
    projects:
      my 项目: null
      my 文档: {learned.md: "- ${look_alike_word}\n"}
    links: {shortcut: my 项目}
    launches:
      - {agent: omp, in: shortcut, steps: [learn: "${first_word}"]}
      - agent: dsh
        in: shortcut
        steps:
          - expect: {has: ["${first_word}"], lacks: ["${look_alike_word}"]}
          - learn: "${second_word}"
      - {agent: omp, in: my 项目, steps: [expect: {has: ["${first_word}", "${second_word}"]}]}

  - checks:
      agents/projects/xdg-root: Where `$XDG_STATE_HOME/omp` exists, both agents keep their memory there.
    extra: true
    environment: {XDG_STATE_HOME: "${sandbox}/state"}
    root: state/omp/memories
    projects: {app: null}
    launches:
      - {agent: omp, in: app, steps: [learn: "${first_word}"]}
      - {agent: dsh, in: app, steps: [expect: {has: ["${first_word}"]}, learn: "${second_word}"]}
