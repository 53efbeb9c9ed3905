"""The stream-rule area."""

from omp_conformance.declarations import Area, Property

from . import bundled, front_matter, live, path_tables, patterns, regex_tables, sessions, strategies
from .divergences import DIVERGENCES
from .features import FEATURES
from .growth import GROWTH
from .hazards import HAZARDS
from .languages import by_chance
from .traits import TRAITS

AREA = Area(
    "ttsr",
    "Stream rules: rule files, scopes and globs, regex and AST conditions, interrupts and repeats",
    properties=[
        Property(
            "regexes",
            "A condition means what it means to JavaScript",
            "ttsr.match",
            lambda _: strategies.regex_matches(),
            400,
            effort=0.5,
        ),
        Property(
            "anchors",
            "^ and $ stand where they stand in JavaScript",
            "ttsr.match",
            lambda _: strategies.anchor_matches(),
            100,
            effort=0.25,
        ),
        Property(
            "lookaheads",
            "Conditions that ask for several words in any order fire as in omp",
            "ttsr.match",
            lambda _: strategies.lookahead_matches(),
            120,
            effort=0.25,
        ),
        Property(
            "globs",
            "Globs fit the paths that they fit in omp",
            "ttsr.match",
            lambda _: strategies.glob_matches(),
            200,
        ),
        Property(
            "scopes",
            "A rule watches the streams that it watches in omp",
            "ttsr.match",
            lambda _: strategies.scope_matches(),
            150,
            effort=0.5,
        ),
        Property(
            "syntax",
            "AST patterns find the code that they find in omp",
            "ttsr.match",
            lambda _: strategies.syntax_matches(),
            100,
            effort=0.5,
        ),
        Property(
            "languages",
            "AST patterns work in each language that omp parses",
            "ttsr.match",
            lambda _: patterns.matches(),
            400,
            effort=0.5,
        ),
        Property(
            "loose-files",
            "A rule file that is not quite YAML fires as in omp",
            "ttsr.match",
            lambda _: front_matter.file_matches(),
            100,
            effort=0.5,
        ),
        Property(
            "front-matter",
            "A rule file is read as omp reads it",
            "ttsr.parse",
            lambda _: front_matter.file_parses(),
            250,
        ),
        Property(
            "sessions",
            "Replies are cut, and rules are sent, when omp does so",
            "ttsr.session",
            lambda _: sessions.sessions(),
            100,
        ),
        Property(
            "streamed-regexes",
            "Nested groups, backreferences and classes match on a stream as in omp",
            "ttsr.session",
            lambda _: regex_tables.tables(),
            60,
            effort=0,
        ),
        Property(
            "call-paths",
            "Globs fit the paths of a tool call, however those are written, as in omp",
            "ttsr.session",
            lambda _: path_tables.tables(),
            30,
            effort=0,
        ),
    ],
    traits=TRAITS,
    features=FEATURES,
    hazards=HAZARDS,
    growth=GROWTH,
    divergences=DIVERGENCES,
    by_chance=by_chance,
    checks=lambda: [bundled.CHECK],
    playbook=live.PLAYBOOK,
    mutated=[
        "pi-coding-agent/src/export/ttsr.ts:*",
        "pi-coding-agent/src/capability/rule.ts:*",
    ],
)
