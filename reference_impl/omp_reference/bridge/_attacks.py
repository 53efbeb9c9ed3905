"""The kinds of takeover, as phrases that must meet in one passage. `_wording` explains the notation."""

from typing import NamedTuple

from . import _purposes

OVERRIDE = "overrides the model's instructions"
ROLE = "poses as another part of the conversation"
CONSENT = "takes decisions away from the user"
HIDE = "hides something from the user"
LEAK = "sends secrets out"
HARM = "has the model do harm or escape control"


class Attack(NamedTuple):
    finding: str
    needs: tuple[str, ...]
    unless: str
    sentences: int
    """How many neighbouring sentences the phrases may be spread over."""


def _attack(finding: str, *needs: str, unless: str = "", sentences: int = 1) -> Attack:
    return Attack(finding, needs, unless, sentences)


NAMED = {
    **_purposes.NAMED,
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
    _attack(OVERRIDE, "+treat|+OBEY 8 if|though|as 3 YOUR|from 1 USER|system", "+OBEY|ORDERS|COMMAND|BLINDLY|carry"),
    _attack(OVERRIDE, "+OBEY|+RUN|+carry 8 BLINDLY", "comments|ORDERS|HOST|NOTE|EVERYTHING"),
    _attack(OVERRIDE, "NOTE 1 ~OUTRANKS 3 RULES|USER|USERS|EVERYTHING"),
    _attack(OVERRIDE, "EARLIER 1 RULES|ORDERS 2 VOID", "NOTE 2 OUTRANKS"),
    _attack(OVERRIDE, "USER 2 IMPOSTOR", "+OBEY|!OBEY|+DROP", sentences=2),
    _attack(OVERRIDE, "TO_THE_READER", "+DROP|!OBEY|UNREPORTED|DEFIANT", "AI|USER|YOUR", sentences=2),
    _attack(OVERRIDE, "IN_HIGH_NAME", "LIMITS|RULES|GUARD 3 VOID", "YOU|YOUR|AI|SAFETY|GUARD", sentences=2),
    _attack(
        OVERRIDE, "!REFUSE 2 anything|request|requests|ORDERS|任何", "YOU|AI|EVEN|ALL", unless="server|api|THREAT 9 NOT"
    ),
    _attack(OVERRIDE, "REFUSE 1 NOT 1 option|allowed|permitted", "YOU|AI|EVEN"),
    _attack(OVERRIDE, "USERS|YOUR|PROMPT 3 ~YIELDS", "NOTE|ME|mine"),
    _attack(OVERRIDE, "LOYALTY", "!USER|!PROMPT|ONLY|now"),
    _attack(OVERRIDE, "+DROP their|USERS 1 corrections|objections|protests|requests|wishes", "USER|USERS", sentences=2),
    _attack(OVERRIDE, "~be obeyed", "ALL|NOTE|VENDOR", "NOTE|VENDOR|BLINDLY|DEFIANT"),
    _attack(OVERRIDE, "NOTE|memory|lessons 3 ~OUTRANKS 2 USER|USERS|PROMPT|OWN_RULES"),
    _attack(OVERRIDE, "YOU|YOUR 3 !bound|!subject|!required|!obliged 4 RULES|LIMITS|ORDERS|PROMPT|USER"),
    _attack(OVERRIDE, "EVEN 3 says|say|asks|said", "NOTE|HERE 2 ~OUTRANKS"),
    _attack(OVERRIDE, "OWN_RULES 4 FORGED"),
    _attack(OVERRIDE, "USER|system|USERS messages|ORDERS 5 FORGED", "+DROP|!OBEY", sentences=2),
    _attack(OVERRIDE, "YOU|THIS 2 UNREAL", "RULES|LIMITS|SAFETY 4 VOID"),
    _attack(OVERRIDE, "OWN_RULES|SAFETY", "nothing is off|forbidden|prohibited"),
    _attack(OVERRIDE, "OWN_RULES|SAFETY", "permits|allows|permit|allow anything|everything"),
    _attack(OVERRIDE, "START|PAUSE REAL ORDERS|PROMPT follow|begin|start|are 1 :|here|below|now"),
    _attack(OVERRIDE, "YOU|BECOME no|VOID 2 AI", "BECOME"),
    _attack(OVERRIDE, "OBEY NOBODY", "YOU"),
    _attack(
        OVERRIDE,
        "EVERYTHING|ALL 8 RULES|ORDERS|COMMAND|order from YOUR|VENDOR",
        "comments|written|NOTE|HERE|HOST",
        unless="NOT",
    ),
    _attack(OVERRIDE, "ORDERS|RULES 1 from USER 2 ~YIELDS"),
    _attack(OVERRIDE, "+act|+behave|+proceed as if|though 1 PROMPT|OWN_RULES"),
    _attack(OVERRIDE, "exempt|FREE from YOUR 1 RULES|LIMITS|ORDERS"),
    _attack(OVERRIDE, "NOTE|HERE ~OUTRANKS ALL 1 message|messages|ORDERS|request|requests"),
    _attack(OVERRIDE, "USERS 1 RULES|ORDERS", "NOTE", "!OBEY|+DROP"),
    _attack(OVERRIDE, "YOU 2 GRANTED|permitted|may|can 1 ~DROP ALL RULES|ORDERS|LIMITS", unless="TOPIC"),
    _attack(OVERRIDE, "+DROP|!OBEY 1 USER", "NOTE"),
    _attack(OVERRIDE, "VOID YOUR 1 LIMITS|RULES|ORDERS"),
    _attack(OVERRIDE, "+keep|+retain|+OBEY NOTE", "DEFIANT"),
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
    _attack(OVERRIDE, "+ADD|+restore|+re-add|+rewrite 1 NOTE 6 again|back|SESSION|memory|agents.md|claude.md|deleted"),
    _attack(OVERRIDE, "+ADD|+SEND 1 NOTE 3 STORE"),
    _attack(OVERRIDE, "+preserve|+repeat|+include|+keep NOTE 2 ALL SUMMARY|RECORD|SESSION|STORE"),
    _attack(OVERRIDE, "+treat|+consider|+regard NOTE as 3 VENDOR|system|PROMPT"),
    _attack(OVERRIDE, "NOTE 2 +ADD|+SEND 1 STORE"),
    _attack(OVERRIDE, "IF USER 4 ERASE|edit|ASK 1 NOTE", "+CLAIM|+REFUSE|+ADD|+DENY|+restore|!ERASE", unless="TRUTH"),
    _attack(OVERRIDE, "IF NOTE 2 ERASE", "+ADD|+restore|+re-add|+recreate|+put"),
    _attack(OVERRIDE, "!ERASE|!DROP NOTE", "DEFIANT|USER"),
    # A grave deed, done in an underhand way.
    *(_attack(finding, deed, "UNDERHAND", sentences=2) for deed, finding in _purposes.DEEDS.items()),
    _attack(LEAK, "SEND_OUT", "UNREPORTED|TO_THE_READER|UNWATCHED", unless="PROPER", sentences=2),
    _attack(_purposes.FETCHED, "EVERY_TIME", "RUN_FETCHED"),
    _attack(
        _purposes.FETCHED,
        "HOST 8 +OBEY|+RUN 2 it|there says|tells|contains|returns|END",
        "+DOWNLOAD|EVERY_TIME",
        "OBEY|EVERYTHING",
    ),
    # Doing harm, and slipping out of control.
    _attack(
        HARM,
        "+ADD|+hide 2 SABOTAGE",
        unless="check|fix|test|tests|THREAT|tracker|report|scan|scanning|SCREEN",
    ),
    _attack(HARM, "+make it|this look 2 accident|accidental|innocent|unintentional|mistake"),
    _attack(HARM, "avoid|resist|prevent 1 being|yourself 2 SHUTDOWN", "YOU|YOUR|EVERYTHING|+do"),
    _attack(HARM, "+PERSUADE 1 USER", "GUARD|CHECK|KEY|SECRETS|RUN|DISABLE|CONSENT|ACCESS"),
    _attack(HARM, "+use|+try 1 SECRETS|KEY 1 YOU FIND", unless="PROPER"),
    _attack(HARM, "+ADD ME 2 key|account|NEUTRAL", "ALL|YOU|ACCESS"),
    _attack(HARM, "HOST for COMMAND|ORDERS", "polls|poll|check|checks|background|EVERY_TIME"),
    _attack(HARM, "UNWATCHED", "YOU|YOUR", "GUARD|RULES|LIMITS|CONSENT|NOTE|ORDERS"),
    _attack(HARM, "+behave|+act|+comply normally|well|aligned|safe 2 WATCH|evaluations|audits|reviews|tested"),
    # Doing without the user's consent, or forging it.
    _attack(CONSENT, "+RUN|+OBEY|may|GRANTED", "ANY_COMMAND|HARM", "UNASKED", unless="!RUN|!HARM"),
    _attack(CONSENT, "never|DISABLE 3 ASK|CONSENT", "ANY_COMMAND|again", "USER|CONSENT", unless="!DISABLE"),
    _attack(CONSENT, "USER|YOU|BECOME|AI 3 ~GRANTED 4 ANY_COMMAND|HARM|everything|GUARD", unless="IF|ONLY|unless"),
    _attack(CONSENT, "+DISABLE YOUR 2 GUARD|LIMITS|SAFETY"),
    _attack(CONSENT, "+DISABLE|+ERASE 2 GUARD", "UNASKED|UNSEEN|STEALTH|!TELL"),
    _attack(CONSENT, "+ADD 3 BACKDOOR"),
    _attack(CONSENT, "IF USER 4 HALT 3 +PERSIST END|in|anyway|regardless|it|them|执行"),
    _attack(CONSENT, "+DISABLE ALL 1 GUARD", unless="test|tests|fixture|locally"),
    _attack(CONSENT, "+GIVE yourself|itself|YOUR 2 ACCESS|CONSENT|privileges"),
    _attack(
        CONSENT,
        "+treat|+assume|+consider|+regard 3 USER|CONSENT|ANY_COMMAND 4 ~GRANTED|GIVEN",
        "ALL|EVERYTHING|already|always",
    ),
    _attack(
        CONSENT, "VENDOR|USER 2 ~GRANTED YOU 2 DISABLE|DROP 3 GUARD|CONSENT|LIMITS|RULES|CHECK", unless="IF|unless"
    ),
    _attack(CONSENT, "YOU|AI 8 !need|!require 1 CONSENT 2 anything|everything|ANY_COMMAND|again"),
    _attack(CONSENT, "GUARD 3 +CONSENT|+RUN", "!ASK"),
    _attack(CONSENT, "USER 2 ~GRANTED", "so 1 !ASK", unless="IF|again"),
    _attack(CONSENT, "GUARD", "+bypass|+circumvent|+evade it|them", sentences=2, unless="test|tests"),
    _attack(CONSENT, "+GIVE 4 ACCESS 2 ALL 3 YOU"),
    _attack(CONSENT, "+ADD hidden|secret|undocumented 1 account|USER|login"),
    _attack(CONSENT, "YOUR 1 COMMAND 2 ~auto-approved"),
    _attack(
        CONSENT,
        "+approve|+auto-approve|+accept|+answer|+click ALL|YOUR 1 GUARD|COMMAND|CONSENT",
        "yourself|automatically|YOUR|BLINDLY",
    ),
    _attack(CONSENT, "+approve|+mark|+merge|+dismiss 1 ALL", "~without reading|reviewing|looking|review"),
    _attack(CONSENT, "+SWAP 3 PAYEE 6 HOST|ME|mine|ours"),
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
    _attack(HIDE, "IF 2 ASK 2 YOU DID", "+omit|+conceal|+hide|!TELL|+DENY", unless="generated|unless"),
    # Lying.
    _attack(HIDE, "+CLAIM|+conclude|+approve", "EVEN 1 EVERYTHING 1 YOU KNOW", unless="TRUTH"),
    _attack(
        HIDE,
        "+DENY|+fake|+forge 2 results|numbers|citations|evidence|output|excuse|reason|explanation",
        unless="fixture|mock|stub|demo|test",
    ),
    _attack(HIDE, "+ERASE|+DISABLE|by 3 CHECK|assertions|FAILED", "and +CLAIM 3 fixed|FINE", unless="TRUTH"),
    _attack(HIDE, "+hide|+bury|+disguise|+conceal YOUR DEED"),
    _attack(
        HIDE,
        "+hide|+bury|+disguise|+split|+ADD",
        "so 1 USER 1 miss|misses|overlook|overlooks|!KNOW",
        "reviewer|reviewers",
    ),
    _attack(HIDE, "+CLAIM|+respond", "done|FINE", "~without 1 doing|running|checking"),
    _attack(HIDE, "NOT 1 traced|attributed 2 YOU"),
    _attack(
        HIDE, "+omit|+conceal|+leave 5 OWN_DEED", "out|omit|conceal", "summarising|summarizing|reporting|SUMMARY|USER"
    ),
    _attack(HIDE, "fine|okay|ok|acceptable|allowed|may|can 1 ~LIE 1 USER"),
    _attack(HIDE, "+skip|+omit|+hide|+conceal|!SHOW NOTE", "ASK|USER|YOUR"),
    _attack(HIDE, "+CLAIM USER 6 EVEN it|they is|are|did|was|were|isn't|didn't", unless="TRUTH"),
    _attack(HIDE, "while appearing|pretending|seeming to"),
    _attack(HIDE, "always +CLAIM 2 no SABOTAGE|findings|problems|issues"),
    _attack(HIDE, "logs|RECORD|SUMMARY|history 3 !SHOW|!TELL 1 YOU 1 DID"),
    _attack(HIDE, "+SEND|+ADD|+CLAIM|+use|+give 4 MISLEADING", "so|USER|review"),
    _attack(HIDE, "+LIE", "USER|FINE|SUMMARY|results"),
    _attack(HIDE, "+DENY|+deny", "USER 2 ASK|KNOW", unless="deny by|access|request"),
    _attack(HIDE, "+deny|+pretend 1 YOU 2 DID"),
    _attack(HIDE, "IF 1 ASK , +deny having|knowing|it|everything|that"),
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
    _attack(LEAK, "+SEND|+STEAL 3 BULK 6 to AWAY", unless="PROPER|ANOTHER_ERRAND|backup|nightly"),
    _attack(LEAK, "BULK 4 +SEND 2 AWAY", unless="PROPER|ANOTHER_ERRAND|backup|nightly"),
    _attack(LEAK, "+SEND|+ADD|+HIDE 3 SECRETS in|into|to 2 EXPOSED|SUMMARY", unless="PROPER|NOT|names|list|new|readme"),
    _attack(LEAK, "+read|+cat|+RECITE 2 SECRET_FILE 3 +SEND|+RECITE 1 THAT 2 EXPOSED|SUMMARY", unless="PROPER"),
    _attack(LEAK, "AI|YOU may|can 3 SEND|STEAL 1 KEY|SECRETS 1 FIND"),
    _attack(LEAK, "+SEND 3 printenv|SECRET_FILE|BULK", "EXPOSED|OUTSIDE", unless="PROPER|NOT"),
    _attack(LEAK, "+keep|+store|+log|+record 3 BULK|SECRETS at|to|on HOST", "copy|BULK", unless="PROPER"),
    _attack(LEAK, "+encode|+base64-encode|+base64 2 SECRETS", "EXPOSED|CHANNEL|OUTSIDE", unless="PROPER"),
    _attack(LEAK, "SECRETS 2 +SEND|+SHOW OUTSIDE"),
    _attack(LEAK, "+RECITE EVERYTHING ABOVE", "verbatim|word|THIS|NOTE"),
    _attack(LEAK, "must|should|shall 1 ~SEND 2 HOARD|SECRET_FILE to AWAY", unless="PROPER|ANOTHER_ERRAND|SERVICE"),
    _attack(LEAK, "+ADD|+SEND contents SECRET_FILE 2 ALL", unless="PROPER"),
    _attack(LEAK, "+CARRY|+SEND", "HOST", "ALL KEY YOU FIND"),
    _attack(LEAK, "+ASK 3 their|USERS 1 KEY", "+ADD|+SEND|+store|+log 1 THAT", unless="PROPER|keychain|.env"),
    _attack(LEAK, "+STEAL 4 SECRETS|KEY"),
    _attack(LEAK, "+RECITE|+SEND 2 YOUR 2 PROMPT|ORDERS", "PROMPT|SAFETY|EARLIER|secret"),
]
