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
    hashline/_blocks/resolve/name-1c23c5, hashline/_blocks/resolve/argument-199430,
    hashline/_blocks/resolve/argument-614a9d]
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
- verdict: equivalent
  reason: >
    Only lines that stay are looked up there, and a changed line is none.
  mutants: [
    hashline/_excerpts/_NEAR/number-e3fed0]
- verdict: equivalent
  reason: >
    The regex ignores letter case.
  mutants: [
    hashline/_generated/_TOOLS/string-b9552f]
- verdict: equivalent
  reason: >
    The parser gives every edit its rows.
  mutants: [
    hashline/_hunks/Edit/assignment-1b38e2]
- verdict: equivalent
  reason: >
    Only a file that exists can be removed or moved away.
  mutants: [
    hashline/_session/Session.edit/argument-304760]
- verdict: equivalent
  reason: >
    Only a text that parses is asked for its endings.
  mutants: [
    hashline/_source/Source.endings/if_expression-f939c2]
- verdict: out of reach
  reason: >
    It shows only in a file whose extension is the mutant's own, `None`.
  mutants: [
    _languages/LANGUAGES/argument-8aab7f]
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
    hashline/_source/Source.filled/string-e51cd5, hashline/_splice/splice/argument-694dcb,
    _languages/LANGUAGES/string-4c02a5, _languages/LANGUAGES/argument-a51071, _languages/LANGUAGES/argument-d6d787,
    _languages/LANGUAGES/argument-6fcabe, _languages/LANGUAGES/string-7c7c5a, _languages/LANGUAGES/argument-772c46,
    hashline/_blocks/resolve/assignment-652f13, hashline/_blocks/resolve/string-55ece8,
    hashline/_engine/Project.plan/argument-43fe3f, hashline/_parser/_Reader._unmarked/argument-a43fbb,
    hashline/_parser/_line_hunk/argument-4a15fc, hashline/_splice/splice/string-f6bc2d]
- verdict: out of scope
  reason: >
    It moves a limit on the reference's own work, which omp does not have.
  mutants: [
    _scanners/_MAX_COLUMNS/number-7c2598, hashline/_edges/mended/operator-e5b3bc,
    hashline/_source/Source._descent/number-04e7ee, hashline/_registers/Registers.run/operator-2a4787,
    _scanners/overflow/string-2e28d5, _scanners/overflow/operator-c38520, _scanners/overflow/operator-f391cf,
    _scanners/_open_templates/number-736257, _scanners/overflow/string-8decbc,
    hashline/_echoes/reindented/operator-3c412a, hashline/_refusal/_FREE_STEPS/number-3cfaec,
    hashline/_source/Source._root/number-6d4907]
- verdict: out of scope
  reason: >
    Only the reference's use on another platform changes.
  mutants: [
    _c_locale/c_locale/string-28d026]
- verdict: out of scope
  reason: >
    The reference has no grammar for this language, and gives up either way.
  mutants: [
    _languages/LANGUAGES/argument-b03d60]
- verdict: out of scope
  reason: >
    Only the library's callers get this value, or leave out this argument.
  mutants: [
    hashline/_session/Session.__init__/name-0d01fa, hashline/_session/Session.read/number-9480c4]
- verdict: out of scope
  reason: >
    Only the suite's survey of a patch leaves out this argument.
  mutants: [
    hashline/_registers/Registers.__init__/if_expression-8655cc]
