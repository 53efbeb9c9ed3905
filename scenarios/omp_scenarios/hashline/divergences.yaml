- name: missing-grammar
  reason: >
    No Python package has omp's grammars for diffs, Emacs Lisp and Protocol Buffers. In such a file the reference
    refuses, as `no_grammar`, a patch whose result depends on a syntax tree: one with `N*`, or one that omp may repair.
    It also refuses a conversation in which part of such a file is shown.
- name: unseen-error
  reason: >
    ast-grep-py, the one source of omp's Kotlin grammar, does not show that the end of the imports is missing, as it is
    when the next declaration follows two comments on one line. Where that is the only error, the reference applies the
    patch as written, while omp may repair or refuse it.
- name: notebook-numbers
  reason: >
    omp does not always read a notebook's number as the nearest float, so an edit of any cell can change the last digit
    of a number in the outputs or the metadata. The reference keeps the number.
- name: limits
  reason: >
    The reference refuses, as `too_large`, input that would take it too long or break a grammar: millions of
    characters, a stale file with over a thousand lines from its first change to its last, pastes or trial repairs
    that come to millions of characters, very deep nesting, or an edit of thousands of lines in a conversation.
    omp has no such limits.
