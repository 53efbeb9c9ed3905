# `check` holds the bridge to the relation in `reason`. Any other difference from omp fails.
- name: refusals
  check: bridge/search/writes
  reason: >
    The bridge refuses hostile text, and a write that omp would skip, or with which omp would drop a lesson or
    change other bytes. Every write that it accepts gives omp's bytes.
- name: kept-bom
  check: bridge/case/stores/keeping-the-bom
  reason: A file that began with a UTF-8 BOM is that BOM and then omp's bytes. omp drops it.
- name: line-window
  check: bridge/read/line-window
  reason: >
    Over budget, each side of the gap has omp's lines less the one that omp cuts through, so every lesson is a whole
    line of omp's cleaned file. A long paragraph is cut where omp cuts it. The gap's marker points to memory_read.
- name: masking
  check: bridge/read/line-window
  reason: >
    A line differs from omp's only by [MASKED], and only if omp would redact something in it or it names a credential
    and gives a value. The masks are counted. With `window: omp-parity` nothing is masked.
- name: read-filter
  check: bridge/read/read-filter
  reason: The model gets what omp would inject if the passages that try to instruct it were not there, and their count.
- name: wrapper
  check: bridge/read/wrapper
  reason: >
    The texts stand inside <omp-memory-data>, under the bridge's own headings. A bracket that would open or close
    that tag is escaped.
