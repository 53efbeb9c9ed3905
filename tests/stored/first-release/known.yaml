# What our port still gets wrong. Review before each release.
format: 1
known:
- check: memory/case/learn/crlf-duplicate-is-moved
  reason: We read with universal newlines  # the fix is in the reader
- check: memory/case/learn/crlf-lines-stay
  reason: 'Same cause; see ticket #12: naïve newline handling'
- check: memory/generated/carriage-return
  reason: 'not explained yet: Only LF ends a line; a CR stays where it is in the file, and is trimmed when comparing'
  input:
    op: memory.learn
    args:
      file: LSANCg==
      content: a
      context: null

# Our folder names must be ASCII.
- check: memory/generated/non-ascii-project
  reason: >-
    On purpose: our storage
    takes only ASCII names
  input:
    op: memory.project_key
    args:
      cwd: "\xE9"
      platform: linux
# Nothing of Hashline is listed yet.
