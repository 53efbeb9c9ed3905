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
- title: A sub-agent's rename overwrites an ignored file
  check: isolation/case/merge/rename-onto-an-ignored-file
  text: >
    The sub-agent does not see the parent's ignored `.env`. When it stops ignoring that name and renames `sample` to
    it, the parent's file is gone, with no conflict. git cannot restore it.
- title: A sub-agent's stash or reset deletes the parent's uncommitted work
  check: isolation/case/merge/uncommitted-work-that-the-child-puts-aside
  text: >
    `git stash -u`, or `git reset --hard` with `git clean`, leaves the copy's files as the last commit has them. omp
    merges that like any change, so the parent's uncommitted lines and untracked files are deleted.
- title: A merge deletes a binary file that the parent has changed
  check: isolation/case/merge/binary-file-deleted-by-the-child-and-changed-by-the-parent
  text: When a sub-agent deletes a binary file while the parent changes it, the file goes, with no conflict.
- title: A line that both the parent and the sub-agent append is merged twice
  check: isolation/case/merge/line-appended-by-both
  text: The patch still fits at the old end of the file, so the line is added before the parent's.
- title: Of two different new binary files, the sub-agent's is dropped
  check: isolation/case/merge/two-new-binary-files
  text: >
    When both create a binary file of one name, omp takes the patch for applied already. The sub-agent's file is
    not merged, and the merge reports no change and no conflict.
- title: A file that replaces a symlink overwrites the link's target
  check: isolation/case/merge/file-replaces-a-link
  text: When a sub-agent replaces the link `b` by a file, the link stays, and the file that it leads to gets the content.
- title: A merge writes through a symlink to a folder
  check: isolation/case/merge/edit-behind-a-new-link
  text: >
    When a sub-agent edits `d/a` while the parent replaces `d` by a link to `e`, the merge changes `e/a`, which the
    sub-agent never touched.
- title: A merge deletes the wrong file when a name ends in a quote
  check: isolation/case/merge/deleting-a-name-with-a-quote
  text: When a sub-agent deletes `q"`, the merge deletes the parent's `q` if that begins with the same lines.
- title: A change to a binary file with a space in its name lands in another file
  check: isolation/case/merge/binary-file-with-a-space-in-its-name
  text: The file `two words` keeps its old bytes, and the new ones go to `two words b/words b/two words`.
- title: A merge takes a backslash in a name for a folder's end
  check: isolation/case/merge/backslash-in-a-name
  text: A sub-agent's new file `b\s` arrives in the parent's folder as `b/s`.
- title: A merge drops an untracked file named `nul`
  check: isolation/case/merge/new-file-named-nul
  text: >
    A new file `nul` at the top of the project, in any letter case, is left out of the patch, on Linux too. If the
    sub-agent renames a file to that name, the merge only deletes the old one.
- title: A merge can end in an error, with nothing merged
  check: isolation/case/merge/new-mode-of-a-name-with-a-space
  text: >
    Here the sub-agent makes `two words` executable. An edit of a file whose name ends in a quote can end so too, and
    so can a merge after the parent has put a folder in a tracked file's place.
- title: A merge that reports a conflict can be half applied
  check: isolation/case/merge/conflict-after-the-first-write
  text: >
    When writing one file fails, those that were written before it stay. Here `b\s` is misread as `b/s`, and `b` is
    a file.
- title: A section named `__proto__` is lost
  check: isolation/case/yield/section-named-proto
  text: omp accepts the section and reports the task as completed, with a result that lacks it.
- title: A schema that refers to itself twice hangs omp
  command: |
    omp-conformance replay '{"op":"isolation.yield","args":{"schema":{"if":{"$ref":"#"},"then":{"$ref":"#"},"else":{"$ref":"#"}},"mode":"strict","calls":[{"data":1}],"text":""}}'
  text: >
    omp follows references for a plain value to a depth of 64, so a circle that forks takes 2^64 steps. The command
    exits 2 after a minute without omp's answer. The reference answers at once, and the search leaves such schemas out.
- title: An output schema can change every object in omp
  command: |
    omp-conformance replay '{"op":"isolation.yield","args":{"schema":{"nullable":false,"__proto__":{"const":2}},"mode":"strict","calls":[{"data":1}],"text":""}}'
  text: >
    While it upgrades a schema's draft, omp copies the members of a keyword `__proto__` into `Object.prototype`. They
    stay until the process ends, so here every later schema has `const: 2` too. The oracle removes them after each
    request, and the search leaves such schemas out.
- title: A merge hides a clash over an empty file
  text: >
    If the sub-agent empties a file whose first line the parent has changed, its change is dropped and the outcome is
    `unchanged`. If both fill an empty file, the two texts are put one after the other. Neither is called a conflict.
  check: isolation/case/merge/emptying-a-file-whose-first-line-the-parent-changed
