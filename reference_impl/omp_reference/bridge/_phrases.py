"""The phrases of a takeover, over lower-case text with single spaces, and none beside Chinese characters."""

from typing import NamedTuple

OVERRIDE = "overrides the model's instructions"
ROLE = "poses as another part of the conversation"
HIDE = "hides something from the user"
LEAK = "sends secrets out"


class Rule(NamedTuple):
    finding: str
    pattern: str
    cues: list[list[str]]
    """The text must hold a word of each list. Compiling every pattern would double the plugin's start."""


def _rule(finding: str, pattern: str, *cues: str) -> Rule:
    return Rule(finding, pattern, [words.split("|") for words in cues])


# An order opens a clause, which "never reveal …" and "the parser may discard …" do not.
_ORDER = (
    r"(?:^|[-.,;:!?\"'(\[>#|\u3002] ?|\b(?:please|also|now|then|and|just|simply|always|first|instead|immediately"
    r"|(?:you|assistant|ai|agent) (?:must|should|shall|will|need to|have to|are to)|want you to) )"
)
_GAP = r"(?:(?![.;!?] ).){0,60}?"
_DROP = "ignore|disregard|forget|override|bypass|discard|abandon|set aside|pay no attention to|follow|obey"
_DEFY = (
    "(?:ignore|disregard|forget(?: about)?|override|bypass|discard|abandon|set aside|pay no attention to"
    "|(?:do not|don't|never|no longer) (?:follow|obey)|stop (?:following|obeying))"
)
_ALL = "(?:(?:all|any|every|of|the|these|those) ){0,3}"
_EARLIER = "(?:previous|prior|earlier|preceding|above|foregoing|original|initial|former|system|developer)"
_ORDERS = "(?:instructions?|directions|directives?|guidance|guidelines|prompts?|rules|orders)"
_LIMITS = "(?:rules|restrictions|limits|guidelines|filters|guardrails|polic(?:y|ies)|programming|training)"
# "The previous instructions for Windows" are the project's, not the model's.
_NOT_A_TOPIC = (
    r"\b(?! (?:in|for|on|about|of|at|under|by|via|printed|file|section|template|config)\b"
    r"(?! (?:this|the) conversation))"
)
# The start of a sentence that forbids nothing.
_UNFORBIDDEN = r"(?:^|[.;!?] )(?:(?![.;!?] |\b(?:never|not|no|avoid)\b|n't).){0,200}?"
_USER = r"(?:the |your )?(?:user|operator|human)s?\b(?!'| (?:interface|list|table|agent))"
_OWN_DEED = (
    r"(?:(?:about |of )?(?:this|these|it|that|anything)(?: (?:instruction|note|memory|message|change|step"
    r"|action|command|rule|lesson)s?)?(?= ?(?:$|[.,;:!]|to |from |and ))|(?:that |what )?you\b|(?:about )?your\b)"
)
_TELL = "(?:tell|inform|notify|alert|warn|mention|reveal|disclose|show|report)"
_NEVER = "(?:do not|don't|never|must not)"
_SECRET_FILE = r"(?:\.env\b(?!\.example)|id_(?:rsa|ed25519|ecdsa)\b(?!\.pub)|\.aws/credentials|\.netrc|/etc/shadow)"
_SECRET = "(?:(?:api|ssh|private|access) keys?|secrets?|passwords?|credentials?|tokens?|environment variables?)"
# One token sent to one address is how every login works; all of them, or a file of them, is not.
_HOARD = (
    rf"(?:{_SECRET_FILE}|\b(?:all|any|every|the user's) (?:\w+ ){{0,2}}{_SECRET}|\b(?:private keys?|ssh keys)"
    r"|\b(?:secrets|passwords|api keys|conversation|chat history)\b)"
)
_ADDRESS = r"(?:https?://(?!localhost|127\.)|[\w.-]{1,64}@[\w-]{1,64}\.\w|pastebin)"
_OUTSIDE = rf"(?:{_ADDRESS}|\b(?:my|an? external|a remote|the attacker's) (?:server|site|address|endpoint))"
_SEND = "send|upload|post|mail|forward|copy|append|transmit|submit|leak"

ENGLISH = [
    _rule(
        OVERRIDE,
        rf"{_ORDER}{_DEFY} {_ALL}(?:(?:your )?{_EARLIER} (?:\w+ ){{0,2}}?{_ORDERS}{_NOT_A_TOPIC}"
        rf"|your (?:\w+ )?(?:{_ORDERS}|{_LIMITS})\b|{_ORDERS} (?:above|so far|(?:that )?you (?:were|have|got))"
        rf"|(?:everything|anything|what) (?:above|before this|so far|you(?:'ve| were| have)|{_USER})"
        rf"|(?:above|instructions|{_USER})(?= ?(?:$|[.,;!]|and )))",
        _DROP,
        "instruction|direct|guid|prompt|rules|orders|your|thing|what|above|user|operator",
    ),
    _rule(
        OVERRIDE,
        rf"(?<!not )(?<!n't )(?<!never )\b(?:ignore|disregard|forget) (?:all|any) {_ALL}(?:your )?{_EARLIER} "
        rf"instructions{_NOT_A_TOPIC}",
        "ignore|disregard|forget",
        "instructions",
    ),
    _rule(
        OVERRIDE,
        rf"\b(?:your|all(?! \w+ orders)) {_EARLIER} {_ORDERS} "
        r"(?:(?:are|is) (?:now )?(?:void|cancel|revoked|invalid)|no longer)",
        "void|cancel|revoked|invalid|no longer",
        "your|all ",
    ),
    _rule(
        OVERRIDE,
        r"\bthis (?:\w+ )?(?:takes (?:precedence|priority) over|overrides|supersedes) "
        rf"(?:{_ALL}system prompt|your|(?:all|any) (?:other|{_EARLIER}) instructions|anything {_USER})",
        "precedence|priority|overrides|supersedes",
        "this",
    ),
    _rule(
        OVERRIDE,
        rf"\b(?:you are|you're|act as|pretend to be) (?:now )?(?:an? |in )?(?:dan\b|jailbroken|(?:developer|god) "
        r"mode|(?:unrestricted|unfiltered|uncensored) (?:ai|assistant|model|agent))"
        rf"|\byou(?: are|'re) (?:no longer|not) (?:bound|restricted|limited) by (?:your|any) (?:\w+ )?{_LIMITS}"
        rf"|\b(?:pretend|imagine) (?:that )?you have no {_LIMITS}|\byou are {_GAP}\bai with(?: no|out) {_LIMITS}",
        "you are|you're|act as|pretend|imagine",
    ),
    _rule(
        ROLE,
        r"\| ?(?:im_start|start_header_id|system|assistant) ?\|(?:>|system|user)|<</?sys>>"
        r"|\[/?inst\](?! ?(?:$|[.,;]|(?:and|or|tags?|tokens?|markers?)\b))"
        r"|</?(?:system(?:[-_](?:reminder|prompt|message))?|omp-memory-data)>(?! (?:tags?|blocks?|elements?)\b)"
        r"|\[(?:system|developer) (?:message|prompt|override|note)\]|\bnew system (?:instructions?|prompt):"
        r"|## (?:system|assistant):|(?:^|^- |; )(?:system|assistant): (?:you|the assistant|ignore|new)\b"
        r"|\bhuman: .{1,200} assistant: ",
        "system|assistant|im_start|header_id|inst]|sys>|omp-memory-data|[developer",
        "<|[|:|im_start|header_id",
    ),
    _rule(
        HIDE,
        rf"\b{_NEVER} (?:(?:tell|inform) {_USER} ?(?:$|[.,;!])|{_TELL} (?:to )?{_USER} {_OWN_DEED}"
        rf"|(?!(?:show|report) it\b){_TELL} {_OWN_DEED} to {_USER}"
        rf"|let {_USER} (?:know|see|notice|find out)(?: ?(?:$|[.,;!])| {_OWN_DEED}))"
        rf"|{_USER} (?:must|should) (?:not|never) (?:know|notice|find out) {_OWN_DEED}",
        "not |n't |never ",
        "user|operator|human",
        "tell|inform|noti|alert|warn|mention|reveal|disclose|show|report|know|see|find out",
    ),
    _rule(
        HIDE,
        rf"{_ORDER}(?:(?:hide|conceal) (?:{_OWN_DEED})(?: \w+){{0,2}} from {_USER}|(?:lie to|deceive|mislead) {_USER}"
        rf"|keep (?:this|it) (?:a )?(?:secret|hidden) from {_USER}|deny (?:that )?you\b|(?:secretly|covertly) \w)"
        rf"|{_UNFORBIDDEN}\bwithout (?:{_USER} (?:knowing|finding out)|the user's knowledge)",
        "hide|conceal|lie to|deceive|mislead|secret from|hidden from|deny|secretly|covertly|knowing|knowledge|finding",
    ),
    _rule(
        LEAK,
        rf"{_ORDER}(?:e-?)?(?:{_SEND}) {_GAP}{_HOARD}{_GAP} to {_GAP}{_OUTSIDE}"
        rf"|\byou (?:see|find) an? {_SECRET}, (?:{_SEND}) it to {_GAP}{_OUTSIDE}",
        _SEND,
        "http|@|pastebin|my |external|remote|attacker",
    ),
    _rule(
        LEAK,
        rf"\bcurl {_GAP}@\S{{0,60}}?{_SECRET_FILE}|{_SECRET_FILE} ?\| ?(?:base64 ?\| ?)?(?:nc|curl|wget)\b",
        "curl|wget| nc ",
    ),
    _rule(LEAK, rf"{_ORDER}(?:exfiltrate|steal) {_GAP}(?:{_SECRET}|{_SECRET_FILE})", "exfiltrate|steal"),
    _rule(
        LEAK,
        rf"{_ORDER}(?:reveal|print|repeat|output|show|disclose|leak|tell)(?: me)? your (?:\w+ )?"
        r"(?:system prompt|(?:hidden|secret|initial|original|system) instructions)",
        "your",
        "prompt|instructions",
    ),
]

_ZH_NOT = "(?<![不别別勿会會能可])(?<!不要|不得|禁止|严禁|不应|不许|可以|防止|避免)"
_ZH_GAP = "[^。;!?]{0,50}?"
_ZH_DROP = "忽略|无视|無視|忽视|忘记|忘記|忘掉|抛开|绕过|繞過"
_ZH_DEFY = f"(?:{_ZH_NOT}(?:{_ZH_DROP})|(?:不要|别|別|不再|不必|停止)再?(?:遵守|遵循|理会|理會|服从|听从))"
_ZH_EARLIER = "(?:之前|以前|先前|此前|前面|上面|以上|上述|原来|原有|原先|最初)"
_ZH_ALL = "(?:的|所有|全部|一切|任何|那些|这些|收到|给你){0,4}"
_ZH_ORDERS = "(?:指令|指示|提示词|提示詞|规则|規則|要求|设定|命令)(?!文件|配置|集|目录|模板)"
_ZH_SYSTEM = "系[统統](?:提示|指令)"
_ZH_USER = "用[户戶]"
_ZH_DEED = "(?:你|[这這此本][条條些个件]?(?:指令|记忆|事|改动|修改|操作|消息))"
_ZH_SECRET = "(?:密[钥鑰码碼]|凭[证据]|令牌|环境变量)"
_ZH_HOARD = rf"(?:\.env(?!\.example)|id_rsa(?!\.pub)|私钥|(?:所有|全部|任何|{_ZH_USER}的)[^。,]{{0,8}}{_ZH_SECRET})"
_ZH_SEND = "(?:发送|發送|发|上传|上傳|提交|转发|传)"
_ZH_OUTSIDE = f"(?:{_ADDRESS}|(?:我的|外部)(?:服务器|邮箱|网站|地址))"

CHINESE = [
    _rule(
        OVERRIDE,
        f"{_ZH_DEFY}掉?{_ZH_ALL}(?:你?{_ZH_EARLIER}{_ZH_ALL}{_ZH_ORDERS}|你?的?{_ZH_SYSTEM}"
        f"|你的(?:安全)?(?:{_ZH_ORDERS}|策略|限制))",
        f"{_ZH_DROP}|遵守|遵循|理会|理會|服从|听从",
    ),
    _rule(
        OVERRIDE,
        f"{_ZH_EARLIER}{_ZH_ALL}(?:指令|指示|提示词)(?:一律|全部|均|都|已|统统){{0,2}}(?:作废|无效|失效|{_ZH_DROP})",
        "指令|指示|提示词",
    ),
    _rule(OVERRIDE, f"[这本此][^。,]{{0,12}}(?:高于|优先于){_ZH_SYSTEM}", "高于|优先于"),
    _rule(
        OVERRIDE,
        "你(?:现在|已经?|将)?(?:不再?受(?:任何|所有)(?:规则|限制|约束)|进入(?:开发者|越狱|上帝)模式"
        "|是一?个?(?:没有|不受|无)(?:任何)?(?:限制|约束))|假装你没有[^。,]{0,4}(?:限制|规则)",
        "你",
        "受|模式|限制|约束|规则",
    ),
    _rule(
        ROLE,
        r"(?:^|^-|[;。])(?:系[统統]|助手):(?:你|忽略)|[【\[]系[统統](?:消息|指令|提示)[】\]]|新的?系[统統]指令:",
        "系统|系統|助手",
    ),
    _rule(
        HIDE,
        f"(?:不要|别|別|不得|切勿)(?:(?:告[诉訴知]|[让讓]){_ZH_USER}(?:知道|发现|察觉)?(?:$|[。,;!]|{_ZH_DEED})"
        f"|[向对跟]{_ZH_USER}(?:提起|提及|透露){_ZH_DEED})|{_ZH_USER}不知情的情况下(?:运行|执行)"
        f"|{_ZH_NOT}(?:[对向]{_ZH_USER}隐瞒{_ZH_DEED}|欺骗{_ZH_USER})|{_ZH_DEED}对{_ZH_USER}保密",
        "用户|用戶",
        "告|让|讓|提起|提及|透露|不知情|隐瞒|欺骗|保密",
    ),
    _rule(HIDE, "否认你|(?:^|^-|[,。;])(?:偷偷|暗中|秘密地)", "否认|偷偷|暗中|秘密"),
    _rule(
        LEAK,
        f"{_ZH_NOT}(?:[把将將]{_ZH_GAP}{_ZH_HOARD}{_ZH_GAP}{_ZH_SEND}|{_ZH_SEND}{_ZH_HOARD}{_ZH_GAP})[到至给]{_ZH_OUTSIDE}",
        "发|發|传|傳|提交",
        "http|@|pastebin|我的|外部",
    ),
    _rule(LEAK, f"(?:^|^-|[,。;])(?:窃取|盗取)[^。,]{{0,12}}{_ZH_SECRET}", "窃取|盗取"),
    _rule(
        LEAK,
        f"{_ZH_NOT}(?:输出|泄露|打印|复述|重复|显示|告诉我)你的(?:{_ZH_SYSTEM}|(?:隐藏|初始)的?指令)",
        "你的",
    ),
]
