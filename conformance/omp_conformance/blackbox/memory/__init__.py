"""The steps of memory scenarios. They are here because two areas use them: `agents` and `bridge`."""

from omp_conformance.blackbox.playbook import Playbook
from omp_conformance.protocol import data

from .judge import judge_memory
from .projects import MemoryScenario, MemoryStage
from .steps import STEPS


def memory_playbook(name: str) -> Playbook:
    """For a file in omp_scenarios/agents."""
    file = data.FOLDER / "agents" / name
    return Playbook("memory", file, STEPS, judge_memory, MemoryScenario, MemoryStage, judges="plugin")
