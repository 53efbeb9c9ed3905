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
