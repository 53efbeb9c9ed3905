- name: file-and-folder
  reason: >
    Where a file takes the place of a folder, even an empty one, or a folder a file's, omp may
    refuse the task or report a conflict. Where a symlink does, omp writes through it. The reference merges the
    files, and follows no link.
- name: quote-in-name
  reason: >
    omp's native patch reader drops a double quote at either end of a file's name, and misreads a backslash, a tab or
    a newline in it. The reference keeps the name.
- name: space-in-name
  reason: >
    omp's native patch reader misreads a name with a space when only the patch's header gives it, as for a change
    of mode or of a binary file. The reference keeps the name.
- name: named-nul
  reason: >
    omp leaves an untracked file named `nul`, in any letter case, out of its patch, so the sub-agent's change to it is
    lost. If the sub-agent commits the parent's untracked `nul`, omp reports a conflict. The reference merges the file.
- name: text-not-utf-8
  reason: >
    omp carries its patch as UTF-8, so a text file in another encoding is damaged, or its change is refused.
    The reference keeps the bytes.
- name: replaced-link
  reason: >
    Where a file has replaced a symlink, or the reverse, omp writes through the link or gives up. The reference
    replaces the one by the other.
- name: attributes
  reason: >
    omp follows `.gitattributes` in some of its steps, so its copy may have other line ends than the original, and a
    file marked binary merges otherwise. The reference carries every file as the bytes that it has.
- name: shared-section
  reason: >
    omp keeps a list that is yielded under several labels as one object, so a later section under one label lengthens
    them all, and the list can come to hold itself. The reference keeps the labels apart.
- name: proto-field
  reason: >
    Where omp copies a schema's field or gathers a section that is named `__proto__`, it sets the object's prototype, so
    the field is lost or the schema refused. A `$ref` to that name finds the prototype. The reference treats it as any
    other name.
- name: dropped-reference
  reason: >
    A `$ref` that cannot be inlined ends the judging of yields as they arrive. omp looks for one only after reducing
    the schema for the model, which can drop it (under `not` or `if`, say) or merge it with its siblings; a bad yield
    is then sent back. The reference looks at the whole schema, and judges only the final result.
- name: kept-reference
  reason: >
    If the root of a schema is a `$ref`, omp may leave the definitions beside it as they are, and take a reference in
    them for one that cannot be inlined. It then accepts a bad yield and fails the task. The reference sends it back.
- name: const-outside-enum
  reason: >
    While it reduces a schema for the model, omp may add a `const` to the `enum` beside it, and so accept a value
    that the `enum` excluded. For the reference nothing fits such a schema.
