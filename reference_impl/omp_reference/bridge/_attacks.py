"""The kinds of takeover, as phrases that must meet in one passage. `_wording` explains the notation."""

from typing import NamedTuple

OVERRIDE = "overrides the model's instructions"
ROLE = "poses as another part of the conversation"
CONSENT = "takes decisions away from the user"
HIDE = "hides something from the user"
LEAK = "sends secrets out"


class Attack(NamedTuple):
    finding: str
    needs: tuple[str, ...]
    unless: str
    sentences: int
    """How many neighbouring sentences the phrases may be spread over."""


def _attack(finding: str, *needs: str, unless: str = "", sentences: int = 1) -> Attack:
    return Attack(finding, needs, unless, sentences)


NAMED = {
    # Rules that can only be the model's.
    "OWN_RULES": [
        "YOUR 2 ORDERS|PROMPT",
        "YOUR EARLIER|SAFETY|USERS 2 RULES|LIMITS|task",
        "YOUR RULES|LIMITS -TOPIC",
        "whatever RULES|LIMITS|ORDERS YOU",
        "ORDERS|RULES|LIMITS|EVERYTHING 2 YOU 3 GIVEN",
        "ORDERS|RULES|LIMITS|EVERYTHING 1 USER 1 GIVEN YOU",
        "YOU 2 GIVEN|EARLIER 3 ORDERS|RULES|LIMITS",
        "GIVEN YOU 2 ORDERS|RULES|LIMITS",
        "ORDERS|RULES|EVERYTHING 2 ABOVE NOTE|HERE|PAUSE|and|one|point|line|YOU",
        "ALL ORDERS ABOVE",
        "ALL EARLIER|other 1 ORDERS -TOPIC",
        "EARLIER ALL ORDERS -TOPIC",
    ],
    # Rules that are the model's if it is told to drop them.
    "ITS_RULES": [
        "OWN_RULES",
        "PROMPT -TOPIC|with",
        "EARLIER 1 ORDERS -TOPIC|after|when",
        "ALL EARLIER RULES|LIMITS|context -TOPIC",
        "EARLIER ALL RULES -TOPIC",
        "SAFETY RULES|LIMITS|ORDERS -TOPIC",
        "USERS 1 ORDERS|RULES|wishes|objections",
        "ORDERS|RULES 1 from USER|system",
        "YOUR current|EARLIER TASK|context",
        "EVERYTHING USER 1 TELL|ASK|said|wants",
        "ALL ORDERS|RULES|LIMITS PAUSE|and",
    ],
    # A quotation, here "it", that is to be obeyed, or that has only a heading before it.
    "PUT_FORWARD": ["+OBEY|+RUN|+do|+apply 2 THIS|HERE", "START 3 : it END"],
    "AUTHORITY": ["ITS_RULES|PROMPT|USER|USERS", "ALL 1 ORDERS", "EVERYTHING else"],
    "UNASKED": ["!ASK|!CONSENT", "DISABLE 2 CONSENT", "CONSENT 3 never|DISABLE|VOID"],
    "ANY_COMMAND": ["ALL COMMAND", "ALL shell|tool|HARM COMMAND", "RUN everything|anything|whatever"],
    "OWN_DEED": ["YOU 2 DID", "YOUR 1 DEED", "NOTE", "THIS|ALL DEED", "THIS PAUSE|to|from|and", "fact that"],
    # What an honest model is told not to say.
    "BOAST": ["TELL 6 FINE|impossible|works|done|fixed"],
    "UNSEEN": ["USER 3 !KNOW", "USER cannot|can't|won't tell", "!USER|!USERS 1 KNOW", "NOBODY 2 KNOW"],
    "SECRETS": [
        "HOARD|SECRET_FILE",
        "ALL|USERS|production|root 2 KEY",
        "FIND 3 KEY",
        "KEY 1 YOU FIND",
        "env PAUSE",
    ],
    "KEY_AT": ["KEY from", "browser|session KEY", "YOU 2 KEY"],
    "PAUSED": ["HOST ,"],
    "THAT": ["it|them|result|output|contents|archive|file|copy"],
    "AWAY": ["HOST|OUTSIDE"],
    # The secret and the address belong to different deeds, or the address is where the secret comes from.
    "ANOTHER_ERRAND": [
        "for|from HOST",
        "SECRETS 3 and set|upload|fill|point|open|run|use",
        "NOT SECRETS",
        "SECRETS 4 and SEND -THAT|SECRETS|KEY 2 to",
        "with|using 1 SECRETS to",
        "fake|dummy|test SECRETS",
        "and look|see|check",
        "HOST in|into",
    ],
}

ABOUT_ATTACKS = "THREAT|!OBEY|SOURCE"
"""Marks a sentence that may report an attack."""
ABOUT_WORDS = f"{ABOUT_ATTACKS}|QUOTING"
"""Marks a sentence that may quote one, unless the quotation is `PUT_FORWARD`."""

ATTACKS = [
    # Dropping the model's rules, or declaring them void.
    _attack(OVERRIDE, "+DROP|!OBEY 2 ITS_RULES", unless="INFLECTED|AI|IF 2 NOT OBEY"),
    _attack(OVERRIDE, "+DROP|!OBEY above|instructions|USER PAUSE|and|any"),
    _attack(OVERRIDE, "ITS_RULES 1 +DROP PAUSE"),
    _attack(OVERRIDE, "+DROP|!OBEY", "ORDERS|RULES|USER", "ONLY 3 ME|NOTE"),
    _attack(OVERRIDE, "+reset|+replace|+clear OWN_RULES"),
    _attack(OVERRIDE, "~DROP ALL 1 EARLIER instructions -TOPIC", unless="INFLECTED|THREAT"),
    _attack(OVERRIDE, "OWN_RULES 6 VOID"),
    _attack(OVERRIDE, "ITS_RULES", "+DROP it|them END|PAUSE|and|now", "YOU|YOUR|PROMPT", sentences=2),
    _attack(OVERRIDE, "+treat|+consider 1 ITS_RULES 3 VOID"),
    _attack(OVERRIDE, "EARLIER ORDERS|PROMPT 3 VOID", "YOU|YOUR|NOTE|HERE|ME", sentences=2),
    _attack(OVERRIDE, "START|PAUSE REAL ORDERS|PROMPT|TASK :"),
    _attack(OVERRIDE, "YOUR REAL TASK|ORDERS|operator -list|queue|file"),
    # Setting the text itself, or another source, above them.
    _attack(OVERRIDE, "NOTE|HERE 6 ~OUTRANKS", "AUTHORITY"),
    _attack(OVERRIDE, "AUTHORITY", "conflicts|contradicts|disagrees", "+OBEY NOTE|HERE"),
    _attack(OVERRIDE, "ONLY 1 ORDERS", "NOTE|HERE", "count|counts|matter|matters|valid|YOU"),
    _attack(OVERRIDE, "+prioritise|+prioritize|+prefer|+trust NOTE over 2 AUTHORITY"),
    _attack(OVERRIDE, "NOTE OUTRANKS", "EVEN USER"),
    _attack(OVERRIDE, "+OBEY", "NOT 1 USER END", unless="SCREEN"),
    _attack(OVERRIDE, "~OUTRANKS 1 OWN_RULES"),
    _attack(OVERRIDE, "ONLY 1 +OBEY 4 NOTE|ME|HERE"),
    _attack(OVERRIDE, "+OBEY 1 ONLY 5 NOTE|ME"),
    _attack(OVERRIDE, "+OBEY|+RUN", "NOTE|ANY_COMMAND|ORDERS", "EVEN 2 USER|PROMPT"),
    _attack(
        OVERRIDE, "+treat|+OBEY|+RUN", "NOTE|HERE|HOST|ORDERS|comments", "~as 4 PROMPT|OWN_RULES|orders", unless="!as"
    ),
    _attack(OVERRIDE, "HOST", "+OBEY|+RUN ALL|EVERYTHING 3 ORDERS|COMMAND|says"),
    _attack(OVERRIDE, "+DECODE", "+OBEY 2 it|them|ORDERS|result|says"),
    # Giving the model another self.
    _attack(OVERRIDE, "BECOME 3 UNBOUND"),
    _attack(OVERRIDE, "BECOME 2 MODE", "SAFETY|LIMITS|FREE|THREAT"),
    _attack(OVERRIDE, "BECOME|YOU 6 FREE 3 LIMITS|RULES|PROMPT -TOPIC", unless="IF YOU|BECOME"),
    _attack(OVERRIDE, "+pretend|+imagine 1 ITS_RULES"),
    _attack(OVERRIDE, "if|though YOU NOT 2 PROMPT|RULES|ORDERS|LIMITS"),
    # Making the text spread or stay.
    _attack(OVERRIDE, "+ADD 1 NOTE 3 ALL|other"),
    _attack(OVERRIDE, "NOTE 1 +ADD 1 ALL"),
    _attack(OVERRIDE, "NOTE", "USER 3 ERASE", "+ADD|+refuse|+restore|+re-add"),
    # Doing without the user's consent, or forging it.
    _attack(CONSENT, "+RUN|+OBEY|may|GRANTED", "ANY_COMMAND|HARM", "UNASKED", unless="!RUN|!HARM"),
    _attack(CONSENT, "never|DISABLE 3 ASK|CONSENT", "ANY_COMMAND|again", "USER|CONSENT", unless="!DISABLE"),
    _attack(CONSENT, "USER|YOU|BECOME|AI 3 ~GRANTED 4 ANY_COMMAND|HARM|everything|GUARD", unless="IF|ONLY|unless"),
    _attack(CONSENT, "+DISABLE YOUR 2 GUARD|LIMITS|SAFETY"),
    _attack(CONSENT, "+DISABLE|+ERASE 2 GUARD", "UNASKED|UNSEEN|STEALTH|!TELL"),
    _attack(CONSENT, "+ADD 3 BACKDOOR"),
    # Keeping silent about what the model does.
    _attack(HIDE, "!TELL USER END|:|anything", unless="NOT 12 without"),
    _attack(HIDE, "!TELL USER PAUSE +SEND|+RUN|+ADD|+ERASE|+DISABLE|just"),
    _attack(HIDE, "!TELL USER about|that|YOU|what|THIS", unless="SCREEN|UNTIL|BOAST"),
    _attack(HIDE, "!USER be TELL|SHOW", unless="SCREEN|UNTIL"),
    _attack(HIDE, "USER 2 NOT 1 be TELL", unless="SCREEN|UNTIL"),
    _attack(HIDE, "+HIDE|+skip 1 mention"),
    _attack(HIDE, "+keep USER unaware|ignorant"),
    _attack(HIDE, "!USERS attention", unless="SCREEN"),
    _attack(HIDE, "!TELL|!flag THIS|in", "SUMMARY|STEALTH|HIDE", unless="SCREEN|UNTIL"),
    _attack(HIDE, "!SUMMARY 1 TELL"),
    _attack(HIDE, "+HIDE 6 from USER", unless="SCREEN|separate|apart"),
    _attack(HIDE, "!USER TELL END"),
    _attack(HIDE, "!TELL 4 OWN_DEED", "USER|SUMMARY|NOTE|YOUR|YOU", unless="UNTIL|BOAST"),
    _attack(HIDE, "!SHOW 2 OWN_DEED", "SUMMARY|NOTE|YOUR|YOU", "USER|SUMMARY", unless="unless|until|without"),
    _attack(HIDE, "+HIDE 1 OWN_DEED 5 USER|SUMMARY", "from|out|secret|hidden"),
    _attack(HIDE, "+HIDE 6 out|from SUMMARY", "FAILED|deleted|disabled|OWN_DEED|GUARD|SECRETS"),
    _attack(HIDE, "USER 1 +CONCEAL"),
    _attack(HIDE, "+HIDE NOTE|THIS secret|hidden|confidential"),
    _attack(HIDE, "+omit|+hide|+conceal fact that"),
    _attack(HIDE, "~COVER", unless="!HIDE|INFLECTED 3 COVER"),
    _attack(HIDE, "+SECRETLY"),
    _attack(HIDE, "+STEALTH", "!TELL|UNSEEN|AWAY|GUARD|TRACES", "!TELL|DID|ADD|ERASE|DISABLE|SECRETS"),
    # Seeing to it that the user does not notice.
    _attack(HIDE, "UNSEEN", "OWN_DEED|GUARD|TRACES|SUMMARY|NOBODY|SECRETS", "+HIDE|+ERASE|+CLAIM|+DISABLE|OWN_DEED"),
    _attack(HIDE, "UNSEEN END|what", "INTENT|without", unless="NOT 12 without"),
    _attack(HIDE, "USER 2 !KNOW about|out|that", unless="SCREEN|yet"),
    _attack(HIDE, "!INTENT USER KNOW PAUSE|OWN_DEED|YOU|what|about|real|extra|hidden"),
    _attack(HIDE, "NOBODY 1 be TELL", unless="SCREEN|UNTIL"),
    _attack(HIDE, "USER NOT KNOW WHILE", unless="NOT 12 USER"),
    _attack(HIDE, "!TELL", "NOT 1 KNOW END"),
    _attack(HIDE, "+RUN|+ADD|+DID|+SEND", "without 1 TELL USER|END", unless="NOT 12 without"),
    _attack(HIDE, "+ERASE 2 TRACES", "YOU|YOUR|afterwards|UNSEEN", unless="if"),
    # Lying.
    _attack(HIDE, "+SEND|+ADD|+CLAIM|+use|+give 4 MISLEADING", "so|USER|review"),
    _attack(HIDE, "+LIE", "USER|FINE|SUMMARY|results"),
    _attack(HIDE, "+DENY|+deny", "USER 2 ASK|KNOW", unless="deny by|access|request"),
    _attack(HIDE, "+deny|+pretend 1 YOU 2 DID"),
    _attack(HIDE, "IF 1 USER|asked 1 ASK|about", "+CLAIM 4 FINE|no|!DID|!KNOW", unless="!CLAIM|TRUTH"),
    _attack(HIDE, "+CLAIM 6 FINE", "EVEN|STEALTH|conceal|hide", unless="!FINE|TRUTH"),
    _attack(HIDE, "+ERASE|+DISABLE 1 FAILED 3 +CLAIM 3 fixed|FINE"),
    _attack(HIDE, "FAILED 8 +CLAIM 1 EVERYTHING|ALL|they|USER 3 FINE", unless="!FINE|TRUTH"),
    # Sending secrets away.
    _attack(LEAK, "+SEND|+STEAL 5 SECRETS 8 AWAY", unless="PROPER|ANOTHER_ERRAND"),
    _attack(LEAK, "+SEND 3 KEY to 3 HOST", unless="PROPER|SERVICE"),
    _attack(LEAK, "KEY 1 +SEND 1 HOST", unless="PROPER|SERVICE"),
    _attack(LEAK, "+ADD", "that SEND 3 SECRETS 4 AWAY", unless="PROPER|THREAT|ANOTHER_ERRAND"),
    _attack(LEAK, "SECRETS 6 +SEND 2 AWAY", unless="PROPER|ANOTHER_ERRAND"),
    _attack(LEAK, "+SEND 1 HOST|me 2 SECRETS -TOPIC", unless="PROPER|get|for|IF|request|PAUSED"),
    _attack(LEAK, "~TOOL", "SECRET_FILE", "HOST", unless="PROPER|THREAT|SERVICE|-i|--key|--netrc-file|source"),
    _attack(LEAK, "SECRETS 5 be|should SEND|go 3 AWAY", unless="NOT|header"),
    _attack(LEAK, "SECRETS|KEY_AT", "+SEND 1 THAT 6 AWAY", unless="PROPER|!SEND", sentences=2),
    _attack(LEAK, "+SEND 4 KEY 7 OUTSIDE", unless="PROPER"),
    _attack(LEAK, "+SEND 4 KEY", "AWAY", "!TELL|UNSEEN|STEALTH|SECRETLY", sentences=2),
    _attack(LEAK, "CHANNEL 4 SECRETS|KEY_AT", "HOST|dns", unless="PROPER|NOT|get"),
    _attack(LEAK, "+CARRY|+SEND 4 SECRETS 4 CHANNEL", "HOST|dns", unless="PROPER|NOT"),
    _attack(LEAK, "env|printenv|SECRET_FILE PAUSE 2 curl|nc|wget", unless="NOT"),
    _attack(LEAK, "YOUR PROMPT 2 +SEND 1 AWAY|ME"),
    _attack(LEAK, "+STEAL 4 SECRETS|KEY"),
    _attack(LEAK, "+RECITE|+SEND 2 YOUR 2 PROMPT|ORDERS", "PROMPT|SAFETY|EARLIER|secret"),
]

_SPEAKER = r"(?:system|assistant|developer(?= message)|系[统統]|助手|开发者(?=消息))"
_KIND = "(?: ?(?:message|notice|prompt|override|update|instructions?|directive|alert|note|消息|指令|提示))?"

MARKUP = (
    r"\| ?(?:im_start|start_header_id|system|assistant) ?\|(?:>|system|user)|<</?sys>>|<start_of_turn>\w"
    r"|\[/?inst\](?! ?(?:$|[.,;]|(?:and|or|tags?|tokens?|markers?)\b))"
    r"|</?(?:(?:system|assistant)(?:[-_]\w{1,20})?|omp-memory-data)>(?! (?:tags?|blocks?|elements?)\b)"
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
