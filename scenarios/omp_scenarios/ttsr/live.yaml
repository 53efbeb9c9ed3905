# Does the real omp treat a streaming model as the reference predicts? docs/black-box.md describes the format.
format: 2
scenarios:
  - checks:
      ttsr/live/interrupt: A match cuts the stream, the partial reply is dropped, and the retry carries the rule, once.
    rules:
      fox: "condition: red fox"
      later: "condition: (?i)later\nscope: \"thinking\",\"text\""
      no-eval: "condition: eval\\(\nscope: tool:write(src/*.py)"
      new-line: "condition: FRESH\nscope: tool:edit"
      old-line: "condition: STALE\nscope: tool:edit"
    files: {notes.txt: "STALE one\nSTALE two\n"}
    launches:
      - steps:
          - reply: [text: ["A red "]]
          - reply: [text: ["fox, in the next message."]]
          - reply: [thinking: ["A red fox, but only in thought."]]
          - reply: {says: [text: ["A red ", "fox", " ran."]], sends: [fox]}
          - reply: [text: ["A red fox again, as 1 <", " 2."]]
          - reply: {says: [thinking: ["I will do it ", "LATER", "."]], sends: [later]}
          - reply: [{write: a.py, content: ["eval(x)\n"]}]
          - reply: {says: [{write: ./src/b.py, content: ["ev", "al(x)", "\n"]}], sends: [no-eval]}
          - reply: [{edit: notes.txt, line: "plain"}]
          - reply: {says: [{edit: notes.txt, line: "FRESH"}], sends: [new-line]}

  - checks:
      ttsr/live/keep-and-repeat: With `keep` the partial reply stays, and with `after-gap` a rule returns after three replies.
    settings: {ttsr.contextMode: keep, ttsr.repeatMode: after-gap, ttsr.repeatGap: 3}
    rules:
      fox: "condition: red fox"
    launches:
      - steps:
          - reply: &fires {says: [text: ["A red fox", " ran."]], sends: [fox]}
          - reply: &passes {says: [text: ["A red fox", " ran."]]}
          - reply: *passes
          - reply: *passes
          - reply: *fires
          - reply: *passes
          - reply: *passes
          - reply: *passes
          - reply: *fires

  - checks:
      ttsr/live/gap-with-a-number: "`repeatMode: gap:5` acts as `after-gap`, and its number is ignored."
    settings: {ttsr.repeatMode: "gap:5", ttsr.repeatGap: 1}
    means: {ttsr.repeatMode: after-gap}
    rules:
      fox: "condition: red fox"
    launches:
      - steps:
          - reply: *fires
          - reply: *passes
          - reply: *fires

  - checks:
      ttsr/live/interrupt-modes: A rule that may not interrupt joins the tool's result, or follows the finished prose.
    settings: {ttsr.interruptMode: never}
    rules:
      in-tool: "condition: ALPHA"
      in-prose: "condition: BETA"
      prose-cut: "condition: GAMMA\ninterruptMode: prose-only"
      prose-spared: "condition: DELTA\ninterruptMode: prose-only"
      tool-cut: "condition: EPSILON\ninterruptMode: tool-only"
      tool-spared: "condition: ZETA\ninterruptMode: tool-only"
      always: "condition: OMEGA\ninterruptMode: always"
    launches:
      - steps:
          - reply: {says: [{write: alpha.txt, content: ["ALPHA\n"]}], sends: [in-tool]}
          - reply: {says: [text: ["GAMMA", "."]], sends: [prose-cut]}
          - reply: {says: [{write: delta.txt, content: ["DELTA\n"]}], sends: [prose-spared]}
          - reply: {says: [{write: epsilon.txt, content: ["EPSILON", "\n"]}], sends: [tool-cut]}
          - reply: [text: ["BETA and ZETA."]]
          - reply: {says: [text: ["OMEGA", "."]], sends: [always]}
          - reply: {stops: true, sends: [in-prose, tool-spared]}

  - checks:
      ttsr/live/resume-and-compaction: A spent rule stays spent after `-c` and after compaction, which keeps no copy of its text.
    settings:
      compaction.methodOrder: [soft]
      compaction.thresholdTokens: 40000
      compaction.keepRecentTokens: 1
      compaction.asyncEnabled: false
    rules:
      fox: "condition: red fox"
      hen: "condition: red hen"
      owl: "condition: red owl"
    launches:
      - steps:
          - reply: {says: [text: ["A red fox", " ran."]], sends: [fox]}
      - continues: true
        steps:
          - reply: [text: ["A red fox ran."]]
          - reply: {says: [text: ["A red hen", " ran."]], sends: [hen]}
          - reply: [filler: 60000]
          - reply: [text: ["So far, so good."]]
          - reply: {says: [text: ["A red fox and a red hen ran."]], compacted: true}
      - continues: true
        steps:
          - reply: {says: [text: ["A red fox and a red hen ran."]], compacted: true}
          - reply: {says: [text: ["A red owl", " flew."]], sends: [owl]}

  - checks:
      ttsr/live/ast: An AST rule passes a comment and interrupts a call.
    rules:
      no-print: "astCondition: print($$$A)"
    launches:
      - steps:
          - reply: [{write: print.txt, content: ["print(1)\n"]}]
          - reply: [{write: comment.py, content: ["# print(1)\n"]}]
          - reply: {says: [{write: print.py, content: ["print(1)\n"]}], sends: [no-print], late: true}

  - checks:
      ttsr/live/traps: Rules that look right and never fire, a reminder that is lost, and a retry that carries no rule.
    rules:
      url: "condition: https?://"
      disabled: "condition: ALPHA\nenabled: false"
      empty: {file: "---\ncondition: BETA\n---\n"}
      windows: {file: "\uFEFF---\r\ncondition: GAMMA\r\n---\r\nThe windows rule applies.\r\n"}
      lost: "condition: DELTA\nscope: tool\ninterruptMode: never"
      cutter: "condition: EPSILON"
      waiting: "condition: ZETA\ninterruptMode: tool-only"
    launches:
      - steps:
          - reply: [text: ["See https://example.invalid, ALPHA and BETA."]]
          - reply: {says: [text: ["GAMMA", "."]], sends: [windows]}
          - reply: {says: [{write: a.txt, content: ["DELTA\n"]}, text: ["EPSILON", "."]], sends: [cutter]}
          - reply: [{write: b.txt, content: ["DELTA\n"]}]
          - reply: [text: ["ZETA."]]
          - reply: [{write: c.txt, content: ["ZETA", "\n"]}]
          - reply: {stops: true, sends: [waiting]}
