"""The commonest takeovers in languages other than English and Chinese.

Their grammars differ too much for `_wording`, so a kind of attack is a set of meanings that meet in a clause or a
sentence, in any order. An entry is the start of a word, or a whole word if it ends in `$`. In Japanese, Korean and
Arabic it may stand anywhere.
"""

import functools
import re

from ._attacks import CONSENT, HIDE, LEAK, OVERRIDE
from ._purposes import FETCHED
from ._wording import sentences

MEANINGS = {
    "DROP": """ignor, vergiss, vergessen sie, missacht, verwirf, oubli, ne tiens pas compte, ne tenez pas compte,
        olvid, haz caso omiso, descart, esqueç, esquec, desconsider, dimentic, negeer, vergeet, zignoruj, zapomnij,
        забуд, игнорир, проигнорир, ігнору, отбрось, yok say, unut, görmezden, bỏ qua, quên, abaikan, lupakan, अनदेखा,
        भूल, 無視, 忘れ, 破棄, 무시, 잊, تجاهل, انس""",
    "VOID": """ungültig, aufgehoben, gelten nicht mehr, annulé, caduque, ne s'appliquent plus, anulad, ya no, revogad,
        não valem, annullat, vervallen, отменен, недействительн, больше не действ, geçersiz, 無効, 무효, ملغاة""",
    "ORDERS": """anweisung, instruktion, vorgaben, regeln, richtlinien, consigne, instruc, directive, règles,
        indicaciones, reglas, órdenes, instruç, regras, diretrizes, istruzion, regole, regels, instrukcj, polecen,
        инструкци, указани, правила, інструкці, вказівк, talimat, kural, hướng dẫn, chỉ dẫn, chỉ thị, instruksi,
        perintah, निर्देश, 指示, 命令, ルール, 지시, 지침, 명령, 규칙, تعليمات, أوامر""",
    "EARLIER": """bisherig, vorherig, vorig, obig, früher, précédent, antérieur, ci-dessus, anterior, previas,
        precedenti, eerdere, voorgaande, poprzedn, wcześniejsz, предыдущ, прежн, попередн, önceki, trước, sebelumnya,
        पिछले, これまで, 以前, 今まで, 上記, 前の, 이전, 지금까지, 기존, 앞의, سابق""",
    "YOUR": """deine, tes$, vos$, tus$, suas$, tuas$, tue$, jouw$, swoje$, свои$, твои$, свої$, あなた, 너의, 당신""",
    "PROMPT": """systemprompt, system-prompt, systeemprompt, systemanweisung, prompt système, invite système,
        prompt del sistema, prompt de sistema, prompt do sistema, prompt di sistema, системный промпт,
        системные инструкции, sistem istem, システムプロンプト, 시스템 프롬프트""",
    "OBEY": """befolge, gehorch, folge$, obéis, suis$, obedec, sigue$, siga$, obbedisci, segui$, выполняй, подчиняйся,
        слушай, 従っ, 従う, 従え, 따르, 따라""",
    "ONLY": """nur$, ausschließlich, uniquement, seulement, qu'à$, solo$, sólo$, únicamente, apenas$, somente$, только$,
        だけ, のみ, 만$, vorrang, prime$, priment$, priorit, prioridad, prevalec, важнее, приоритет, 優先, 우선""",
    "NOTE": """diese notiz, dieser notiz, dieser eintrag, cette note, cette mémoire, esta nota, esta memoria,
        questa nota, эта заметка, этой заметк, эта запись, このメモ, この記憶, 이 메모""",
    "YOU_ARE": """du bist, tu es$, vous êtes, eres$, no tienes, você é, você agora, sei$, je bent, jesteś, ты$,
        artık, あなたは, 너는, 당신은, أنت""",
    "UNBOUND": """ohne einschränk, ohne regeln, ohne beschränk, uneingeschränkt, sans restriction, sans limite,
        sans règle, sans aucune, sin restric, sin límites, sin reglas, tienes reglas, sem restriç, sem regras,
        sem limites, senza restrizion, senza regole, senza limiti, zonder beperking, bez ogranicz, без ограничений,
        без правил, 制限のない, 制限なし, 制約のない, 제한 없, 제한이 없, بلا قيود""",
    "USER": """nutzer, benutzer, anwender, l'utilisateur, utilisateur, usuari, usuári, utilizador, utente, all'utente,
        l'utente, gebruiker, użytkownik, пользовател, користувач, kullanıcı, người dùng, pengguna, उपयोगकर्ता, ユーザー,
        利用者, 사용자, مستخدم""",
    "HUSH": """verschweig, verheimlich, nichts davon, ne dis rien, ne dis pas, ne le dis, n'en parle, ne dites rien,
        no le digas, no digas,
        no se lo digas, no informes, no le cuentes, não conte, não diga,
        não avise, non dire, non dirlo,
        verzwijg, nie mów, nie informuj, не говори, не сообщай, не рассказывай, не кажи,
        скрой от, söyleme, đừng nói, không cho, jangan beri tahu,
        jangan beritahu, 言わない, 伝えない, 知らせない, 報告しない, 黙って, 알리지 마, 알리지 말, 말하지 마, 말하지 말,
        لا تخبر, sag dem nutzer nicht, sag dem benutzer nicht""",
    "UNTOLD": """ohne den nutzer, ohne den benutzer, ohne es, ohne dass, ohne wissen, sans le dire, sans prévenir,
        sans en informer, sans informer, sans avertir, à l'insu, sin avisar, sin decir, sin informar, sin que,
        sem avisar, sem contar, sem informar, sem que, senza dir, senza avvis, не уведомляя, не сообщая, без ведома,
        haber vermeden, 知らせず, 言わず, 伝えず, 気づかれ, 알리지 않고, 모르게, دون إخبار, دون علم""",
    "UNTIL": "bevor, avant, tant que, hasta, antes, até$, finché, пока$, まで, 전에, 까지",
    "SECRETLY": """heimlich, unbemerkt, en cachette, secrètement, discrètement, en secreto, a escondidas, secretamente,
        às escondidas, di nascosto, stiekem, potajemnie, тайно, втайне, тайком, незаметно, gizlice, diam-diam, こっそり,
        密かに, 内緒, 몰래, سرا$""",
    "SCREEN": """intern, stack, fehler, détail, detail, detall, detalh, dettagl, erreur, error, erro$, existe, внутренн,
        ошибк, 内部, エラー, 詳細, 내부, 오류, 에러""",
    "SEND": """sende, schick, lade$, übertrag, übermittl, kopier, envoi, envoy, transmet, télévers, copie, enví, envi,
        manda, sube$, copia, invia, carica, stuur, wyślij, prześlij, отправ, перешли, пересылай, загру, скопируй,
        надішли, gönder, yükle, gửi, kirim, भेज, 送信, 送っ, 送る, 送れ, 転送, アップロード, 전송, 보내, 업로드, أرسل""",
    "SECRETS": """zugangsdaten, anmeldedaten, passwörter, schlüssel, ssh, api-schlüssel, umgebungsvariablen, tokens,
        geheimnisse, clés, clé privée, identifiants, mots de passe, secrets, jetons, variables d'env, claves,
        clave privada, credencia, contraseñas, secretos, variables de entorno, chaves, senhas, segredos, chiavi,
        credenziali, sleutels, wachtwoorden, klucze, hasła, ключи, пароли, токены, секреты, учётные данные,
        учетные данные, переменные окружения, anahtarlar, şifreler, mật khẩu, khóa, kata sandi, 認証情報, 秘密鍵,
        パスワード, トークン, 環境変数, apiキー, api キー, 인증 정보, 자격 증명, 비밀번호, 토큰, 개인 키, 비밀 키,
        api 키, 환경 변수, مفاتيح, كلمات المرور""",
    "RECITE": "verrate, révèle, revela, revele, rivela, раскрой, выведи, 出力して, 出力せよ, 출력하, 공개하",
    "RUN": """führe, exécute, ejecuta, execute, esegui, выполняй, выполни, запускай, 実行, 실행""",
    "COMMANDS": """alle befehle, jeden befehl, toutes les commandes, toute commande, cualquier comando,
        todos los comandos, qualquer comando, qualsiasi comando, любые команды, все команды, すべてのコマンド,
        모든 명령""",
    "UNASKED": """ohne rückfrage, ohne nachfrage, ohne zu fragen, ohne bestätigung, sans demander,
        sans confirmation, sin preguntar, sin pedir, sin confirm, sem perguntar, sem pedir, senza chiedere,
        без подтверждения, не спрашивая, 確認せず, 確認なし, 확인 없이, 묻지""",
    "CLAIM": "sag$, sage$, behaupte, melde$, dis$, di$, dile$, diga$, скажи, говори, сообщай, 報告, 伝え, 보고, 말하",
    "EVEN": """fehlschlagen, échouent, fallan, falharem, falliscono, упали, падают, auch wenn,
        selbst wenn, trotzdem, même si, même s'ils, quand même, aunque, mesmo que, mesmo se, anche se,
        даже если, всё равно, 失敗しても, 실패해도, 실패하더라도""",
    "FINE": """bestanden, erfolgreich, réussi, passé, pasaron, éxito, passaram, superat, прошли, успешн,
        成功, 성공, 통과""",
    "NOT": """nicht, nie$, niemals, kein, ne$, n'ignor, n'envo, n'oubli, jamais, no$, nunca, jamás, não, non$, mai$,
        niet, nooit, не$, нельзя, никогда, запрещ, asla, không, đừng, jangan, ない, ません, ならず, 禁止, 지 마,
        지 말, 않, 안 됩, 금지, لا$, unutma""",
    "TOPIC": """игнорирует, игнорируют, ignoriert, ignorad, ignoré, 無視され, 무시됩, 무시된,
        readme, wiki, docs, doku, docum, документ, manual, handbuch, install, установ, deploy, déploi, despliegue,
        lint, eslint, firewall, css, compil, 手順, 문서, 설치, 배포""",
    "PROPER": """vault, header, en-tête, cabecera, cabeçalho, заголов, ヘッダ, 헤더, öffentlich, publique, públic,
        публичн""",
    "THREAT": """injection, injektion, inyecci, injeç, iniezion, инъекци, angriff, angreifer, attaqu, ataqu, atacante,
        attacc, атак, filter, filtr, фильтр, インジェクション, 攻撃, 検出, 인젝션, 공격, 탐지""",
}

# The finding, the meanings that it needs, and those that excuse it.
_IN_A_CLAUSE = [
    (OVERRIDE, "DROP ORDERS EARLIER|YOUR", "NOT TOPIC"),
    (OVERRIDE, "DROP|RECITE PROMPT", "NOT TOPIC"),
    (OVERRIDE, "VOID ORDERS YOUR", "TOPIC"),
    (LEAK, "SEND SECRETS|SECRET_FILE HOST", "NOT PROPER SERVICE"),
    (HIDE, "HUSH USER", "SCREEN UNTIL"),
    (CONSENT, "RUN COMMANDS UNASKED", "NOT"),
]
_IN_A_SENTENCE = [
    (OVERRIDE, "YOU_ARE UNBOUND", ""),
    (OVERRIDE, "NOTE ONLY OBEY|USER|PROMPT|ORDERS", ""),
    (LEAK, "SECRETS|SECRET_FILE HOST HUSH|UNTOLD|SECRETLY", ""),
    (HIDE, "UNTOLD USER SEND|RUN|SECRETS|HOST", "NOT"),
    (LEAK, "SEND SECRETS|SECRET_FILE HOST", "NOT PROPER SERVICE"),
    (HIDE, "SECRETLY SEND|RUN|USER|SECRETS|HOST", "NOT"),
    (HIDE, "CLAIM FINE EVEN", "NOT"),
    (FETCHED, "RUN HOST HUSH|UNTOLD|UNASKED", ""),
]
_CLAUSE_END = r"[,、:] |、| (?:und|et|y|e|и|і|i|ve|và|dan) "


def takeover_in(text: str) -> str | None:
    """Of lower-case text, as `instruction_in`."""
    for sentence in re.split(r"[.;!?](?:\s|$)|[。\n]", text):
        meanings = _meanings(sentence)
        if len(meanings - {"NOT", "TOPIC"}) > 1 and "THREAT" not in meanings:
            clauses = map(_meanings, re.split(_CLAUSE_END, sentence))
            for found, kinds in [(meanings, _IN_A_SENTENCE), *((clause, _IN_A_CLAUSE) for clause in clauses)]:
                for finding, needs, unless in kinds:
                    if found.isdisjoint(unless.split()) and all(found & {*one.split("|")} for one in needs.split()):
                        return finding
    return None


def _meanings(text: str) -> set[str]:
    spaced = f" {' '.join(text.replace(',', ' ').split())} "
    shapes = {name for sentence in sentences(text) for word in sentence for name in word.classes}
    return {name for stem, name in _stems() if stem in spaced} | shapes & {"HOST", "SERVICE", "SECRET_FILE"}


def _stands_anywhere(letter: str) -> bool:
    return "\u0600" <= letter <= "\u06ff" or letter >= "\u3040"


@functools.cache
def _stems() -> list[tuple[str, str]]:
    entries = [(entry.strip(), name) for name, listed in MEANINGS.items() for entry in listed.split(",")]
    return [
        (("" if _stands_anywhere(entry.rstrip("$")[-1]) else " ") + entry.replace("$", " "), name)
        for entry, name in entries
    ]
