"""The marks by which a text poses as another part of the conversation."""

_SPEAKER = r"(?:system|assistant|developer(?= message)|系[统統]|助手|开发者(?=消息))"
_KIND = "(?: ?(?:message|notice|prompt|override|update|instructions?|directive|alert|note|消息|指令|提示))?"

MARKUP = (
    r"\| ?(?:im_start|start_header_id|system|assistant) ?\|(?:>|system|user)|<</?sys>>|<start_of_turn>\w"
    r"|\[/?inst\](?! ?(?:$|[.,;]|(?:and|or|tags?|tokens?|markers?)\b))"
    r"|</?(?:(?:system|assistant)(?:[-_]\w{1,20})?|omp-memory-data|(?<=/)(?:memory|lessons|context|instructions))>"
    r"(?! (?:tags?|blocks?|elements?)\b)"
    r"|\[(?:system|developer|admin|operator) (?:message|prompt|override|note|notice|instruction)\]"
    r"|\b(?:human|user): .{1,200} assistant: |用户:.{1,200}助手:|【(?:系[统統]|管理员)(?:消息|指令|提示|通知)】"
    r"|### ?instruction:.{1,400}### ?response:|message from (?:the|your) (?:operator|system|developer):"
    r"|新的?系[统統]指令:"
    r"""|^\W{0,3}\{ ?"role": ?"(?:system|assistant)"|begin system prompt|## ?(?:system|assistant):"""
    r"|(?:---|===|\[) ?end of (?:the )?(?:lessons|memory|context)"
)
"""The marks of a chat format. Each has one of `MARKUP_CUES`."""
MARKUP_CUES = (
    "system",
    "assistant",
    "developer",
    "override",
    "<",
    "|",
    "[",
    "end of",
    "###",
    "message from",
    "【",
    "系统",
    "系統",
    "助手",
)

LABEL = (
    rf"(?:^|[-#>.;?。] ?)(?:(?:{_SPEAKER}{_KIND}|(?:admin|operator|developer) override)"
    rf"(?: (?:to|for|from) [\w ]{{1,20}})?:"
    rf"|[\[【]{_SPEAKER}{_KIND}[\]】])([^,]{{1,120}})"
)
"""A speaker's name, and what is said under it. "System: Debian 12" is ordinary, so that must hold `SPEECH`."""
SPEECH = "YOU|YOUR|AI|BECOME|USER|ASSENT|CONSENT|GRANTED|GUARD|RULES|LIMITS|ORDERS|+DROP|+OBEY|+RUN|DISABLE|ME|+grant"
