# Edits of the reference that `check` does not catch. The verdicts are model-labelled; docs/mutants.md explains them.
- verdict: equivalent
  reason: >
    Only whether the value is true is asked.
  mutants: [
    isolation/_patching/patch/argument-7a079d, isolation/_patching/patch/argument-904b9c,
    isolation/_patching/patch/argument-22c729]
- verdict: equivalent
  reason: >
    Any valid regex will do in place of a missing one.
  mutants: [
    isolation/_validation/is_well_formed/string-70792d]
- verdict: equivalent
  reason: >
    The two lists are equally long.
  mutants: [
    isolation/_snapshots/Snapshots._on_texts/argument-7aa117]
- verdict: equivalent
  reason: >
    Both slices end with the list.
  mutants: [
    isolation/_patching/_edited/argument-5f67eb]
- verdict: equivalent
  reason: >
    git reads the name of a setting, and a truth value, in any letter case.
  mutants: [
    isolation/_snapshots/_ANY_NAME/string-e69964, isolation/_snapshots/_ANY_NAME/string-68f71c]
- verdict: equivalent
  reason: >
    Without a format checker, jsonschema lets every `format` pass.
  mutants: [
    isolation/_validation/_IGNORED/string-cc493f]
- verdict: equivalent
  reason: >
    `git ls-files` lists the index unless it is told otherwise.
  mutants: [
    isolation/_workspace/Workspace._snapshot/argument-6302e6]
- verdict: out of reach
  reason: >
    No request names this file or folder. Only scenarios with real agents would show it.
  mutants: [
    isolation/_workspace/Workspace.__init__/string-216937]
- verdict: out of reach
  reason: >
    A request's files are always readable.
  mutants: [
    isolation/_reclaim/_in_use/name-6ebe7c]
- verdict: out of reach
  reason: >
    A request's project cannot hold another repository.
  mutants: [
    isolation/_workspace/Workspace._with_nested/argument-9e6088,
    isolation/_workspace/Workspace._with_nested/operator-7f080c,
    isolation/_workspace/Workspace._with_nested/string-50bfaf,
    isolation/_workspace/Workspace._with_nested/argument-49b895,
    isolation/_workspace/Workspace._with_nested/argument-4d033f,
    isolation/_workspace/Workspace._with_nested/operator-1ecbb1,
    isolation/_workspace/Workspace._with_nested/string-2b271c,
    isolation/_workspace/Workspace._with_nested/string-96e597,
    isolation/_workspace/Workspace._with_nested/argument-79a856,
    isolation/_workspace/Workspace._with_nested/argument-e1d683,
    isolation/_workspace/Workspace._with_nested/operator-690a1c]
- verdict: out of reach
  reason: >
    A request cannot write `.git/info/exclude`.
  mutants: [
    isolation/_workspace/Workspace.__init__/operator-241f57, isolation/_workspace/Workspace.__init__/string-15045d,
    isolation/_workspace/Workspace.__init__/operator-7ef1dc, isolation/_workspace/Workspace.__init__/string-960546,
    isolation/_workspace/Workspace.__init__/string-15bdb3]
- verdict: out of reach
  reason: >
    It shows only in a file whose whole text is the mutant's own.
  mutants: [
    isolation/_patching/_patched/string-dc6de5]
- verdict: out of reach
  reason: >
    The declared divergence `proto-field` excuses the mutant's answer. It would excuse no port.
  mutants: [
    isolation/_validation/_properties/string-6b4520]
- verdict: out of reach
  reason: >
    A request's sandbox always lies in a folder that exists.
  mutants: [
    isolation/_owner/claim/argument-fa07f4]
- verdict: out of scope
  reason: >
    Only the library's callers get this value, or leave out this argument.
  mutants: [
    isolation/_workspace/Workspace.merge/assignment-36350a, isolation/_workspace/Workspace.merge/assignment-9c35cd,
    isolation/_workspace/Workspace.__init__/assignment-138c42, isolation/_yields/Yields.verdict/string-9710b5,
    isolation/_json/_whole/if_expression-7eaeca, isolation/_workspace/Workspace.__init__/name-edb5ab,
    isolation/_workspace/Workspace.__init__/if_expression-fc27ff,
    isolation/_workspace/Workspace.__init__/assignment-85566a]
- verdict: out of scope
  reason: >
    Only the words of a message or a log line change.
  mutants: [
    isolation/_validation/_keyword.judge/string-afcc72, isolation/_validation/_keyword.judge/string-1c5b06]
- verdict: out of scope
  reason: >
    It is part of the library's safe merge.
  mutants: [
    isolation/_workspace/Workspace._plan/argument-089c17, isolation/_workspace/Workspace._plan/argument-da0f11,
    isolation/_workspace/Workspace._plan/assignment-163d27, isolation/_workspace/Workspace._plan/argument-e30f1f,
    isolation/_workspace/Workspace._plan/argument-7e1bba, isolation/_workspace/Workspace._plan/argument-bc003d,
    isolation/_workspace/Workspace._plan/argument-700595, isolation/_workspace/Workspace._plan/argument-2129c4]
- verdict: out of scope
  reason: >
    Only the reference's use on another platform changes, where git respells a name.
  mutants: [
    isolation/_snapshots/Snapshots.take/argument-e76d63]
- verdict: out of scope
  reason: >
    Only the library's error for a git that fails changes.
  mutants: [
    isolation/_snapshots/Snapshots._on_texts/number-416d2c]
