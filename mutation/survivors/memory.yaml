# Edits of the reference that `check` does not catch. The verdicts are model-labelled; docs/mutants.md explains them.
- verdict: equivalent
  reason: >
    The names of codecs and of Unicode properties are read in any letter case.
  mutants: [
    _js/lower/string-9871d5, _js/read_text/string-e799c1, _js/cut/string-43e04c, _js/lower/string-174a49,
    _js/read_text/string-f2f5af, _js/_units/string-d4bb69]
- verdict: equivalent
  reason: >
    The test only chooses a quicker way to the same result.
  mutants: [
    _js/length/if_expression-22156a, _js/joined/if_expression-f8f78a]
- verdict: equivalent
  reason: >
    The alphabet has an X already.
  mutants: [
    memory/_redaction/_PROVIDERS/string-468ba9, memory/_redaction/_PROVIDERS/string-98bb88,
    memory/_redaction/_PROVIDERS/string-82c709, memory/_redaction/_PROVIDERS/string-706cd5,
    memory/_redaction/_PROVIDERS/string-1c1425]
- verdict: equivalent
  reason: >
    A profile has two folders, and a name in capitals is as invalid as none.
  mutants: [
    memory/_locations/folders/operator-195bc2, memory/_locations/_profile_folders/string-efa466]
- verdict: equivalent
  reason: >
    The value is only tested and negated.
  mutants: [
    memory/_markdown/Tidier.__init__/assignment-5e12bc]
- verdict: equivalent
  reason: >
    The count of bytes is even, and a whole float serves as well as an integer.
  mutants: [
    _js/length/operator-48dba1]
- verdict: equivalent
  reason: >
    Every other blank has become a space by then.
  mutants: [
    memory/_cleaning/neutralise/argument-533212]
- verdict: equivalent
  reason: >
    The units are only counted and copied, so their sign plays no part.
  mutants: [
    _js/cut/string-ed2b13]
- verdict: out of reach
  reason: >
    No request names this file or folder. Only scenarios with real agents would show it.
  mutants: [
    memory/_locations/LESSONS_FILE/assignment-725d65, memory/_locations/LESSONS_FILE/string-6f1fd8,
    memory/_locations/LESSONS_FILE/string-b3017b, memory/_locations/SUMMARY_FILE/assignment-54ba1e,
    memory/_locations/SUMMARY_FILE/string-ba685a, memory/_locations/SUMMARY_FILE/string-a4f1d7]
- verdict: out of scope
  reason: >
    Only the library's callers get this value, or leave out this argument.
  mutants: [
    memory/_lessons/learn/argument-65dcbe, memory/_lessons/learn/argument-8f9704, memory/_lessons/learn/number-168b78,
    memory/_lessons/learn/operator-bc2f5b, memory/_lessons/learn/operator-dadb66,
    memory/_locations/folders/argument-4d1547, memory/_locations/folders/argument-d5e200,
    memory/_locations/folders/if_expression-e3f848, memory/_locations/folders/string-7e4d86,
    memory/_locations/folders/number-83f19c, memory/_locations/folders/argument-db05f5,
    memory/_lessons/learn/argument-440f8e, memory/_lessons/learn/number-2f353c, memory/_lessons/learn/argument-bbc506]
- verdict: out of reach
  reason: >
    It serves releases after the pin, which a default `check` does not follow.
  mutants: [
    memory/_locations/project_key/operator-11f0cf, memory/_locations/project_key/string-4345b1,
    memory/_locations/project_key/string-5af89c, memory/_locations/project_key/assignment-5df67a,
    memory/_locations/project_key/argument-8d2de9, memory/_locations/project_key/string-cad26a]
