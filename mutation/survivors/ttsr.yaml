# Edits of the reference that `check` does not catch. The verdicts are model-labelled; docs/mutants.md explains them.
- verdict: equivalent
  reason: >
    The names of codecs and of Unicode properties are read in any letter case.
  mutants: [
    ttsr/_regex/_pattern/_name/string-705d27, ttsr/_regex/_pattern/_name/string-78203b]
- verdict: equivalent
  reason: >
    A shortcut: the longer way gives the same text.
  mutants: [
    ttsr/_regex/_charsets/in_units/if_expression-a66cc3]
- verdict: equivalent
  reason: >
    The name is used only in annotations.
  mutants: [
    ttsr/_regex/_automaton/_Ways/assignment-afc0f4, ttsr/_regex/_backreferences/_Rounds/assignment-b5182d,
    ttsr/_regex/_instructions/Instruction/assignment-426eb1]
- verdict: equivalent
  reason: >
    A scope's words are put in lower case when they are read.
  mutants: [
    ttsr/_rule/parse_rule/string-53fdac, ttsr/_scope/read_scope/string-a7ffb4]
- verdict: equivalent
  reason: >
    The id of a call is read only for a tool's stream, which always gives one.
  mutants: [
    ttsr/_monitor/Monitor._search/string-507a59]
- verdict: out of scope
  reason: >
    Only the library's callers get this value, or leave out this argument.
  mutants: [
    ttsr/_monitor/ToolCall/argument-97d865, ttsr/_monitor/Monitor.end_reply/argument-4bee17,
    ttsr/_monitor/ToolCall/assignment-7c630b]
- verdict: out of reach
  reason: >
    It serves releases from 18.3.4 on. A default `check` follows the pin, so none of its requests can show the edit.
  mutants: [
    ttsr/_regex/_pattern/compile_pattern/argument-a0c522, ttsr/_regex/_pattern/only_looks_ahead/operator-c65824,
    ttsr/_regex/_pattern/only_looks_ahead/string-098f3c, ttsr/_regex/_pattern/only_looks_ahead/number-3f9681,
    ttsr/_regex/Condition.__init__/argument-d1ad66, ttsr/_regex/_pattern/only_looks_ahead/operator-d1495a,
    ttsr/_regex/_pattern/only_looks_ahead/string-2662b4, ttsr/_rule/parse_rule/argument-00aa7b,
    ttsr/_regex/_pattern/only_looks_ahead/string-8016b7, ttsr/_rule/parse_rule/string-e7f0e7]
- verdict: out of scope
  reason: >
    Only the words of a message or a log line change.
  mutants: [
    ttsr/_yaml_tokens/BunLoader.scan_flow_scalar_breaks/argument-21ee15,
    ttsr/_regex/GrowingText.has/number-07ac72, ttsr/_yaml_tokens/BunLoader.scan_tag/assignment-ae7e01,
    ttsr/_regex/_Progress.catch_up/argument-4f38ec, ttsr/_syntax/_shape/argument-9c98a0,
    ttsr/_syntax/_shape/argument-f87c49, ttsr/_syntax/_shape/string-db653a,
    ttsr/_regex/GrowingText.has/operator-7d4bd5, ttsr/_regex/GrowingText.has/string-7588ff]
- verdict: out of scope
  reason: >
    It moves a limit on the reference's own work, which omp does not have.
  mutants: [
    ttsr/_regex/_limits/STEPS_AT_ONE_PLACE/number-38dd84,
    ttsr/_regex/_automaton/_Passage.__init__/number-ae1b3c, ttsr/_regex/_automaton/_Passage._follow/number-5e1559,
    ttsr/_regex/_backreferences/CapturingSearch._first_match/operator-19d711,
    ttsr/_regex/_backreferences/CapturingSearch._first_match/operator-f9c357,
    ttsr/_regex/_pattern/_Compiler.__init__/number-9bfab5, ttsr/_regex/_pattern/_Compiler._begin/operator-5f6c6a]
- verdict: out of scope
  reason: >
    The search starts anew for each chunk, which is only slower.
  mutants: [
    ttsr/_regex/GrowingText.has/argument-de2000]
- verdict: equivalent
  reason: >
    The value is never read, or is set anew before it is.
  mutants: [
    ttsr/_regex/_automaton/_after/number-463f2a, ttsr/_yaml_tokens/BunLoader.scan_anchor/argument-0da72b,
    ttsr/_regex/_backreferences/CapturingSearch.__init__/assignment-661c05,
    ttsr/_regex/_instructions/Take/number-0c577c,
    ttsr/_yaml_tokens/BunLoader.scan_plain_spaces/argument-a8da0a]
- verdict: equivalent
  reason: >
    Only the type of a number is ever looked at.
  mutants: [
    ttsr/_yaml/_CORE_SCHEMA/number-28143f]
- verdict: equivalent
  reason: >
    The two constants have the same length.
  mutants: [
    ttsr/_regex/_charsets/_CONTROLS/name-fa1d7a,
    ttsr/_regex/_charsets/_CONTROLS/argument-3133e0]
- verdict: equivalent
  reason: >
    A unit before the first range gets the last entry, which is empty too.
  mutants: [
    ttsr/_regex/_charsets/Alphabet.__init__/number-31a789]
- verdict: equivalent
  reason: >
    Two ranges that touch hold the same numbers as one.
  mutants: [
    ttsr/_regex/_charsets/united/operator-f0b63c]
- verdict: out of scope
  reason: >
    A way is tried again that need not be, which is only slower.
  mutants: [
    ttsr/_regex/_backreferences/CapturingSearch._first_match/name-6bc65b,
    ttsr/_regex/_backreferences/CapturingSearch._first_match/argument-d16663]
- verdict: equivalent
  reason: >
    The regex matches every text, if only with nothing.
  mutants: [
    ttsr/_glob/_ends/if_expression-4a3984]
- verdict: equivalent
  reason: >
    The one reader takes an empty text and None alike.
  mutants: [
    ttsr/_regex/GrowingText.extend/assignment-1f3070]
- verdict: equivalent
  reason: >
    The set gains -1, which is no unit.
  mutants: [
    ttsr/_regex/_charsets/_gaps/number-86e235]
- verdict: equivalent
  reason: >
    Where no set ignores letter case, a partner's bits are all masked out.
  mutants: [
    ttsr/_regex/_charsets/Alphabet.kind/string-b88fdd]
- verdict: equivalent
  reason: >
    PyYAML tells the two stand-ins apart only in a directive. Front matter ends before the `---` that must follow
    one, so it is refused either way.
  mutants: [
    ttsr/_yaml_tokens/_PASSES_FOR/string-ad986b]
- verdict: out of scope
  reason: >
    It changes only what happens after the reference has given up a search at its own limit.
  mutants: [
    ttsr/_monitor/Monitor._search/operator-de0697]
- verdict: out of scope
  reason: >
    Code is parsed that cannot match, which is only slower and may log a warning.
  mutants: [
    ttsr/_syntax/has_structure/if_expression-846d23, ttsr/_syntax/_words/argument-dd4841]
