"""Slips in a port of the memory that only large or awkward input shows."""

import re

from omp_conformance.protocol.messages import pack, unpack
from tests.planted.planting import bug


@bug("memory.redact", witness=9_000)
def scans_only_the_first_8_kb(args, right):
    text = args["text"]
    return {"text": right({"text": text[:8192]})["text"] + text[8192:]}


@bug("memory.redact", witness=8_000)
def scans_in_blocks_of_4_kb(args, right):
    text = args["text"]
    return {"text": "".join(right({"text": text[at : at + 4096]})["text"] for at in range(0, len(text), 4096))}


@bug("memory.redact", witness=5_000)
def stops_after_32_credentials(args, right):
    parts = right(args)["text"].split("[REDACTED]")
    return {"text": "[REDACTED]".join(parts[:33]) + "".join(parts[33:])}


@bug("memory.redact")
def takes_a_credential_to_be_at_most_256_long(args, right):
    return right({"text": re.sub(r"([A-Za-z0-9]{256})(?=[A-Za-z0-9])", r"\1 ", args["text"])})


@bug("memory.redact")
def ends_the_text_at_nul(args, right):
    return right({"text": args["text"].partition("\0")[0]})


@bug("memory.learn", witness=100_000)
def reads_only_64_kb_of_the_file(args, right):
    file = unpack(args["file"])
    return right(args | {"file": pack(file and file[:65536])})


@bug("memory.learn")
def expands_dollar_ampersand_in_a_lesson(args, right):
    return right(args | {"content": args["content"].replace("$&", "{lesson}")})


@bug("memory.learn")
def takes_the_context_for_a_format_string(args, right):
    return right(args | {"context": args["context"] and args["context"].replace("%s", "").replace("%%", "%")})


@bug("memory.learn", witness=25_000)
def cuts_a_lesson_to_10_000_before_cleaning_it(args, right):
    return right(args | {"content": args["content"][:10_000]})


@bug("memory.inject", witness=200_000)
def reads_only_the_first_128_kb_of_lessons(args, right):
    file = unpack(args["file"])
    return right(args | {"file": pack(file and file[: 2**17])})


@bug("memory.inject")
def renders_the_summary_as_a_template(args, right):
    answer = right(args)
    return answer | {"summary": re.sub(r"\{\{\w+\}\}", "", answer["summary"])}


@bug("memory.project_key")
def cuts_the_key_to_a_file_name_of_255(args, right):
    return {"key": right(args)["key"][:255]}


@bug("memory.root")
def expands_variables_in_a_folder(args, right):
    return {"root": re.sub(r"\$\{?[A-Za-z]\w*\}?", "", right(args)["root"])}
