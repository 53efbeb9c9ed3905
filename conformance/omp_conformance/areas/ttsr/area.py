"""The stream-rule area."""

from omp_conformance.declarations import Area, Property

from . import bundled, live, patterns, sessions, strategies
from .divergences import DIVERGENCES
from .features import FEATURES
from .growth import GROWTH
from .hazards import HAZARDS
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
        ),
        Property(
            "anchors",
            "^ and $ stand where they stand in JavaScript",
            "ttsr.match",
            lambda _: strategies.anchor_matches(),
            100,
        ),
        Property(
            "lookaheads",
            "Conditions that ask for several words in any order fire as in omp",
            "ttsr.match",
            lambda _: strategies.lookahead_matches(),
            120,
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
        ),
        Property(
            "syntax",
            "AST patterns find the code that they find in omp",
            "ttsr.match",
            lambda _: strategies.syntax_matches(),
            100,
        ),
        Property(
            "languages",
            "AST patterns work in each language that omp parses",
            "ttsr.match",
            lambda _: patterns.matches(),
            400,
        ),
        Property(
            "loose-files",
            "A rule file that is not quite YAML fires as in omp",
            "ttsr.match",
            lambda _: strategies.file_matches(),
            100,
        ),
        Property(
            "front-matter",
            "A rule file is read as omp reads it",
            "ttsr.parse",
            lambda _: strategies.file_parses(),
            200,
        ),
        Property(
            "sessions",
            "Replies are cut, and rules are sent, when omp does so",
            "ttsr.session",
            lambda _: sessions.sessions(),
            100,
        ),
    ],
    traits=TRAITS,
    features=FEATURES,
    hazards=HAZARDS,
    growth=GROWTH,
    divergences=DIVERGENCES,
    checks=lambda: [bundled.CHECK],
    playbook=live.PLAYBOOK,
    mutated=[
        "pi-coding-agent/src/export/ttsr.ts:*",
        "pi-coding-agent/src/capability/rule.ts:*",
    ],
)
