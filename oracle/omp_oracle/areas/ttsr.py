"""Stream rules: reading a rule file, matching, and what the session does with a match."""

from ..slices import EntryPoint, Recipe, cut
from ..upstream import Upstream
from . import Build, Surface

SURFACE = Surface(
    settings=("ttsr.*",),
    tools=("edit", "write", "read"),
    words=r"ttsr|\brules?\b|\brulebook\b",
    commands=("ttsr",),
)

_HELPERS = "src/discovery/helpers.ts"
_RULE = "src/capability/rule.ts"

_TTSR = Recipe(
    "ttsr",
    {
        "build": EntryPoint(("buildRuleFromMarkdown",), _HELPERS),
        "discover": EntryPoint(("discoverRuleFromMarkdown", "buildRuleFromMarkdown"), _HELPERS),
        "capability": EntryPoint(("ruleCapability",), _RULE),
        "appliesToAgent": EntryPoint(("ruleAppliesToAgent",), _RULE, optional=True),
        "bucket": EntryPoint(("bucketRules",), "src/capability/rule-buckets.ts", optional=True),
        "Manager": EntryPoint(("TtsrManager",), "src/export/ttsr.ts"),
        "Coordinator": EntryPoint(("TtsrCoordinator",), "src/session/ttsr-coordinator.ts", optional=True),
    },
    supplied=("createToolScopedAbortReason", "defineCapability", "logger", "prompt"),
)


def build(upstream: Upstream) -> Build:
    binary, note = upstream.native_binary(stand_in=True)
    return Build("ttsr", (cut(upstream, _TTSR),), {"natives": binary}, notes=(note,) if note else ())
