# Changes of omp that we have looked at.
format: 1
known:
- check: memory/generated/windows-letter-case
  reason: We do not run on Windows  # look again if we do
  release: 18.3.4
  input:
    op: memory.project_key
    args:
      cwd: A
      platform: win32
