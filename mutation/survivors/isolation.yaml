# Edits of the reference that `check` does not catch. The verdicts are model-labelled; docs/mutants.md explains them.
- verdict: equivalent
  reason: >
    Only whether the value is true is asked.
  mutants: [
    isolation/_patching/patch/argument-7a079d, isolation/_patching/patch/argument-904b9c]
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
    isolation/_workspace/Workspace._with_nested/operator-1ecbb1]
- verdict: out of reach
  reason: >
    A request cannot write `.git/info/exclude`.
  mutants: [
    isolation/_workspace/Workspace.__init__/operator-241f57]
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
- verdict: out of scope
  reason: >
    Only the library's callers get this value, or leave out this argument.
  mutants: [
    isolation/_workspace/Workspace.merge/assignment-36350a, isolation/_workspace/Workspace.merge/assignment-9c35cd,
    isolation/_workspace/Workspace.__init__/assignment-138c42, isolation/_yields/Yields.verdict/string-9710b5]
- verdict: out of scope
  reason: >
    Only the words of a message or a log line change.
  mutants: [
    isolation/_validation/_keyword.judge/string-afcc72]
- verdict: out of scope
  reason: >
    It is part of the library's safe merge.
  mutants: [
    isolation/_workspace/Workspace._plan/argument-089c17, isolation/_workspace/Workspace._plan/argument-da0f11,
    isolation/_workspace/Workspace._plan/assignment-163d27, isolation/_workspace/Workspace._plan/argument-e30f1f]
