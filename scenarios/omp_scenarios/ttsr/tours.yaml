# What `drift` puts to two whole omps. docs/gate-on-drift.md describes the format.
format: 2
scenarios:
  - checks:
      ttsr/tour/prompt: Which rules are in the system prompt, and which tools are offered
    settings: {ttsr.interruptMode: never, ttsr.disabledRules: [disabled], async.enabled: false}
    home:
      .omp/agent/rules/user.md: "---\ncondition: anywhere\n---\nmark_user"
      .omp/agent/rules/twice.md: "---\ncondition: anywhere\n---\nmark_twice_user"
      .omp/agent/RULES.md: mark_sticky_user
      .agents/rules/user-agents.md: "---\ncondition: anywhere\n---\nmark_user_agents"
    files:
      notes.txt: "one\ntwo\n"
      code.py: "old_name = 1\nother = 2\n"
      .omp/RULES.md: mark_sticky
      .omp/rules/always.md: "---\nalwaysApply: true\n---\nmark_always"
      .omp/rules/book.md: "---\ndescription: mark_described\n---\nmark_book"
      .omp/rules/described.md: "---\ndescription: mark_hidden\ncondition: anywhere\n---\nmark_body\n\nmark_second"
      .omp/rules/twice.md: "---\ncondition: anywhere\n---\nmark_twice_project"
      .omp/rules/other.mdc: "---\ncondition: anywhere\n---\nmark_mdc"
      .omp/rules/plain.txt: "---\ncondition: anywhere\n---\nmark_txt"
      .omp/rules/deep/nested.md: "---\ncondition: anywhere\n---\nmark_nested"
      .omp/rules/disabled.md: "---\ncondition: anywhere\n---\nmark_disabled"
      .omp/rules/off.md: "---\ncondition: anywhere\nenabled: false\n---\nmark_off"
      .omp/rules/child.md: "---\ncondition: anywhere\nagents: [task]\n---\nmark_child"
      .omp/rules/parent.md: "---\ncondition: anywhere\nagents: [main]\n---\nmark_parent"
      .omp/rules/path.md: "---\ncondition: scoped\nscope: 'tool:write(src/**/*.py)'\n---\nmark_path"
      .omp/rules/edit.md: "---\ncondition: '^new_name'\nscope: 'tool:edit(*.py)'\n---\nmark_edit"
      .omp/rules/second.md: "---\ncondition: '^in_notes'\nscope: 'tool:edit(*.txt)'\n---\nmark_second_file"
      .omp/rules/crossed.md: "---\ncondition: in_notes\nscope: 'tool:edit(*.py)'\n---\nmark_crossed"
      .omp/rules/lines.md: "---\ncondition: 'first\\nsecond'\nscope: tool:write\n---\nmark_lines"
      .omp/rules/grep.md: "---\ncondition: needle\nscope: tool:grep\n---\nmark_grep"
      .omp/rules/prose.md: "---\ncondition: spoken\nscope: text\n---\nmark_prose"
      .omp/rules/thought.md: "---\ncondition: pondered\nscope: thinking\n---\nmark_thought"
      .agents/rules/agents.md: "---\ncondition: anywhere\n---\nmark_agents"
      .cursor/rules/cursor.mdc: "---\ncondition: anywhere\n---\nmark_cursor"
      .windsurf/rules/windsurf.md: "---\ncondition: anywhere\n---\nmark_windsurf"
      .clinerules/cline.md: "---\ncondition: anywhere\n---\nmark_cline"
    launches:
      - steps:
          - check: ttsr/tour/places
            about: From which folders and files rules are taken, and in which order they are sent
            model: {write: {path: out.txt, content: anywhere}}
          - check: ttsr/tour/once
            about: Whether a rule that was sent is sent again
            model: {write: {path: out.txt, content: anywhere again}}
          - check: ttsr/tour/read
            about: What `read` shows of `rule://`
            model: {read: [path: "rule://book", path: "rule://described", path: "rule://disabled", path: code.py, path: notes.txt]}
          - check: ttsr/tour/write
            about: Which path and text of a `write` the rules see
            model:
              write:
                - {path: lib/a.py, content: scoped}
                - {path: ./src/b/a.py, content: scoped}
                - {path: c.txt, content: "first\nsecond"}
          - check: ttsr/tour/edit
            about: Which paths and texts of an `edit` the rules see
            model: {edit: {input: "${header code.py}\nPUT 1.=1:\n+new_name = 1\n${header notes.txt}\nPUT 1.=1:\n+in_notes\n"}}
          - check: ttsr/tour/other-tool
            about: Whether rules see the arguments of a tool that writes nothing
            model: {grep: {pattern: needle, path: notes.txt}}
          - check: ttsr/tour/bundled
            about: Whether a rule that comes with omp fires
            model: {write: {path: a.ts, content: "let a: any;\n"}}
          - check: ttsr/tour/sub-agent
            about: Which rules are in a sub-agent's prompt
            model: {task: {context: A project., tasks: [{name: Kid, agent: task, task: Work., solutionSpace: small}]}}
          - check: ttsr/tour/sub-agent-stream
            about: Which rules fire in a sub-agent
            model: {write: {path: kid.txt, content: anywhere}}
          - model: {yield: {data: {done: true}}}
          - check: ttsr/tour/prose
            about: How rules that do not interrupt follow prose and thinking
            model: {thinks: I pondered it., says: It is spoken.}
      - continues: true
        steps:
          - check: ttsr/tour/resumed
            about: Whether rules that were sent are sent again in a resumed conversation
            model: {write: {path: out.txt, content: anywhere at last}}

  - checks:
      ttsr/tour/disabled: Whether rules fire with `ttsr.enabled` off
    settings: {ttsr.enabled: false}
    files:
      .omp/rules/any.md: "---\ndescription: mark_described\ncondition: anywhere\ninterruptMode: never\n---\nmark_any"
    launches: [steps: [model: {write: {path: out.txt, content: anywhere}}]]

  - checks:
      ttsr/tour/interrupt: What the model is sent after an interrupt, with `ttsr.builtinRules` off
    settings: {ttsr.builtinRules: false}
    files:
      .omp/rules/fox.md: "---\ncondition: red fox\n---\nmark_fox\n\nmark_end"
      .omp/rules/red.md: "---\ncondition: red f\n---\nmark_red"
    launches:
      - steps:
          - model: {says: mark_kept, write: {path: a.ts, content: "let a: any;\n"}}
          - model: {says: mark_dropped is a red fox}
