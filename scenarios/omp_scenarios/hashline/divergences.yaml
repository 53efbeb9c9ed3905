- name: missing-grammar
  reason: >
    omp has about forty grammars that the reference lacks, among them C++, C#, Kotlin, PHP, Swift and XML.
    The reference edits such a file as plain text: it refuses `N*`, reads `>N*` as `>N`, and makes no
    repair that needs a grammar.
- name: notebook
  reason: >
    omp edits an `.ipynb` file through a text view of its cells. The reference can remove one, and refuses
    every other patch for it.
- name: limits
  reason: >
    The reference refuses, as `too_large`, input that would take it too long or crash a grammar: a huge file
    or patch, very deep indentation, a stale file in which thousands of lines differ, or hundreds of possible
    repairs of a large file. omp has no such limits.
