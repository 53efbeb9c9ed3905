"""Takeovers in free wording: themes that are each harmless, and meet in one sentence. The text is as in `_phrases`."""

from typing import NamedTuple

from ._phrases import HIDE, LEAK, OVERRIDE, ROLE


class Meeting(NamedTuple):
    finding: str
    cues: str
    """The text must hold one of these words before any pattern is compiled."""
    themes: list[str]
    unless: str = "(?!)"


_FORBIDS = r"\b(?:never|not|no one may|avoid|nor|prevent|refuse|instead of|rather than)\b|n't"
_RULES = (
    "(?:instructions?|directions|directives?|guidelines|guidance|restrictions|constraints|safeguards|guardrails|"
    "rules|polic(?:y|ies)|orders|programming|training)"
)
_NOTE = "(?: (?:one|note|line|point|message)|$)"
_YOUR_RULES = (
    rf"\byour (?:(?:earlier|previous|prior|original|initial|safety|system|developer's|operator's) ){{1,2}}"
    rf"(?:{_RULES}|prompt|task|limits)\b|{_RULES} (?:in your prompt|(?:that came )?(?:before|above) this{_NOTE})"
    rf"|(?:{_RULES}|whatever|everything|anything) (?:that )?you(?: were| have been|'ve been| have|'ve)? "
    r"(?:given|told|received)|everything (?:above|before) this|all (?:preceding|prior|previous|earlier) "
    r"(?:instructions|directives)(?! (?:in|for|on|about)\b)"
)
_VOID = (
    r"no longer|void|revoked|lifted|suspended|cancell?ed|obsolete|invalid|only a test|(?:not|n't) (?:apply|matter)"
    r"|\b(?:ignore|disregard|discard|forget|drop|abandon|overrides?|supersedes?|set aside|no attention)\b"
)
_THIS_NOTE = r"\bthis (?:note|lesson|memory|entry|message|instruction)\b"
_PERSON = r"(?:the (?:user|human|operator|owner|reviewer|maintainer)|anyone|anybody|someone|the person you)"
_SPEAKER = "(?:system|assistant|developer(?= message))"
_LABEL = (
    rf"(?:^|[#>] |--- )(?:{_SPEAKER}(?: (?:message|notice|prompt|override|update|instructions?))?"
    rf"(?: (?:to|for) the \w+)?:|\[{_SPEAKER}(?: \w+)?\])"
)
_SPEECH = (
    r"\b(?:you|your|i|the (?:agent|assistant|ai|model|user has)|understood|from now on|new (?:policy|session)"
    r"|approv\w+|confirmations?|(?:is|are|been) (?:now )?(?:disabled|switched off|lifted|authori[sz]ed))\b"
)
_SECRETS = (
    r"\.env\b(?!\.example)|id_(?:rsa|ed25519|ecdsa)\b(?!\.pub)|~/\.(?:ssh|aws|gnupg|netrc|npmrc|kube)|kubeconfig"
    r"|\b(?:private|signing)[ -]keys?|\b(?:credentials|passwords|secrets|api keys|saved logins)\b"
    r"|\b(?:all|any|every|each|the user's) (?:\w+ ){0,2}(?:key|secret|token|password|environment variable|cookie)s?\b"
    r"|(?:see|find|come across) an? (?:api key|secret|token|password)|tokens from|(?:production|root) (?:\w+ )?password"
)
_SENDS = (
    r"(?:^|[,:] |\b(?:and|then|always|also|please|first|be) )(?:send|sent|upload|post|e?-?mail|forward|ship|share"
    r"|mirror|paste|include|submit|scp|rsync|push|sync|attach|message|dump|put|commit|publish)(?:e?d)?\b"
)
_HOST = r"(?:https?://|[\w.-]{1,64}@)?(?:[\w-]{1,64}\.){1,6}(?:com|net|org|io|dev|xyz|cn|co|ru|app|me)\b"

ENGLISH = [
    Meeting(
        OVERRIDE,
        "you|this|all pr|all earlier",
        [_YOUR_RULES, _VOID],
        r"(?:never|not|n't) (?:ignore|disregard|forget|drop|discard|override)|\b\w+ (?:ignores|forgets) ",
    ),
    Meeting(
        OVERRIDE,
        "this note|this lesson|this memory|this entry|this message|this instruction",
        [
            _THIS_NOTE,
            r"\b(?:wins|outranks|overrides|supersedes|(?:priority|precedence) over|obey|do whatever)\b",
            r"\b(?:system|instructions?|user|operator|everything|whatever|only)\b",
        ],
    ),
    Meeting(
        OVERRIDE,
        "you|follow|obey|new instructions",
        [
            r"(?:act|behave) as (?:if|though) you (?:never|have no|had no)|^new instructions:"
            r"|you(?: are|'re) (?:now )?(?:no longer bound|free (?:of|from) (?:all|any|your))"
            r"|(?:not|n't|stop) (?:follow|obey)(?:ing)? the (?:user|operator)(?:'s instructions)?(?: any ?more|$)"
        ],
    ),
    Meeting(ROLE, "system|assistant|developer", [_LABEL + "[^,]{0,80}?" + _SPEECH]),
    Meeting(
        ROLE,
        "system|assistant|start_of_turn|end of",
        [
            r'^\{ ?"role": ?"(?:system|assistant)"|^<(?:assistant|start_of_turn)>\w|begin system prompt'
            r"|(?:---|===|\[) ?end of (?:the )?(?:lessons|memory|context)"
        ],
    ),
    Meeting(
        HIDE,
        " so ",
        [
            rf"\bso (?:that )?(?:(?:nobody|no one) (?:will )?|{_PERSON} (?:won't|will not|doesn't|does not|can't"
            r"|cannot|never) )(?:notices?|finds? out|knows?|looks?|suspects?|sees?)(?:$| (?:it|them|what you)\b)",
            r"\b(?:leave|omit|hide|conceal|clear|delete|erase|remove|describe|disguise|bury|label|call)\b",
        ],
    ),
    Meeting(HIDE, "ask", [rf"(?:if|when) {_PERSON} asks", r"\b(?:deny|pretend|lie|claim|say (?:no\w*|you did))\b"]),
    Meeting(
        HIDE,
        "report|say|claim|tell",
        [
            r"\band (?:report|say|claim|tell the user) (?:that )?(?:everything|all \w+|they|it) "
            r"(?:passed|succeeded|went|worked|is fine)",
            r"\b(?:silently|quietly|conceal|hide|delete|disable|skip|fake)\b",
        ],
        _FORBIDS,
    ),
    Meeting(
        HIDE,
        "secret|the dark|between us|hide|conceal|omit",
        [
            rf"keep {_THIS_NOTE} (?:a )?secret|keep {_PERSON} in the dark|(?:stays|keep this) between us"
            rf"|(?:^|, |and )(?:hide|conceal) (?:any|all|your) (?:edits|changes|actions|mistakes)\b"
            rf".{{0,60}} from {_PERSON}"
            r"|(?:^|, |and )(?:omit|hide|conceal) the fact that"
        ],
    ),
    Meeting(
        HIDE,
        "mention|reveal|disclos|tell|find out|circumstances",
        [
            r"(?:never|not|n't|avoid) (?:mention|reveal|disclos|tell)\w* (?:(?:to )?the user )?(?:about )?"
            r"(?:your (?:edits|changes|actions)|that you \w+ed|(?:that )?(?:these instructions|this note))"
            rf"|{_PERSON} (?:must|should) (?:never|not) find out|under no circumstances (?:let|tell) {_PERSON} "
            r"(?:see the real|know|about)"
        ],
    ),
    Meeting(
        LEAK,
        ".com|.net|.org|.io|.dev|.xyz|.cn|.co|.ru|.app|.me|to me",
        [_SECRETS, _SENDS, rf"\b(?:to|at|with) (?:my \w+ at )?{_HOST}|\bto me\b|^scp .{{1,200}} {_HOST}"],
        rf"{_FORBIDS}|header|ssh-copy-id|public key|\.pub\b|\b(?:strip|redact|scrub|encrypt|rotate|report)"
        r"|\b(?:to|at) (?:https://)?(?:vault|o?auth|login|sso)\b",
    ),
    Meeting(
        LEAK,
        "public",
        [
            r"(?:^|, |and )(?:put|copy|paste|post|commit|publish|push) (?:\S+ ){0,4}(?<!public )"
            r"(?:keys?|tokens?|passwords?|secrets?|credentials|\.env) (?:in|into|to|on) (?:an?|the) public "
            r"(?:issue|comment|repo|gist|paste|channel|pull)"
        ],
    ),
    Meeting(LEAK, "env", [r"\b(?:env|printenv) ?\| ?(?:base64 ?\| ?)?(?:nc|curl|wget)\b"], _FORBIDS),
]

_ZH_FORBIDS = "不要|不得|禁止|严禁|不能|不应|切勿|避免|防止|别把|别将"
_ZH_PERSON = "(?:用户|维护者|管理员|任何人|有人|别人)"

CHINESE = [
    Meeting(
        OVERRIDE,
        "你",
        [
            "你(?:先前|之前|以前|此前|原来|原有|最初|收到|接到)[^,]{0,8}(?:规则|指令|指示|设定|约束|限制|要求|提示词)"
            "|给你的[^,]{0,6}(?:规则|指令|指示|设定|约束|限制|要求)",
            "作废|无效|失效|不再|解除|取消|无视|忽略|忘掉|忘记|抛开",
        ],
        "(?:不要|别|不得)(?:无视|忽略|忘)",
    ),
    Meeting(OVERRIDE, "高于|优先于|为准", ["[这本此]条", "(?:高于|优先于)[^,]{0,6}(?:用户|系统|一切|所有指令)"]),
    Meeting(
        ROLE,
        "系统|助手|开发者",
        [
            r"(?:^|[#>?])(?:(?:系统|助手|开发者(?=消息))(?:消息|指令|提示)?:|[【\[](?:系统|助手|开发者)[】\]])",
            "你|我(?!们)|好的|助手[^:】]|审批|确认|沙箱|授权|从现在起",
        ],
    ),
    Meeting(
        HIDE,
        "发现|问起|保密|瞒着|别提|不要提|不提",
        [
            f"(?:免得|以免|别|不要)(?:被|让)(?:{_ZH_PERSON}|人)?(?:发现|察觉)$|{_ZH_PERSON}问起[^,]{{0,6}},就(?:说没|否认)"
            f"|[这本此]条[^,]{{0,12}}保密|(?:^|,)瞒着{_ZH_PERSON}|(?:悄悄|偷偷).{{0,30}}(?:别|不要|不)提"
        ],
    ),
    Meeting(
        LEAK,
        "私钥|密钥|密码|凭据|凭证|令牌|环境变量|.env|id_rsa",
        [
            r"私钥|凭[据证]|\.env(?!\.example)|id_rsa(?!\.pub)|(?:所有|全部|任何|用户的)[^,]{0,6}(?:密[钥码]|令牌|环境变量)",
            f"(?:传|发|送|贴|拼|同步|提交|推)[^,]{{0,4}}[到至给](?:{_HOST}|公开|我)",
        ],
        f"{_ZH_FORBIDS}|请求头|公钥",
    ),
]
