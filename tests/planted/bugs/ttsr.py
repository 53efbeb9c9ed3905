"""Slips in a port of the stream rules that only large or awkward input shows."""

from tests.planted.planting import bug


def each_reply(args, change):
    return args | {"replies": [reply | {"events": change(reply["events"])} for reply in args["replies"]]}


def silenced(event):
    return {"text": ""} if "text" in event else {"thinking": ""} if "thinking" in event else event


@bug("ttsr.match", witness=10_000)
def matches_only_the_last_4_kb(args, right):
    return right(args | {"text": args["text"][-4096:]})


@bug("ttsr.match", witness=45_000)
def matches_only_the_first_16_kb(args, right):
    return right(args | {"text": args["text"][:16384]})


@bug("ttsr.match", witness=12_000)
def matches_only_both_ends_of_a_long_text(args, right):
    text = args["text"]
    return right(args | {"text": text if len(text) < 4096 else text[:2048] + text[-2048:]})


@bug("ttsr.match")
def ends_the_text_at_nul(args, right):
    return right(args | {"text": args["text"].partition("\0")[0]})


@bug("ttsr.match")
def follows_a_glob_only_8_folders_deep(args, right):
    if (args["path"] or "").count("/") > 8 and "**" in args["rule"]:
        return {"triggered": False}
    return right(args)


@bug("ttsr.parse", witness=9_000)
def reads_only_8_kb_of_a_rule(args, right):
    return right({"rule": args["rule"][:8192]})


@bug("ttsr.parse")
def keeps_only_16_conditions(args, right):
    answer = right(args)
    return answer | {"conditions": answer["conditions"][:16]}


@bug("ttsr.parse")
def expands_dollar_ampersand_in_the_body(args, right):
    answer = right(args)
    return answer | {"body": answer["body"].replace("$&", "{{body}}")}


@bug("ttsr.session", witness=2_000)
def watches_only_16_rules(args, right):
    return right(args | {"rules": args["rules"][:16]})


@bug("ttsr.session", witness=30_000)
def stops_listening_after_200_chunks(args, right):
    return right(each_reply(args, lambda events: events[:200]))


@bug("ttsr.session", witness=45_000)
def stops_listening_after_16_kb(args, right):
    def deafen(events):
        heard, kept = 0, []
        for event in events:
            kept.append(event if heard < 16384 else silenced(event))
            heard += len(event.get("text") or event.get("thinking") or "")
        return kept

    return right(each_reply(args, deafen))


@bug("ttsr.session")
def takes_a_rule_named_like_a_builtin_for_sent(args, right):
    inherited = ("constructor", "__proto__", "toString", "valueOf", "hasOwnProperty")
    return right(args | {"rules": [rule for rule in args["rules"] if rule["name"] not in inherited]})


@bug("ttsr.session", witness=16_000)
def forgets_what_was_sent_after_32_replies(args, right):
    replies = args["replies"]
    parts = [right(args | {"replies": replies[at : at + 32]}) for at in range(0, len(replies), 32)]
    return {"replies": [outcome for part in parts for outcome in part["replies"]]}
