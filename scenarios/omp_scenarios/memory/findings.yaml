- title: Redaction destroys ordinary words
  check: memory/case/redact/keyword-inside-a-word
  text: A keyword counts in the middle of a word, so the `sk-` of `task-…` takes the task's id with it.
- title: An upper-case keyword is not redacted
  check: memory/case/redact/upper-case-keyword
  text: Keywords count only in lower case, so `TOKEN_…` is stored in clear.
- title: A password after `=` is stored in clear
  check: memory/case/redact/password-after-equals-stays
  text: A keyword needs `-` or `_` after it.
- title: A bearer token is stored in clear
  check: memory/case/redact/bearer-token-stays
  text: Only tokens with a known prefix or shape are recognised.
- title: A leading dot hides every web token
  check: memory/case/redact/web-token-after-a-leading-dot-stays
  text: In a text that begins with a dot, as a lesson about `.env` may, omp looks for no JSON Web Token at all.
- title: Code loses its angle brackets
  check: memory/case/learn/brackets-and-backticks
  text: Cleaning removes `<`, `>` and backticks, so `List<T>` is stored as `ListT`.
- title: Two projects can share one memory
  check: memory/case/key/dashes-collide-with-slashes
  text: Slashes become dashes, so `/a-b/c` and `/a/b/c` have the same key.
