- title: The fourth bad yield is accepted
  check: isolation/live/bad-yield-default
  text: >
    omp refuses three results that do not fit the task's `outputSchema`, and takes the fourth as it is. The task is
    reported as completed and its changes are merged. Only `schemaMode: strict` prevents that.
- title: A merge conflict is reported as completed
  check: isolation/live/conflict
  text: >
    When a sub-agent's patch does not fit, none of it is applied and the patch is saved to a file. The task's status
    still says completed.
- title: A merge overwrites the parent's change to a binary file
  check: isolation/case/merge/binary-file-changed-by-both
  text: A binary file that both the parent and the sub-agent changed gets the sub-agent's bytes, with no conflict.
- title: A merge drops a quote from the end of a file's name
  check: isolation/case/merge/quote-at-the-end-of-a-name
  text: A sub-agent's new file `q"` arrives in the parent's folder as `q`.
- title: A merge damages text that is not UTF-8
  check: isolation/case/merge/new-latin-1-file
  text: In a sub-agent's new Latin-1 file, each letter outside ASCII reaches the parent's folder as U+FFFD.
- title: An ignore rule from the sub-agent deletes the parent's untracked file
  check: isolation/case/merge/untracked-file-that-the-child-ignores
  text: >
    When a sub-agent adds an untracked file's name to `.gitignore`, the file drops out of its patch's new side, and
    the merge deletes it from the parent's folder. git cannot restore it.
- title: A merge deletes a file that the parent has added to
  check: isolation/case/merge/deleted-by-the-child-and-lengthened-by-the-parent
  text: When a sub-agent deletes a file while the parent appends to it, the file goes with the new lines, with no conflict.
- title: A sub-agent's rename overwrites the parent's new file
  check: isolation/case/merge/rename-onto-a-file-that-the-parent-made
  text: When a sub-agent renames `a` to `b` while the parent creates `b`, the parent's file is gone, with no conflict.
- title: A section named `__proto__` is lost
  check: isolation/case/yield/section-named-proto
  text: omp accepts the section and reports the task as completed, with a result that lacks it.
- title: A schema that refers to itself twice hangs omp
  command: |
    omp-conformance replay '{"op":"isolation.yield","args":{"schema":{"if":{"$ref":"#"},"then":{"$ref":"#"},"else":{"$ref":"#"}},"mode":"strict","calls":[{"data":1}],"text":""}}'
  text: >
    omp follows references for a plain value to a depth of 64, so a circle that forks takes 2^64 steps. The command
    exits 2 after a minute without omp's answer. The reference answers at once, and the search leaves such schemas out.
