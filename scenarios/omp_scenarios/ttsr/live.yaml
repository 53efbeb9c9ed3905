# Does the real omp treat a streaming model as the reference predicts? docs/stream-rules.md describes the format.
format: 1
scenarios:
  - id: ttsr/live/interrupt
    about: A match cuts the stream, the partial reply is dropped, and the retry carries the rule, once.
    rules:
      fox: "condition: red fox"
      later: "condition: (?i)later\nscope: \"thinking\",\"text\""
      no-eval: "condition: eval\\(\nscope: tool:write(src/*.py)"
      new-line: "condition: FRESH\nscope: tool:edit"
      old-line: "condition: STALE\nscope: tool:edit"
    files: {notes.txt: "STALE one\nSTALE two\n"}
    launches:
      - - {says: [text: ["A red "]]}
        - {says: [text: ["fox, in the next message."]]}
        - {says: [thinking: ["A red fox, but only in thought."]]}
        - {says: [text: ["A red ", "fox", " ran."]], sends: [fox]}
        - {says: [text: ["A red fox again."]]}
        - {says: [thinking: ["I will do it ", "LATER", "."]], sends: [later]}
        - {says: [{write: a.py, content: ["eval(x)\n"]}]}
        - {says: [{write: ./src/b.py, content: ["ev", "al(x)", "\n"]}], sends: [no-eval]}
        - {says: [{edit: notes.txt, line: "plain"}]}
        - {says: [{edit: notes.txt, line: "FRESH"}], sends: [new-line]}

  - id: ttsr/live/keep-and-repeat
    about: With `keep` the partial reply stays, and with `after-gap` a rule returns after three replies.
    settings: {ttsr.contextMode: keep, ttsr.repeatMode: after-gap, ttsr.repeatGap: 3}
    rules:
      fox: "condition: red fox"
    launches:
      - - &fires {says: [text: ["A red fox", " ran."]], sends: [fox]}
        - &passes {says: [text: ["A red fox", " ran."]]}
        - *passes
        - *passes
        - *fires
        - *passes
        - *passes
        - *passes
        - *fires

  - id: ttsr/live/gap-with-a-number
    about: "`repeatMode: gap:5` acts as `after-gap`, and its number is ignored."
    settings: {ttsr.repeatMode: after-gap, ttsr.repeatGap: 1}
    spelt: {ttsr.repeatMode: "gap:5"}
    rules:
      fox: "condition: red fox"
    launches:
      - [*fires, *passes, *fires]

  - id: ttsr/live/interrupt-modes
    about: A rule that may not interrupt joins the tool's result, or follows the finished prose.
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
      - - {says: [{write: alpha.txt, content: ["ALPHA\n"]}], sends: [in-tool]}
        - {says: [text: ["GAMMA", "."]], sends: [prose-cut]}
        - {says: [{write: delta.txt, content: ["DELTA\n"]}], sends: [prose-spared]}
        - {says: [{write: epsilon.txt, content: ["EPSILON", "\n"]}], sends: [tool-cut]}
        - {says: [text: ["BETA and ZETA."]]}
        - {says: [text: ["OMEGA", "."]], sends: [always]}
        - {stops: true, sends: [in-prose, tool-spared]}

  - id: ttsr/live/resume-and-compaction
    about: A spent rule stays spent after `-c` and after compaction, which keeps no copy of its text.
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
      - - {says: [text: ["A red fox", " ran."]], sends: [fox]}
      - - {says: [text: ["A red fox ran."]]}
        - {says: [text: ["A red hen", " ran."]], sends: [hen]}
        - {says: [filler: 60000]}
        - {says: [text: ["So far, so good."]]}
        - {says: [text: ["A red fox and a red hen ran."]], compacted: true}
      - - {says: [text: ["A red fox and a red hen ran."]], compacted: true}
        - {says: [text: ["A red owl", " flew."]], sends: [owl]}

  - id: ttsr/live/ast
    about: An AST rule passes a comment and interrupts a call.
    rules:
      no-print: "astCondition: print($$$A)"
    launches:
      - - {says: [{write: print.txt, content: ["print(1)\n"]}]}
        - {says: [{write: comment.py, content: ["# print(1)\n"]}]}
        - {says: [{write: print.py, content: ["print(1)\n"]}], sends: [no-print]}

  - id: ttsr/live/traps
    about: Rules that look right and never fire, a reminder that is lost, and a retry that carries no rule.
    rules:
      url: "condition: https?://"
      disabled: "condition: ALPHA\nenabled: false"
      empty: {file: "---\ncondition: BETA\n---\n"}
      windows: {file: "\uFEFF---\r\ncondition: GAMMA\r\n---\r\nThe windows rule applies.\r\n"}
      lost: "condition: DELTA\nscope: tool\ninterruptMode: never"
      cutter: "condition: EPSILON"
      waiting: "condition: ZETA\ninterruptMode: tool-only"
    launches:
      - - {says: [text: ["See https://example.invalid, ALPHA and BETA."]]}
        - {says: [text: ["GAMMA", "."]], sends: [windows]}
        - {says: [{write: a.txt, content: ["DELTA\n"]}, text: ["EPSILON", "."]], sends: [cutter]}
        - {says: [{write: b.txt, content: ["DELTA\n"]}]}
        - {says: [text: ["ZETA."]]}
        - {says: [{write: c.txt, content: ["ZETA", "\n"]}]}
        - {stops: true, sends: [waiting]}
