<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="3" failures="3" errors="0" skipped="0" time="1.200" name="omp-conformance check">
  <testsuite tests="3" failures="3" errors="0" skipped="0" time="1.200" name="memory">
    <testcase classname="memory" name="memory/case/learn/crlf-duplicate-is-moved" time="0.043">
      <failure type="failed" message="Only LF ends a line; a CR stays where it is in the file, and is trimmed when comparing">memory.learn, learn: crlf duplicate is moved
Only LF ends a line; a CR stays where it is in the file, and is trimmed when comparing
input    memory.learn
           file = "- \r\n"
           content = "a"
           context = null
omp      file = "- a\n- \r\n"
subject  file = "- a\n- \n"
$ omp-conformance replay --subject 'python faulty_port.py crlf_rewritten folded_names' '{"op":"memory.learn","args":{"file":"LSANCg==","content":"a","context":null}}'</failure>
    </testcase>
    <testcase classname="memory" name="memory/case/learn/crlf-lines-stay" time="0.040">
      <failure type="failed" message="Only LF ends a line; a CR stays where it is in the file, and is trimmed when comparing">memory.learn, learn: crlf lines stay
Only LF ends a line; a CR stays where it is in the file, and is trimmed when comparing
input    memory.learn
           file = "\r\n"
           content = "a"
           context = null
omp      file = "\r\n- a\n"
subject  file = "\n- a\n"
$ omp-conformance replay --subject 'python faulty_port.py crlf_rewritten folded_names' '{"op":"memory.learn","args":{"file":"DQo=","content":"a","context":null}}'</failure>
    </testcase>
    <testcase classname="memory" name="memory/search/keys" time="1.117">
      <failure type="failed" message="A project key keeps every character but / \ and :">A project key keeps every character but / \ and :
input    memory.project_key
           cwd = "é"
           platform = "linux"
omp      key = "--é--"
subject  key = "-----"
$ omp-conformance replay --subject 'python faulty_port.py crlf_rewritten folded_names' '{"op":"memory.project_key","args":{"cwd":"\u00e9","platform":"linux"}}'</failure>
    </testcase>
  </testsuite>
</testsuites>
