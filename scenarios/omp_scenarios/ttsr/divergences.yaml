- name: missing-grammar
  reason: >
    ast-grep-py lacks about thirty grammars that omp has, among them TOML, SQL, Vue, Svelte and Make.
    In such a file the reference's `astCondition` never fires.
- name: comment-inside-match
  reason: >
    ast-grep-py passes over a comment inside the code that a pattern spans, so `f($A)` finds `f(/* c */ 1)`.
    The ast-grep in omp counts the comment as a node like any other.
