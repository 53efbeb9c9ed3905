"""Slips in a port of sub-agent isolation that only large or awkward input shows."""

from omp_conformance.protocol.messages import pack, unpack
from tests.planted.planting import bug


def changed(value, change):
    """A JSON value with `change` applied to every part of it, the innermost first."""
    if isinstance(value, dict):
        value = {key: changed(inner, change) for key, inner in value.items()}
    elif isinstance(value, list):
        value = [changed(inner, change) for inner in value]
    return change(value)


def size(entry):
    return len(entry) if isinstance(entry, str) else 0


@bug("isolation.merge", witness=10_000)
def merges_only_20_changed_files(args, right):
    return right(args | {"child": dict(sorted(args["child"].items())[:20])})


@bug("isolation.merge", witness=520_000)
def loses_a_patch_over_64_kb(args, right):
    return right(args | {"child": {}} if sum(map(size, args["child"].values())) > 65536 else args)


@bug("isolation.merge")
def copies_only_8_folders_deep(args, right):
    answer = right(args)
    return answer | {"copy": {path: entry for path, entry in answer["copy"].items() if path.count("/") <= 8}}


@bug("isolation.merge")
def hands_names_to_a_shell(args, right):
    return right(args | {"child": {path: entry for path, entry in args["child"].items() if "$" not in path}})


@bug("isolation.yield", witness=25_000)
def cuts_strings_in_the_data_at_10_000(args, right):
    answer = right(args)
    return answer | {"data": changed(answer["data"], lambda part: part[:10_000] if isinstance(part, str) else part)}


@bug("isolation.yield", witness=12_000)
def keeps_only_100_items_of_a_list(args, right):
    calls = [changed(call, lambda part: part[:100] if isinstance(part, list) else part) for call in args["calls"]]
    return right(args | {"calls": calls})


@bug("isolation.yield", witness=2_500)
def hears_only_25_yields(args, right):
    return right(args | {"calls": args["calls"][:25]})


@bug("isolation.yield")
def drops_a_field_named_constructor(args, right):
    def drop(part):
        return {key: inner for key, inner in part.items() if key != "constructor"} if isinstance(part, dict) else part

    answer = right(args)
    return answer | {"data": changed(answer["data"], drop)}


@bug("isolation.clear", witness=5_000)
def sweeps_only_32_sandboxes(args, right):
    sandboxes = sorted({path.split("/")[1] for path in args["files"] if path.startswith("wt/")})
    late = [f"wt/{name}" for name in sandboxes[32:]]
    return (
        {"left": sorted({*right(args)["left"], *late}, key=lambda path: path.encode("utf-16-be"))}
        if late
        else right(args)
    )


@bug("isolation.judge_marker", witness=2_000)
def reads_only_1_kb_of_a_marker(args, right):
    marker = unpack(args["marker"])
    return right(args | {"marker": pack(marker and marker[:1024])})


@bug("isolation.judge_marker", witness=10_000)
def looks_at_only_64_processes(args, right):
    return right(args | {"processes": args["processes"][:64]})


@bug("isolation.write_marker")
def takes_the_id_for_a_format_string(args, right):
    return right(args | {"id": args["id"].replace("%s", str(args["pid"])).replace("{0}", str(args["pid"]))})
