# Edits of the reference that `check` does not catch. The verdicts are model-labelled; docs/mutants.md explains them.
- verdict: equivalent
  reason: >
    Only whether the value is true is asked.
  mutants: [
    hashline/_editing/edited/assignment-d32d94, hashline/_edges/_only_cheapest/assignment-286c12]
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
- verdict: equivalent
  reason: >
    Nothing asks for the flag once the block is found.
  mutants: [
    hashline/_blocks/resolve/name-1c23c5]
- verdict: equivalent
  reason: >
    Mixes that change as many edits leave as many as written, so their order stays.
  mutants: [
    hashline/_edges/_AS_WRITTEN/number-5f444e]
- verdict: equivalent
  reason: >
    The two formats differ only for NaN and infinity, which are refused before.
  mutants: [
    hashline/_notebooks/_fraction/string-4b6a29]
- verdict: out of scope
  reason: >
    Only the library's callers get this value.
  mutants: [
    hashline/_session/Session.edit/argument-f4b279]
- verdict: out of scope
  reason: >
    Only the words of a message or a log line change.
  mutants: [
    _languages/LANGUAGES/argument-4b9bd9, _languages/LANGUAGES/string-5a81de, _languages/LANGUAGES/string-6e64cc,
    _languages/LANGUAGES/string-f4f8ce, hashline/_recovery/rebase.require/keyword-1cce4f,
    hashline/_source/Source.filled/string-e51cd5, hashline/_splice/splice/argument-694dcb]
- verdict: out of scope
  reason: >
    It moves a limit on the reference's own work, which omp does not have.
  mutants: [
    _scanners/_MAX_COLUMNS/number-7c2598, hashline/_edges/mended/operator-e5b3bc,
    hashline/_source/Source._descent/number-04e7ee, hashline/_registers/Registers.run/operator-2a4787]
