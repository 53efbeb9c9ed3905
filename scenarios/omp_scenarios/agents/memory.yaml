# Do the real omp and the real dsh see and write the same memory? docs/black-box.md describes the format.
format: 1
scenarios:
  - id: agents/recall/both-agents
    about: Both agents answer from the summary and the lessons, and neither can in a project without memory.
    projects:
      app:
        memory_summary.md: "A billing service. ${release_codename}\n"
        learned.md: "- Run the migrations before the tests.\n- ${staging_database}\n"
      control:
    launches:
      - {agent: omp, in: app, knows: &facts [release_codename, staging_database]}
      - {agent: dsh, in: app, knows: *facts}
      - {agent: omp, in: control, ignorant_of: *facts}
      - {agent: dsh, in: control, ignorant_of: *facts}

  - id: agents/recall/omp-learns-dsh-recalls
    about: dsh answers from a lesson that omp stored, in that project only.
    projects: {app: null, control: null}
    launches:
      - {agent: omp, in: app, steps: [learn: "${build_server}"]}
      - {agent: dsh, in: app, knows: [build_server]}
      - {agent: dsh, in: control, ignorant_of: [build_server]}

  - id: agents/recall/dsh-learns-omp-recalls
    about: omp answers from a lesson that dsh stored, in that project only.
    projects: {app: {}, control: null}
    launches:
      - {agent: dsh, in: app, steps: [learn: "${default_branch}"]}
      - {agent: omp, in: app, knows: [default_branch]}
      - {agent: omp, in: control, ignorant_of: [default_branch]}

  - id: agents/write/same-bytes
    about: The same lessons give the same learned.md through either agent.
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

  - id: agents/write/same-eviction
    about: At 100 lessons omp evicts the oldest, and dsh does the same with `evictionPolicy` at `omp-parity`.
    projects:
      one: &full
        learned.md: ["# Lessons\n", {times: 100, text: "- Lesson number ${n}.\n"}, "\nA closing note.\n"]
      two: *full
    launches:
      - {agent: omp, in: one, steps: &evicting [learn: One too many., learn: Lesson number 50.]}
      - {agent: dsh, in: two, options: {evictionPolicy: omp-parity}, steps: *evicting}

  - id: agents/prompt/same-text
    about: Both prompts hold the summary and the lessons exactly as omp cleans and lays them out.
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

  - id: agents/prompt/lessons-over-budget
    about: Lessons over the budget are cut at the same UTF-16 unit in both prompts.
    projects:
      app:
        memory_summary.md: "Short summary.\n"
        learned.md: [{times: 90, text: ["- Lesson ${n} 长 ", {times: 130, text: 😀}, "\n"]}]
    launches:
      - {agent: omp, in: app, steps: *as-omp}
      - {agent: dsh, in: app, options: {window: omp-parity}, steps: *as-omp}

  - id: agents/prompt/summary-over-budget
    about: A summary over the budget is cut alike in both prompts, and leaves no room for lessons.
    projects:
      app:
        memory_summary.md: [{times: 700, text: "Sentence ${n} of a long summary 长.\n"}]
        learned.md: "- A lesson that finds no room.\n"
    launches:
      - {agent: omp, in: app, steps: *as-omp}
      - {agent: dsh, in: app, options: {window: omp-parity}, steps: *as-omp}

  - id: agents/prompt/braces
    about: Text in double braces reaches the model untouched.
    projects:
      app:
        memory_summary.md: "Templates use {{}}, {{名}}, {{.Id}} and {{cwd}}.\n"
        learned.md: "- Keep {{}} and {{名}}.\n- Inspect with {{.Id}} in {{cwd}} for {{model}}.\n"
    launches:
      - {agent: omp, in: app, steps: &untouched [expect: {window: omp, has: ["{{}}, {{名}}, {{.Id}} and {{cwd}}"]}]}
      - {agent: dsh, in: app, steps: *untouched}

  - id: agents/projects/neighbours
    about: The memory of a parent, a child, a sibling or a namesake of the project never appears.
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

  - id: agents/projects/spaces-cjk-symlink
    about: Both agents use one memory for a path with spaces and CJK, also when they enter by a symlink.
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
