"""The bridge's places, guards and layout, and the process that its dsh plugin starts."""

from ..bridge._allowing import Allowed
from ..bridge._credentials import credential_in
from ..bridge._files import content
from ..bridge._gates import occupancy
from ..bridge._instructions import hidden
from ..bridge._masking import MASK, masked
from ..bridge._options import PLUGIN_FOLDER, settle, table
from ..bridge._package import command
from ..bridge._places import Place, dsh_home, locate
from ..bridge._section import LESSONS_HEADING, SUMMARY_HEADING
from ..bridge._serve import FORMAT, answer, main
from ..bridge._splits import splits
from ..bridge._window import GAP
from ..bridge._wrapper import TAG

__all__ = [
    "FORMAT",
    "GAP",
    "LESSONS_HEADING",
    "MASK",
    "PLUGIN_FOLDER",
    "SUMMARY_HEADING",
    "TAG",
    "Allowed",
    "Place",
    "answer",
    "command",
    "content",
    "credential_in",
    "dsh_home",
    "hidden",
    "locate",
    "main",
    "masked",
    "occupancy",
    "settle",
    "splits",
    "table",
]
