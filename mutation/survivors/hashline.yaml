# Edits of the reference that `check` does not catch. The verdicts are model-labelled; docs/mutants.md explains them.
- verdict: equivalent
  reason: >
    Only whether the value is true is asked.
  mutants: [
    hashline/_editing/edited/assignment-d32d94]
- verdict: equivalent
  reason: >
    There are two lines or more here, so both slices are empty and start at the last.
  mutants: [
    hashline/_splice/splice/operator-5aeb2d]
- verdict: equivalent
  reason: >
    It adds the extension `None`, but extensions are looked up in lower case.
  mutants: [
    _languages/LANGUAGES/argument-d5223e]
- verdict: out of scope
  reason: >
    Only the words of a message or a log line change.
  mutants: [
    _languages/LANGUAGES/argument-4b9bd9, _languages/LANGUAGES/string-5a81de, _languages/LANGUAGES/string-6e64cc,
    _languages/LANGUAGES/string-f4f8ce, hashline/_recovery/rebase.require/keyword-1cce4f,
    hashline/_source/Source.filled/string-e51cd5]
- verdict: out of scope
  reason: >
    It moves a limit on the reference's own work, which omp does not have.
  mutants: [
    _scanners/_MAX_COLUMNS/number-7c2598, _scanners/overflow/string-29b047, hashline/_edges/mended/operator-e5b3bc,
    hashline/_source/Source._descent/number-04e7ee]
