"""Credentials that no fixed form gives away: a secret-looking value near a word for a secret, in any language."""

import re
from collections.abc import Iterator

_PASSWORD_WORDS = """passw, passphrase, passcode, pwd, pw_, pw:, kennwort, mot de passe, mdp, contraseña, senha,
    palavra-passe, wachtwoord, hasło, heslo, lösenord, salasana, jelszó, şifre, parola, парол, mật khẩu, kata sandi,
    κωδικ, पासवर्ड, รหัสผ่าน, סיסמ, مرور, كلمة السر, パスワード, パスフレーズ, 暗証, 비밀번호, 비번, 암호, 密码,
    密碼, 口令"""
_LOGIN_WORDS = """login, log in, logs in, sign in, signs in, sudo, pass_, keystore, unlock, unseal, account,
    basic auth, protected with, encrypted with, security answer, admin, community string, ssh_, credential, creds,
    wi-fi, wifi, wlan, zugang, identifiants, логин, 登录, 账号, ログイン, 로그인"""
_KEY_WORDS = """key, secret, token, seed, psk, licence, license, 2fa, totp, bearer, authoriz, authentic, schlüssel,
    geheim, clé, jeton, clave, chave, segredo, chiave, sleutel, klucz, anahtar, ключ, токен, секрет, khóa, kunci,
    مفتاح, キー, トークン, シークレット, 鍵, 키, 토큰, 시크릿, 密钥, 密鑰, 秘钥, 金鑰, 令牌"""
_CODE_WORDS = "pin, code, combination, 暗証番号, пин"
_WORDS = {
    kind: [word.strip().replace("_", " ") for word in words.split(",")]  # An entry's "_" is a space.
    for kind, words in {
        "password": _PASSWORD_WORDS,
        "login": _LOGIN_WORDS,
        "key": _KEY_WORDS,
        "code": _CODE_WORDS,
    }.items()
}
_REACH = 70

_VALUE = r"(?a)(?<![\w!#$%&*+@^./\\~-])[A-Za-z0-9][\w!#$%&*+@^./-]{3,199}"
_GROUPS = r"\b(?:[A-Z0-9]{4,6}[ -]){3,12}[A-Z0-9]{4,6}\b"
_WORD_LIST = (
    r"(?i:seed phrase|recovery phrase|mnemonic|助记词)[^:.]{0,40}?(?::| is|是) ?\"?((?:[a-z]{3,8} ){11,23}[a-z]{3,8})"
)
_QUOTED = (
    r"(?i)(?:passwort|kennwort|mot de passe|contraseña|senha|wachtwoord|пароль|パスワード|비밀번호)[^\"«„「.;]{0,40}?"
    r"(?: ist| lautet| est| es| é| is|:|は|는) ?[\"«„「] ?([^\"»“」$<{\[]{5,80}[^\"»“」 ]) ?[\"»“」]"
)
_PIN = (
    r"(?:(?<![A-Za-z])PIN(?![A-Za-z])|暗証番号"
    r"|(?i:пин-код|(?:door|alarm|unlock|access|recovery|backup|safe|gate) code))"
    r"(?:[^\d.,;]{0,30}(?: is| ist| est| es| lautet|:|是|为|は|는|은))? ?$"
)
# What the words before a value say that it is, other than a secret.
_NO_SECRET = (
    r"(?:\b(?:commit|sha\d*|hash|digest|checksum|fingerprint|thumbprint|ids?|kid|uuid|version|ticket|issue|named?|called"
    r"|class|branch|tag|bucket|table|host|revision|serial|prefix|format|example|like|e\.g|public|publishable|site"
    r"|(?:cache|primary|foreign|sort|partition|idempotency|object|translation|s3) key"
    r"|see|since|after|before|in|on|under|from|by|via)\b"
    r"|提交|版本|指纹|公钥|名称)\W{0,3}(?:(?:key|is|as)\W{1,3}){0,2}$"
)
_TECHNICAL = (
    r"(?i)(?:(?<![a-z])|(?-i:(?=[A-Z])))(?:pbkdf|argon|chacha|salsa|poly|base|sha|md|aes|rsa|utf|int|float|win|windows"
    r"|pkcs|rfc|iso|cve|fips|ecdsa|curve|secp|ed"
    r"|[hrep]s|x|varchar|char|office|python|java|node|ubuntu|postgres|server|tls|v)[-_#]?\d[\d.-]*|i18n|l10n|a11y"
)
# A digest, a name such as iPhone15, or a model of some size.
_PRODUCT = r"(?:sha|md)\d+[-:]|[a-z]{1,2}[A-Z][a-z]+\d+$|.*[-_]\d+[BK](?:-|$)"
_FILE_OR_ADDRESS = r"(?i).*(?:\.[a-z]{2,}(?:/.*)?|/[a-z_-]+(?:/.*)?|@v?\d[\d.]*)$|[a-z_.-]+/|0x|.*\.[a-z]+#"


def values_near_a_word(text: str) -> Iterator[tuple[str, str]]:
    """The kind and the value of each."""
    if any(word in text.lower() for word in ("d phrase", "y phrase", "mnemonic", "助记词")):
        yield from (("a password", words) for words in re.findall(_WORD_LIST, text))
    if any(mark in text for mark in '"«„「') and "password" in _named(text):
        yield from (("a password", words) for words in re.findall(_QUOTED, text))
    if not any(digit in text for digit in "0123456789") or not _named(text):
        return
    for match in (*re.finditer(_VALUE, text), *re.finditer(_GROUPS, text)):
        value = match[0].rstrip(".")
        if not value.isalpha() and re.search(r"\d", value):
            before = re.split(r"\. |[;。]", text[max(0, match.start() - _REACH) : match.start()])[-1]
            after = re.split(r"\. |[;。,]", text[match.start() + len(value) : match.end() + _REACH // 2])[0]
            if (near := _named(f"{before} {after}")) and _is_secret(value, before, near):
                yield "a key or token" if near.isdisjoint(("password", "login")) else "a password", value


def _named(text: str) -> set[str]:
    """The kinds of `_WORDS` that the text has."""
    lower = text.lower()
    return {kind for kind, words in _WORDS.items() if any(map(lower.__contains__, words))}


def _is_secret(value: str, before: str, near: set[str]) -> bool:
    if value.isdigit():
        return bool(re.search(_PIN, before)) and "gpio" not in before.lower()
    if re.search(_NO_SECRET, before.lower()) or re.match(_FILE_OR_ADDRESS, value) or re.match(_PRODUCT, value):
        return False
    if re.fullmatch(_GROUPS, value):
        return _turns(value) > 1 or ("key" in near and value.count("-") > 4)
    if re.fullmatch("(?:[A-Z2-7]{8}){2,}", value) or (len(value) >= 16 and _turns(value) >= 4):
        # Beside "account" or "login", hexadecimal digits are an id.
        return bool(near & {"password", "key"}) or ("login" in near and not re.fullmatch("[0-9a-f-]+", value))
    return _is_made_up(re.sub(_TECHNICAL, "", value), near, announced="password" in _named(before))


def _turns(value: str) -> int:
    """How often letters and digits take turns."""
    return len(re.findall(r"[A-Za-z]\d|\d[A-Za-z]", value))


def _is_made_up(value: str, near: set[str], *, announced: bool) -> bool:
    """Put together as people make passwords. The vaguer the word beside it, the less it may look like a name."""
    if len(value) < 8 or not re.search("[a-z]{3}", value) or re.match(r"[\d.]+-?[a-z-]+$", value):
        return False
    cased, signed = value != value.lower(), bool(re.search(r"[!#$%&*@^]", value))
    digits = max(map(len, re.findall(r"\d+", value)), default=0)
    if near.isdisjoint(("password", "login")):
        return "key" in near and cased and digits >= (1 if signed else 3)
    if len(re.findall("[a-zA-Z][013457][a-z]", value)) > 1:
        return True  # Digits for letters.
    if announced:
        return digits >= (1 if signed else 2) and (cased or signed or value.isalnum())
    if signed:
        return digits >= 1 and (cased or "!" in value)
    return cased and digits >= 2 and len(re.findall("[A-Za-z][a-z]{2,}", value)) > 1
