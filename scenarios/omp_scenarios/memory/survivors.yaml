# Edits of omp that `check` does not catch. The verdicts are model-labelled; docs/mutants.md explains them.
- verdict: equivalent
  reason: >
    A text that is empty, or has no budget, comes to nothing at the next step too.
  mutants: [
    renderMemoryToolDeveloperInstructionsSnapshot/condition-2e4d38,
    renderMemoryToolDeveloperInstructionsSnapshot/number-a83c56,
    renderMemoryToolDeveloperInstructionsSnapshot/logic-2322a8,
    renderMemoryToolDeveloperInstructionsSnapshot/comparison-de3cb8,
    renderMemoryToolDeveloperInstructionsSnapshot/number-345384, readLearnedLessons/condition-848d70]
- verdict: equivalent
  reason: >
    The text is already trimmed at this point.
  mutants: [
    normalizeLearnedText/call-637847, normalizeLearnedText/order-bc9a31]
- verdict: equivalent
  reason: >
    The two steps are independent, so their order does not matter.
  mutants: [
    neutralizeInjection/order-a7870b, neutralizeInjection/order-f1b345, appendLearnedLine/order-0e5a8b,
    redactKeywordSecrets/order-59dec8, redactKeywordSecrets/order-ff97ca, redactKeywordSecrets/order-6805fa,
    redactKeywordSecrets/order-98a775, redactJwts/order-3e0727, getProfileAgentDir/order-2e1ad4,
    DirResolver.constructor/order-1096c5, DirResolver.constructor/order-2edcc2, DirResolver.constructor/order-ffb50e]
- verdict: equivalent
  reason: >
    One tilde is replaced by one tilde.
  mutants: [
    neutralizeInjection/regex-d887fd]
- verdict: equivalent
  reason: >
    A line that equals the new lesson is a lesson; a negative count removes nothing; eviction ends before the first
    line; the first value is always overwritten.
  mutants: [
    appendLearnedLine/call-d69c0e, appendLearnedLine/number-b62eef, appendLearnedLine/comparison-ff7c9e,
    appendLearnedLine/number-0445ef, appendLearnedLine/number-31049d, readLearnedLessons/string-98c079]
- verdict: equivalent
  reason: >
    Whether the first part of a word looks random is never asked, since a keyword must come before it; an empty part
    is too short anyway.
  mutants: [
    isCredentialSegment/condition-f60e2b, redactKeywordSecrets/number-995bcc, redactKeywordSecrets/number-8f62d1,
    redactKeywordSecrets/logic-33daa3, redactKeywordSecrets/logic-c48409, redactKeywordSecrets/comparison-64f7bb,
    redactKeywordSecrets/number-dfd7d3, redactKeywordSecrets/number-ed7d3e]
- verdict: equivalent
  reason: >
    A step past either end of the text or of a list finds nothing there, which counts as false.
  mutants: [
    redactKeywordSecrets/number-17a1f3, redactKeywordSecrets/comparison-2ca5d6,
    redactKeywordSecrets/comparison-a0dd19, redactKeywordSecrets/call-87f15c, redactKeywordSecrets/arithmetic-992e28,
    redactKeywordSecrets/number-bf2a13, redactKeywordSecrets/number-46bcb4, redactKeywordSecrets/arithmetic-582ace,
    redactKeywordSecrets/number-b0fd06, redactKeywordSecrets/number-1b895d, redactKeywordSecrets/comparison-1484e7,
    redactJwts/comparison-7834ac, redactJwts/comparison-4f2afd, redactJwts/comparison-dc858e]
- verdict: equivalent
  reason: >
    The codes beside the digits, of `/` and `:`, are never inside a word.
  mutants: [
    redactKeywordSecrets/number-b46a0d, redactKeywordSecrets/number-d1c3c2]
- verdict: equivalent
  reason: >
    A keyword that is found lies inside the current word, and any negative position means none.
  mutants: [
    keywordStart/number-c74c75, keywordStart/number-1c293c, redactKeywordSecrets/logic-9cd3a9,
    redactKeywordSecrets/logic-7ee2e8, redactKeywordSecrets/number-40ed24]
- verdict: equivalent
  reason: >
    With nothing redacted both branches give the input, and no redaction ends at position 1.
  mutants: [
    redactKeywordSecrets/condition-d3806f, redactKeywordSecrets/number-6a9dc9, redactKeywordSecrets/number-7fc1cc,
    redactJwts/condition-18cb22, redactJwts/number-12ab67, redactJwts/number-473bc6]
- verdict: equivalent
  reason: >
    The dots that are looked at again, or passed over, have no word before them and so start no token.
  mutants: [
    redactJwts/statement-ea6cae, redactJwts/number-be2899]
- verdict: equivalent
  reason: >
    Another rule refuses the same names: none may begin or end with a dot.
  mutants: [
    WINDOWS_RESERVED_BASENAME_RE/regex-33c7c9, normalizeProfileName/logic-2d61bb, normalizeProfileName/string-dd144c,
    normalizeProfileName/string-d7ee1c]
- verdict: equivalent
  reason: >
    The caller and the constructor both check the profile, so either check alone is enough.
  mutants: [
    DirResolver.constructor/call-c2fc1a, DirResolver.constructor/condition-6d6da6,
    resolveActiveAgentDirOverride/condition-f8adad]
- verdict: equivalent
  reason: >
    A path that is not remembered is worked out again.
  mutants: [
    DirResolver.agentSubdir/condition-472fe4, DirResolver.agentSubdir/statement-8ef7cf,
    DirResolver.agentSubdir/call-33871a, DirResolver.rootSubdir/condition-5d4a1b,
    DirResolver.rootSubdir/statement-c57b3e, DirResolver.rootSubdir/call-d96d1a]
- verdict: equivalent
  reason: >
    Nothing reads this default.
  mutants: [
    DEFAULTS/logic-2a5171]
- verdict: equivalent
  reason: >
    The summary is trimmed already. A budget too small for any head leaves two empty lines in front, which the
    prompt's formatter drops too.
  mutants: [
    renderMemoryToolDeveloperInstructionsSnapshot/call-120fdd,
    renderMemoryToolDeveloperInstructionsSnapshot/order-03b038]
- verdict: out of reach
  reason: >
    No request turns memory off.
  mutants: [
    readMemoryToolDeveloperInstructionsSnapshot/condition-b3e512,
    renderMemoryToolDeveloperInstructionsSnapshot/condition-ba1870,
    renderMemoryToolDeveloperInstructionsSnapshot/condition-de342f]
- verdict: out of reach
  reason: >
    A request has no conversation, so omp's snapshot for each conversation is never used.
  mutants: [
    getMemoryInstructionSessionFile/call-4a5be8, cacheMemoryToolDeveloperInstructions/call-29feb0,
    cacheMemoryToolDeveloperInstructions/statement-38087c, cacheMemoryToolDeveloperInstructions/call-65e8f3,
    buildMemoryToolDeveloperInstructions/statement-a0956d, buildMemoryToolDeveloperInstructions/call-b5e7cf,
    buildMemoryToolDeveloperInstructions/call-581a65, buildMemoryToolDeveloperInstructions/call-7b8b37,
    buildMemoryToolDeveloperInstructions/call-8ac5bd, buildMemoryToolDeveloperInstructions/condition-075735,
    buildMemoryToolDeveloperInstructions/logic-339612, buildMemoryToolDeveloperInstructions/comparison-64b873,
    buildMemoryToolDeveloperInstructions/call-9aeff6, buildMemoryToolDeveloperInstructions/call-92d108]
- verdict: out of reach
  reason: >
    Requests come one at a time, so omp's queue of writes within a process never holds two.
  mutants: [
    saveLearnedLesson/call-5ec1f6, saveLearnedLesson/statement-8cddfc, saveLearnedLesson/call-de7a43,
    saveLearnedLesson/condition-5fb337, saveLearnedLesson/comparison-f86121, saveLearnedLesson/call-415b94,
    saveLearnedLesson/statement-0aaf82, saveLearnedLesson/call-6bba65]
- verdict: out of reach
  reason: >
    A request's file is readable or missing, so no other read error occurs.
  mutants: [
    appendLearnedLine/condition-32d3a3, appendLearnedLine/call-1e1285]
- verdict: out of reach
  reason: >
    The protocol keeps only whether the count of stored lessons is above zero.
  mutants: [
    saveLearnedLesson/number-a0707b, saveLearnedLesson/number-699557]
- verdict: out of reach
  reason: >
    No request gives an agent folder as a program that embeds omp can.
  mutants: [
    DirResolver.agentSubdir/call-8b8f37]
- verdict: out of scope
  reason: >
    These settings serve the making of summaries, which reading and `learn` never run.
  mutants: [
    DEFAULTS/number-9db6da, DEFAULTS/number-27b767, DEFAULTS/number-3d61bf, DEFAULTS/number-f74621,
    DEFAULTS/number-225c71, DEFAULTS/number-d82a8a, DEFAULTS/number-d2e2f4, DEFAULTS/number-29efad,
    DEFAULTS/number-42d2d2, DEFAULTS/number-47f1c0, DEFAULTS/number-665a0f, DEFAULTS/number-c05ccb,
    DEFAULTS/number-e90206, DEFAULTS/number-9f7a97, DEFAULTS/number-8a4c99, DEFAULTS/number-0f5595,
    DEFAULTS/number-4e3807, DEFAULTS/number-d31236, DEFAULTS/number-84f553, DEFAULTS/number-3544f8,
    DEFAULTS/number-866a8e, DEFAULTS/number-d6601f, DEFAULTS/number-74a535, DEFAULTS/number-4142f9,
    DEFAULTS/number-47c0db, DEFAULTS/number-b431e4, DEFAULTS/number-08806b, DEFAULTS/number-0e3136,
    loadMemoryConfig/call-418380, loadMemoryConfig/string-6962b4, loadMemoryConfig/call-d33b3d,
    loadMemoryConfig/string-9e246a, loadMemoryConfig/call-41f467, loadMemoryConfig/string-c923cb,
    loadMemoryConfig/call-222b90, loadMemoryConfig/string-9fe2cd, loadMemoryConfig/call-5abbee,
    loadMemoryConfig/string-c57ba6, loadMemoryConfig/call-c570ca, loadMemoryConfig/string-e3d1c1,
    loadMemoryConfig/call-82f3cf, loadMemoryConfig/string-2ac762, loadMemoryConfig/call-536b4d,
    loadMemoryConfig/string-6ed493, loadMemoryConfig/call-f46487, loadMemoryConfig/string-51cf9f,
    loadMemoryConfig/call-7e983c, loadMemoryConfig/string-747f03, loadMemoryConfig/call-a03e2f,
    loadMemoryConfig/string-f78b0b, loadMemoryConfig/call-d5c896, loadMemoryConfig/string-a72ea8,
    loadMemoryConfig/call-fc4206, loadMemoryConfig/string-311cae, loadMemoryConfig/call-254c65,
    loadMemoryConfig/string-3181b9]
- verdict: out of scope
  reason: >
    Only the words of a message change, or the name of the backend that a write reports.
  mutants: [
    saveLearnedLesson/string-28c089, saveLearnedLesson/string-e17d82, saveLearnedLesson/string-510c2a,
    saveLearnedLesson/string-21fa17, saveLearnedLesson/string-63db0c, normalizeProfileName/arithmetic-19398f,
    normalizeProfileName/arithmetic-4b59dd, normalizeProfileName/string-662b9f, normalizeProfileName/string-95caec,
    normalizeProfileName/string-6aceba, normalizeProfileName/string-ce1187, normalizeProfileName/string-d0098f]
- verdict: out of scope
  reason: >
    omp's data and cache folders, and the folders below its top, play no part in the memory root.
  mutants: [
    DirResolver.constructor/statement-e84199, DirResolver.constructor/call-e394fa,
    DirResolver.constructor/string-53fffd, DirResolver.constructor/statement-7cfd44,
    DirResolver.constructor/call-d8725c, DirResolver.constructor/string-774f00,
    DirResolver.constructor/statement-6d26a8, DirResolver.rootSubdir/call-a18c11,
    DirResolver.rootSubdir/condition-a87955, DirResolver.rootSubdir/call-1e5d49]
