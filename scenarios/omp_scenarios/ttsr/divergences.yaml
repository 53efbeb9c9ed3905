- name: missing-grammar
  reason: >
    No Python package has omp's grammars for diffs, Emacs Lisp and Protocol Buffers. Where an `astCondition` would be
    tried on such a file, the reference refuses as `no_grammar`.
- name: error-recovery
  reason: >
    The reference has omp's Kotlin and Dart grammars only with a later tree-sitter, which now and then makes another
    tree of code with a syntax error. In such code an `astCondition` may miss what omp finds. A pattern that lacks a
    name, such as `$$$;` in Dart, may match what omp's does not.
