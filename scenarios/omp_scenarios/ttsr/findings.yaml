- title: An AST rule loses the race with the write
  check: ttsr/live/ast
  text: >
    An `astCondition` is tried only once the call is complete, while the tool is already starting. The reply is
    interrupted, but the file is usually written all the same. The call is then dropped from the history, so the
    model is not told. The check asserts the interrupt; its message in the report says who won the race.
- title: A slow tool makes omp lose the retry
  command: |
    echo 'export default (pi) => pi.on("tool_result", () => Bun.sleep(500));' > slow.ts
    omp-conformance check --only ttsr/live/ast --omp-command 'omp -e slow.ts'
  text: >
    omp retries 50 ms after an interrupt. If a tool of the interrupted reply is still finishing then, on a busy machine
    or behind a slow extension, the retry is dropped, and `omp -p` exits 1 with the rule's name. With the extension
    below most plays end so; the check's message in the report counts them.
- title: Some regexes are taken for file globs
  check: ttsr/case/regex-url-mistaken-for-glob
  text: >
    A condition with `/` and one of `?*[]{}`, but none of `\^$+|()`, becomes a file glob. `https?://` never fires
    on a URL.
- title: An unquoted number is no condition
  check: ttsr/case/number-is-ignored
  text: "`condition: 404` is dropped without a word."
- title: A negated glob fits what it should exclude
  check: ttsr/case/glob-negated-fits-last-part
  text: A glob is also tried on a path's last part, so `!tests/**` fits `tests/a.py`.
- title: A reminder is spent without being sent
  check: ttsr/live/traps
  text: >
    A rule that may not interrupt waits for its tool's result. If another rule cuts the same reply, the reminder is
    dropped with the call and never fires again.
- title: CMake with a syntax error is parsed by chance
  command: |
    request='{"id":1,"op":"ttsr.match","args":{"rule":"---\nastCondition: if($$$R)\n---","source":"tool","tool":"write","path":"a.cmake","text":"if(A)\nendif()\n"}}'
    for try in 1 2 3 4 5 6; do printf '%s\n' "$request"; done | omp-conformance oracle
  text: >
    The grammar recovers from an error in one of two ways, by memory that it has not set. So the same rule may fire on
    one write and not on the next, as the command often shows, and the same block edit may change other lines. The
    suite does not judge a difference on such input.
