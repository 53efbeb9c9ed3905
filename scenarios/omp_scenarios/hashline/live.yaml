# Edits that the real omp makes, in one launch for each setting. docs/black-box.md describes the format.
format: 2
scenarios:
  - launches:
      - steps:
          - check: hashline/live/fresh/replace
            about: A patch with the tag that `read` showed is applied.
            edit:
              folder: fresh/replace
              files: {a.txt: &trees "ash\nbirch\ncedar\nelm\n"}
              hunks: {a.txt: "PUT 2.=3:\n+oak\nPUT >$:\n+yew"}

          - check: hashline/live/fresh/bom-and-crlf
            about: The BOM, CRLF and trailing blanks stay out of the tag and in the file.
            edit:
              folder: fresh/bom-and-crlf
              files: {a.txt: "\uFEFFash\r\nbirch \r\ncedar\n"}
              shows: "[fresh/bom-and-crlf/a.txt#9B53]\n1:\uFEFFash\n2:birch \n3:cedar"
              hunks: {a.txt: "PUT 1.=1:\n+oak\n+yew"}

          - check: hashline/live/fresh/unicode
            about: Text outside ASCII is hashed and written as it is, and a missing final newline stays missing.
            edit:
              folder: fresh/unicode
              files: {é 字.txt: "e\u0301\n字\u2028😀\u00A0\nash"}
              hunks: {é 字.txt: "PUT >3:\n+[tool] 😀"}

          - check: hashline/live/fresh/empty
            about: An empty file is filled without a final newline.
            edit:
              folder: fresh/empty
              files: {a.txt: ""}
              hunks: {a.txt: "PUT <1:\n+oak"}

          - check: hashline/live/fresh/sloppy
            about: A loosely spelt patch is read as the reference reads it.
            edit:
              folder: fresh/sloppy
              files: {a.txt: *trees}
              hunks: {a.txt: "2-3:\n-birch\n+oak\n*** End Patch\nCUT 1"}

          - check: hashline/live/fresh/repair
            about: A closer that the range swallowed is kept.
            edit:
              folder: fresh/repair
              files: {a.js: "function f() {\n  a();\n}\nb();\n"}
              hunks: {a.js: "PUT 2.=3:\n+  c();"}

          - check: hashline/live/fresh/first-method
            about: "`N*` on the first method of a class takes the later methods too."
            edit:
              folder: fresh/first-method
              files: {a.py: "class A:\n    def a(self):\n        pass\n\n    def b(self):\n        pass\n"}
              hunks: {a.py: "PUT 2*:\n+    def c(self):\n+        pass"}

          - check: hashline/live/fresh/unread-lines
            about: A line that `read` did not show can be edited.
            edit:
              folder: fresh/unread-lines
              files: {a.txt: "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n"}
              lines: 1-2
              hunks: {a.txt: "CUT 11.=11"}

          - check: hashline/live/fresh/lone-cr
            about: "`read` shows one line where the editor counts three."
            edit:
              folder: fresh/lone-cr
              files: {a.txt: "a\rb\rc\r"}
              shows: "[fresh/lone-cr/a.txt#D988]\n1:abc"
              hunks: {a.txt: "PUT 1.=1:\n+ABC"}

          - check: hashline/live/files/register
            about: Lines move from one file to another.
            edit:
              folder: files/register
              files: {a.txt: *trees, b.txt: "fir\r\n"}
              hunks: {a.txt: "CUT 2.=3 @moved", b.txt: "PUT >1 @moved"}

          - check: hashline/live/files/paste-before-cut
            about: A paste above its CUT adds nothing, and the CUT goes through.
            edit:
              folder: files/paste-before-cut
              files: {a.txt: *trees}
              hunks: {a.txt: "PUT <1 @late\nCUT 3.=3 @late"}

          - check: hashline/live/files/move-and-remove
            about: MV edits on the way and makes folders, and REM removes.
            edit:
              folder: files/move-and-remove
              files: {a.txt: *trees, b.txt: "fir\n"}
              hunks: {a.txt: "CUT 1.=1\nMV files/move-and-remove/new/c.txt", b.txt: REM}

          - check: hashline/live/files/move-over
            about: MV overwrites its target.
            edit:
              folder: files/move-over
              files: {a.txt: *trees, b.txt: "fir\n"}
              hunks: {a.txt: "MV files/move-over/b.txt"}

          - check: hashline/live/files/swap
            about: Swapping two files loses one.
            edit:
              folder: files/swap
              files: {a.txt: *trees, b.txt: "fir\n"}
              hunks: {a.txt: "MV files/swap/b.txt", b.txt: "MV files/swap/a.txt"}

          - check: hashline/live/stale/shifted
            about: A patch follows its lines when others were added above them.
            edit:
              folder: stale/shifted
              files: {a.txt: *trees}
              meanwhile: {a.txt: "fir\ngum\nash\nbirch\ncedar\nelm\n"}
              hunks: {a.txt: "PUT 2.=2:\n+oak"}

          - check: hashline/live/stale/tail
            about: An insert at the end goes into a file that was rewritten.
            edit:
              folder: stale/tail
              files: {a.txt: *trees}
              meanwhile: {a.txt: "fir\n"}
              hunks: {a.txt: "PUT >$:\n+oak"}

          - check: hashline/live/stale/collision
            about: Another text with the same tag is edited as if it had been read.
            edit:
              folder: stale/collision
              files: {a.txt: "item 4\n"}
              meanwhile: {a.txt: "item 330\n"}
              hunks: {a.txt: "PUT 1.=1:\n+oak"}

          - check: hashline/live/refused/changed-inside
            about: A CUT is refused when a line inside its range has changed.
            edit:
              folder: refused/changed-inside
              files: {a.txt: *trees}
              meanwhile: {a.txt: "ash\nfir\ncedar\nelm\n"}
              hunks: {a.txt: "CUT 1.=3"}
              refused: stale

          - check: hashline/live/refused/second-file
            about: A bad hunk for the second file leaves the first as it was.
            edit:
              folder: refused/second-file
              files: {a.txt: *trees, b.txt: "fir\n"}
              hunks: {a.txt: "CUT 1.=1", b.txt: "CUT 4000000000.=4000000000"}
              refused: out_of_range

          - check: hashline/live/refused/overlap
            about: Overlapping ranges are refused.
            edit:
              folder: refused/overlap
              files: {a.txt: *trees}
              hunks: {a.txt: "CUT 1.=2\nCUT 2.=3"}
              refused: conflict

          - check: hashline/live/refused/generated
            about: A file that looks generated is refused.
            edit:
              folder: refused/generated
              files: {a.go: "// Code generated by x. DO NOT EDIT.\npackage p\n"}
              hunks: {a.go: "CUT 2.=2"}
              refused: protected_file

          - check: hashline/live/refused/two-boms
            about: With two BOMs, the editor refuses the tag that `read` showed.
            edit:
              folder: refused/two-boms
              files: {a.txt: "\uFEFF\uFEFFa\nb\n"}
              shows: "[refused/two-boms/a.txt#9A46]\n1:\uFEFF\uFEFFa\n2:b"
              hunks: {a.txt: "CUT 2.=2"}
              refused: stale

          - check: hashline/live/refused/hash-in-name
            about: With a `#` in the file's name, the editor refuses the header that `read` showed.
            edit:
              folder: refused/hash-in-name
              files: {"n#1.txt": *trees}
              hunks: {"n#1.txt": "CUT 2.=2"}
              refused: syntax

          - check: hashline/live/session/register
            about: A line that one edit cuts is pasted by the next, under the tag that the first one's reply showed.
            converse:
              files: {register.txt: *trees}
              turns:
                - read: register.txt
                - edit: "[register.txt#${1}]\nCUT 1.=1 @kept"
                - edit: "[register.txt#${2}]\nPUT >2 @kept"

          - check: hashline/live/session/earlier-version
            about: A patch for the version that was read is moved past an edit and a change from outside.
            converse:
              files: {earlier.txt: &twenty {times: 20, text: "line ${n}\n"}}
              turns:
                - read: earlier.txt
                - edit: ["[earlier.txt#${1}]\nPUT >1:\n", {times: 7, text: "+new ${n}\n"}]
                - {change: earlier.txt, text: ["top\n", *twenty]}
                - edit: "[earlier.txt#${1}]\nPUT 15.=15:\n+oak"

          - check: hashline/live/session/no-ops
            about: A patch that changes nothing shows no tag, however often it is sent.
            converse:
              files: {idle.txt: *trees}
              turns:
                - read: idle.txt
                - edit: &idle "[idle.txt#${1}]\nPUT 1.=1:\n+ash"
                - edit: *idle
                - {edit: *idle, refused: no_change}

          - check: hashline/live/session/blocks
            about: A read by range, and an edit's reply, show the other end of a block too.
            converse:
              files: {blocks.js: ["function f() {\n", {times: 12, text: "  g(${n});\n"}, "}\nh();\n"]}
              turns:
                - {read: blocks.js, from: 12, count: 1}
                - edit: "[blocks.js#${1}]\nPUT 12.=12:\n+  k();"

          - check: hashline/live/session/long-line
            about: "`read` shows 768 characters of a line, and a patch that copies them loses the rest."
            converse:
              files: {long.txt: [{times: 768, text: x}, "rest\nash\n"]}
              turns:
                - read: long.txt
                - edit: ["[long.txt#${1}]\nPUT 1.=1:\n+y", {times: 767, text: x}, "…"]

  - settings: {edit.enforceSeenLines: true}
    launches:
      - steps:
          - check: hashline/live/session/unseen-line
            about: With `edit.enforceSeenLines`, a line that was never shown is refused once, and then edited.
            converse:
              files: {unseen.txt: *twenty}
              turns:
                - {read: unseen.txt, count: 2}
                - {edit: &unseen "[unseen.txt#${1}]\nCUT 10.=10", refused: unseen}
                - edit: *unseen
                - edit: "[unseen.txt#${3}]\nCUT 18.=18"
