- title: MV overwrites its target
  text: A move onto an existing file succeeds, and that file's text is gone.
  check: hashline/case/fileops/mv_overwrites
- title: Swapping two files loses one
  text: >
    Both moves are planned from the old files and then run in order, so the second removes what the first
    wrote.
  check: hashline/case/fileops/mv_swap
- title: A refused patch can be half applied
  text: >
    Files are written one after another, and those before a write that fails stay changed. Here the second section
    moves its file to a path below the first.
  check: hashline/case/fileops/refused_after_a_write
- title: A paste above its CUT loses the lines
  text: >
    Registers fill in patch order, and pasting an empty one at a gap is no error. The CUT goes through, so
    the lines are in no file.
  check: hashline/case/register/named_paste_before_cut
- title: "`N*` on a first statement takes its later siblings"
  text: >
    The block is the outermost node that starts on the line. For the first statement of a Python or Go body,
    or the first key of a YAML mapping, that is the whole body. Here a CUT of one method removes both.
  check: hashline/case/block/py_first_method
- title: A block may overlap another hunk
  text: >
    Overlapping ranges are refused, but blocks are not checked. Here a class is cut, and a new line for one of
    its methods stays behind.
  check: hashline/case/block/py_overlaps_range
- title: REM ignores the tag
  text: Any four hex digits remove a file, so changes that were never read are lost with it.
  check: hashline/case/stale/unknown_tag_rem
- title: A changed file with the same tag is edited unchecked
  text: >
    A tag has 16 bits, so one change in 65,536 keeps it. The patch then replaces lines that were never read,
    although omp holds the text that was.
  check: hashline/case/stale/tag_collision
- title: A mistyped hunk header is written into the file
  text: >
    After a body, any row that is no valid header is content. So are a `#` comment and a closing code fence.
  check: hashline/case/lenient/mistyped_header_is_text
- title: A repair can break a correct patch
  text: >
    An insert that is indented less than its line slides below the closing brackets that follow. A new `case`
    lands outside its `switch`.
  check: hashline/case/repair/slide_breaks_switch
- title: "`read` and the editor count lines differently after a lone CR"
  text: >
    `read` shows `a\rb\rc\r` as the one line `1:abc`. The editor sees three, so replacing line 1 replaces only
    the `a`.
  check: hashline/live/fresh/lone-cr
- title: The tag shown for a file with two BOMs is refused
  text: "`read` leaves both BOMs out of the tag and the editor only one, so the file seems to have changed."
  check: hashline/live/refused/two-boms
- title: A file with `#` in its name cannot be edited
  text: "`read` shows a header for it that the editor cannot parse."
  check: hashline/live/refused/hash-in-name
- title: The end of a long line is lost when the model rewrites it
  text: >
    `read` shows only the first 768 characters of a line, and the line then counts as seen. A patch that writes back
    what was shown, with a change, is applied, and the rest of the line is gone.
  check: hashline/live/session/long-line
- title: A slash after its name gets a generated file past the guard
  text: The guard goes by the path as the header spells it, so `[a.pb.go/#TAG]` edits `a.pb.go`.
  check: hashline/case/guard/name-with-a-final-slash
