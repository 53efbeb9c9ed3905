# Edits of omp that `check` does not catch. The verdicts are model-labelled; docs/mutants.md explains them.
- verdict: equivalent
  reason: >
    An empty token is already false.
  mutants: [
    processStartToken/comparison-eac361, processStartToken/number-46f1ee]
- verdict: equivalent
  reason: >
    The two steps are independent, so their order does not matter.
  mutants: [
    processStartToken/order-eda1fa, scanWorktrees/order-2c7932]
- verdict: equivalent
  reason: >
    A file that is taken for a folder can be neither listed nor classified, and is passed over at the next step.
  mutants: [
    scanWorktrees/condition-25d3df, scanWorktrees/condition-0bdc1c]
- verdict: equivalent
  reason: >
    Only whether the count is above zero matters.
  mutants: [
    scanWorktrees/number-c5acda]
- verdict: out of reach
  reason: >
    A request's folder is readable or missing, so no other error occurs.
  mutants: [
    scanWorktrees/call-9645fb]
- verdict: out of scope
  reason: >
    Only the words change with which `clear` explains a removal.
  mutants: [
    scanWorktrees/condition-142d2a, scanWorktrees/comparison-5a84e2, scanWorktrees/number-a104f9,
    scanWorktrees/number-f9484c, scanWorktrees/string-d6ef1b, scanWorktrees/string-53f259,
    scanWorktrees/condition-3ccfb2, scanWorktrees/comparison-58db2a, scanWorktrees/number-c256e2,
    scanWorktrees/number-e3ea1b, scanWorktrees/string-68cf1f, scanWorktrees/string-5bf93b, classifyDir/string-2e2714,
    classifyDir/string-cb3ff5]
