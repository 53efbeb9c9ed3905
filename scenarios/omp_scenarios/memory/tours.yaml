# What `drift` puts to two whole omps. docs/gate-on-drift.md describes the format.
format: 2
scenarios:
  - checks:
      memory/tour/prompt: What reaches the prompt from a project's memory, at a start and on resuming
    settings: {memory.backend: local, autolearn.enabled: true}
    committed: {notes.txt: "one\n", sub/notes.txt: "two\n"}
    launches:
      - steps:
          - check: memory/tour/learn
            about: What `learn` writes for a lesson and its context
            model: {learn: {memory: "Run mark_first before you commit.", context: "seen in mark_context"}}
          - check: memory/tour/learn-again
            about: What `learn` does with a lesson that it has
            model: {learn: {memory: "Run mark_first before you commit.", context: "seen in mark_context"}}
          - check: memory/tour/learn-other-case
            about: What `learn` does with a lesson that differs from a stored one only in case
            model: {learn: {memory: "RUN mark_first before you commit.", context: "seen in mark_context"}}
          - check: memory/tour/learn-nothing
            about: What `learn` does with an empty lesson
            model: {learn: {memory: " \n ", context: mark_alone}}
          - check: memory/tour/learn-lines
            about: What `learn` writes for a lesson of several lines, with blanks and markup around it
            model: {learn: {memory: "  Use <b>mark_lines</b>,\n\n`twice`.\t字 ", context: " first\nsecond "}}
          - check: memory/tour/learn-with-a-skill
            about: Whether a lesson is stored when a skill comes with it
            model:
              learn:
                memory: Keep mark_skilled.
                skill: {action: create, name: tidy, description: Tidies up., body: Tidy up.}
          - meanwhile:
              memory: {memory_summary.md: "The summary has mark_summary.\n", MEMORY.md: "The long form has mark_long.\n"}
          - check: memory/tour/read
            about: What `read` shows of `memory://root`
            model:
              read:
                - {path: "memory://root"}
                - {path: "memory://root/MEMORY.md"}
                - {path: "memory://root/learned.md"}
                - {path: "memory://root/../elsewhere.md"}
      - continues: true
        steps:
          - check: memory/tour/learn-after-resuming
            about: What `learn` writes in a resumed conversation
            model: {learn: {memory: Remember mark_resumed.}}
      - in: sub
        steps:
          - check: memory/tour/subfolder
            about: Where a lesson goes from a folder inside a repository
            model: {learn: {memory: Remember mark_below.}}

  - checks:
      memory/tour/without-autolearn: What is shown and offered with `memory.backend` alone
    settings: {memory.backend: local}
    memory: &stored {memory_summary.md: "mark_summary\n", learned.md: "- mark_lesson\n"}
    launches: [steps: [model: {learn: {memory: mark_unwanted}}]]

  - checks:
      memory/tour/off: What is shown and offered with `autolearn.enabled` alone
    settings: {autolearn.enabled: true}
    memory: *stored
    launches: [steps: [model: {learn: {memory: mark_unwanted}}]]

  - checks:
      memory/tour/old-switch: What the older setting `memories.enabled` turns on, with a budget of the user's
    settings: {memories.enabled: true, autolearn.enabled: true, memories.summaryInjectionTokenLimit: 60}
    memory: {memory_summary.md: "mark_summary\n", learned.md: {times: 40, text: "- mark_lesson${n}\n"}}
    launches: [steps: [model: {learn: {memory: mark_new}}]]
