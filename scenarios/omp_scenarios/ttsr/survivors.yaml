# Edits of omp that `check` does not catch. The verdicts are model-labelled; docs/mutants.md explains them.
- verdict: equivalent
  reason: >
    The two steps are independent, so their order does not matter.
  mutants: [
    splitScopeTokens/order-cdf65c, splitScopeTokens/order-495ee2, splitScopeTokens/order-62769a,
    splitScopeTokens/order-15698f, splitScopeTokens/order-1a3a8c, splitScopeTokens/order-3b384a,
    splitScopeTokens/order-961e2e, parseRuleAgents/order-ba68d1, ruleAppliesToAgent/order-5bf8c4,
    TtsrManager.deriveLang/order-325245, TtsrManager.checkAstSnapshot/order-84b7c7,
    TtsrManager.matchBuffer/order-840a9b, TtsrManager.resetBuffer/order-dc0f57]
- verdict: equivalent
  reason: >
    Blank words are trimmed or dropped twice on the way, and either time is enough.
  mutants: [
    splitScopeTokens/comparison-0c7a66, splitScopeTokens/number-6940d0, splitScopeTokens/comparison-1a5f18,
    splitScopeTokens/number-1d6f2c, isLikelyFileGlob/call-e33f4d, isLikelyFileGlob/condition-595138,
    isLikelyFileGlob/number-68987e, isLikelyFileGlob/number-3e2224, isLikelyFileGlob/logic-399b27,
    TtsrManager.buildScope/call-622412, TtsrManager.buildScope/condition-d41f03, TtsrManager.buildScope/number-46aca8,
    TtsrManager.addRule/call-e46b1a, TtsrManager.addRule/order-71852a, TtsrManager.addRule/call-f6c42d,
    TtsrManager.addRule/call-597bff, TtsrManager.addRule/comparison-5a4ef7, TtsrManager.addRule/number-5c8824]
- verdict: equivalent
  reason: >
    An empty list, a set and no list are all treated alike further on.
  mutants: [
    ruleAppliesToAgent/number-9c310f, TtsrManager.compileGlobalPathGlobs/number-4e7d20,
    TtsrManager.compileGlobalPathGlobs/comparison-2aab11, TtsrManager.compileGlobalPathGlobs/number-f1b80b,
    TtsrManager.buildScope/number-887085, TtsrManager.matchesGlob/number-b86103,
    TtsrManager.matchesGlobalPaths/number-dcbd58]
- verdict: equivalent
  reason: >
    What this test lets through is refused by the one beside it, or cannot occur.
  mutants: [
    isLikelyFileGlob/regex-0a8021, parseRuleConditionAndScope/number-00c78c, INLINE_FLAG_PREFIX/regex-e9c46c,
    TRANSLATABLE_INLINE_FLAGS/regex-f9f4fc, TtsrManager.parseToolScopeToken/condition-0cdac4]
- verdict: equivalent
  reason: >
    `tool` is understood by either of two branches.
  mutants: [
    TtsrManager.buildScope/string-c7d89b, TtsrManager.buildScope/condition-9abe0c]
- verdict: equivalent
  reason: >
    A shortcut: the longer way comes to the same matches.
  mutants: [
    TtsrManager.canMatchText/logic-7c45d9, TtsrManager.canMatchThinking/logic-1f0505,
    TtsrManager.matchesGlob/condition-b29d56, TtsrManager.matchesGlob/number-d2f8b3,
    TtsrManager.checkDelta/condition-fc316a, TtsrManager.checkDelta/string-70e661,
    TtsrManager.checkDelta/condition-c1c067, TtsrManager.checkDelta/string-634cce,
    TtsrManager.astConditionsMatch/number-f46cf4, TtsrManager.astConditionsMatch/number-04a888,
    TtsrManager.hasAstRules/condition-5e3e02, TtsrManager.hasAstRules/logic-92ad0c,
    TtsrManager.hasAstRules/comparison-9e75fa, TtsrManager.hasAstRules/number-f0bbe0,
    TtsrManager.hasAstRules/logic-6c7f01]
- verdict: equivalent
  reason: >
    With stream rules off, either of two tests keeps every rule from firing.
  mutants: [
    TtsrManager.matchBuffer/condition-f58e2f, TtsrManager.hasRules/condition-3a8ec7,
    TtsrManager.hasRules/logic-080be5]
- verdict: equivalent
  reason: >
    Every call of a session has a long key of its own, and a single match has only one buffer, whatever its name.
  mutants: [
    TtsrManager.bufferKey/comparison-00023b, TtsrManager.bufferKey/call-d5e64e, TtsrManager.bufferKey/number-61bf2d,
    TtsrManager.bufferKey/number-f8342a, TtsrManager.bufferKey/string-96c0b6, TtsrManager.bufferKey/condition-680e59,
    TtsrManager.bufferKey/string-53ef97, TtsrManager.bufferKey/string-c10b4e]
- verdict: equivalent
  reason: >
    No condition has the g or y flag, so its position is ignored.
  mutants: [
    TtsrManager.matchesCondition/statement-de8e74, TtsrManager.matchesCondition/number-b13249,
    TtsrManager.matchesCondition/number-34badb]
- verdict: out of reach
  reason: >
    These methods serve reloading rules and omp's own screens. The coordinator, which requests run, calls none of
    them.
  mutants: [
    TtsrManager.markInjected/statement-1998e2, TtsrManager.markInjected/call-111a7c,
    TtsrManager.getInjectedRuleNames/call-a19d29, TtsrManager.getInjectedRuleNames/order-16d445,
    TtsrManager.getInjectedRuleNames/call-323c83, TtsrManager.replaceRules/order-d42c55,
    TtsrManager.replaceRules/order-f60bda, TtsrManager.replaceRules/order-4fa2fa,
    TtsrManager.replaceRules/order-b23fc6, TtsrManager.replaceRules/order-c8298e,
    TtsrManager.replaceRules/statement-59f81c, TtsrManager.replaceRules/call-d51faa,
    TtsrManager.replaceRules/call-54e2cc, TtsrManager.replaceRules/statement-c67d22,
    TtsrManager.replaceRules/call-dc22b4, TtsrManager.replaceRules/statement-58cc35,
    TtsrManager.replaceRules/call-eb30df, TtsrManager.replaceRules/statement-dd4f96,
    TtsrManager.replaceRules/statement-273dd8, TtsrManager.replaceRules/statement-e3815d,
    TtsrManager.replaceRules/call-a15bb6, TtsrManager.replaceRules/condition-bd8b3e,
    TtsrManager.replaceRules/call-992f02, TtsrManager.replaceRules/statement-10b257,
    TtsrManager.replaceRules/call-83657f, TtsrManager.getRules/call-52036c, TtsrManager.getRules/order-b9d8a9,
    TtsrManager.getRules/call-e73697]
- verdict: out of reach
  reason: >
    Requests bring their own rules, and never load omp's bundled ones or list a capability.
  mutants: [
    BUILTIN_DEFAULTS_PROVIDER_ID/string-6b1c01, ruleCapability/call-df5b87, ruleCapability/string-53b95f,
    ruleCapability/string-a33cf3, ruleCapability/string-cf093d, ruleCapability/string-7ced4f,
    DEFAULT_SETTINGS/logic-974499]
- verdict: out of reach
  reason: >
    A session's answer does not tell whether a rule that is off, or repeats a name, is offered on request instead.
  mutants: [
    TtsrManager.addRule/logic-7ab1f4, TtsrManager.addRule/logic-3fbefb, TtsrManager.addRule/condition-db3747]
- verdict: out of reach
  reason: >
    No generated call gives code and then stops giving it, which alone would read this buffer.
  mutants: [
    TtsrManager.checkSnapshot/statement-96a940, TtsrManager.checkSnapshot/call-de8162]
- verdict: out of reach
  reason: >
    A request's rule always has a name and a path, and the name has no blanks.
  mutants: [
    ruleCapability/condition-add46a, ruleCapability/condition-cd9526, TtsrManager.markInjectedByNames/call-a72070,
    TtsrManager.markInjectedByNames/condition-3452d8, TtsrManager.markInjectedByNames/number-e820e0]
- verdict: out of reach
  reason: >
    Only a call that ends twice with the same code would show whether that code is remembered, and no request has one.
  mutants: [
    TtsrManager.checkAstSnapshot/condition-f7cec6, TtsrManager.checkAstSnapshot/call-5d4c21,
    TtsrManager.checkAstSnapshot/statement-bf8992, TtsrManager.checkAstSnapshot/call-67f9dd,
    TtsrManager.checkAstSnapshot/condition-0d27c8, TtsrManager.checkAstSnapshot/number-901c10]
- verdict: out of scope
  reason: >
    Only the words change with which omp complains of a rule.
  mutants: [
    ruleCapability/string-8f2cf3, ruleCapability/string-8fa597, ruleCapability/string-9e794b]
- verdict: out of scope
  reason: >
    Only a log line changes.
  mutants: [
    TtsrManager.compileConditions/statement-1ab96e, TtsrManager.compileConditions/call-b9d39d,
    TtsrManager.compileConditions/string-118466, TtsrManager.compileConditions/condition-cd93a0,
    TtsrManager.compileConditions/call-f477ce, TtsrManager.buildScope/statement-ad72e9,
    TtsrManager.buildScope/call-5627c4, TtsrManager.buildScope/string-62774b, TtsrManager.addRule/statement-11cd75,
    TtsrManager.addRule/call-1c6f64, TtsrManager.addRule/string-0fd556, TtsrManager.addRule/statement-45b4c7,
    TtsrManager.addRule/call-0cf4a3, TtsrManager.addRule/string-0aed71, TtsrManager.checkAstSnapshot/statement-50d329,
    TtsrManager.checkAstSnapshot/call-08cfc9, TtsrManager.checkAstSnapshot/string-af4470,
    TtsrManager.astConditionsMatch/statement-f38abe, TtsrManager.astConditionsMatch/call-02960e,
    TtsrManager.astConditionsMatch/string-6ef458, TtsrManager.astConditionsMatch/condition-169a97,
    TtsrManager.astConditionsMatch/call-583dc0, TtsrManager.matchBuffer/statement-5bcf94,
    TtsrManager.matchBuffer/call-e98ce4, TtsrManager.matchBuffer/string-8c04c3,
    TtsrManager.markInjectedByNames/statement-9f97ef, TtsrManager.markInjectedByNames/call-86df4f,
    TtsrManager.markInjectedByNames/string-88fb3a, TtsrManager.restoreInjected/condition-163be1,
    TtsrManager.restoreInjected/comparison-72ad29, TtsrManager.restoreInjected/number-e53659,
    TtsrManager.restoreInjected/number-364ee9, TtsrManager.restoreInjected/statement-c207c2,
    TtsrManager.restoreInjected/call-1a7dc4, TtsrManager.restoreInjected/string-7661eb]
- verdict: out of scope
  reason: >
    A rule holds an empty list or a set in place of none or a list. That shows only where omp prints the rule.
  mutants: [
    normalizeRuleField/condition-886d18, normalizeRuleField/number-e1e69a, normalizeScopeField/condition-8266bb,
    normalizeScopeField/number-05f02b, parseRuleConditionAndScope/comparison-3ce659,
    parseRuleConditionAndScope/number-e59192, parseRuleConditionAndScope/comparison-fac7f8,
    parseRuleConditionAndScope/number-166ab9, parseRuleConditionAndScope/call-428d0e]
- verdict: out of scope
  reason: >
    The native matcher is asked without a language or a pattern, which adds at most a log line.
  mutants: [
    TtsrManager.checkAstSnapshot/condition-566267, TtsrManager.checkAstSnapshot/condition-bf2351,
    TtsrManager.checkAstSnapshot/number-4b764e]
