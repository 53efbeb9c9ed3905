"""What only our bridge promises. Another plugin is tried too, and may lack each."""

import stat

from omp_conformance.checks.definition import Failure, require_equal
from omp_conformance.harness.household import lay

from .trial import KNOWN, OLD, Trial, numbered, require_texts


def finds_root(trial: Trial) -> None:
    state, dsh = trial.home.top / "state", trial.host.first.dsh
    places = {
        "XDG_STATE_HOME": (str(state), state / "omp" / "memories"),
        "OMP_PROFILE": ("work", trial.home.omp / "profiles" / "work" / "agent" / "memories"),
    }
    for variable, (value, root) in places.items():
        site = trial.site(root=root)
        with dsh.environment({variable: value}):
            trial.load()
            require_texts(f"with {variable} set, the prompt", trial.prompt(site), {"omp's memory": KNOWN})


def own_budget(trial: Trial) -> None:
    lessons = numbered(90, " word" * 60)
    site = trial.site(lessons, None)
    lay(trial.home.settings, b"memories:\n  summaryInjectionTokenLimit: 12000\n")
    try:
        trial.load()
        middle = lessons.decode().split("\n")[50]
        require_texts(
            "with omp's budget at 12,000 tokens, the prompt", trial.prompt(site), {"a lesson that fits": middle}
        )
    finally:
        trial.home.furnish()


def _require_omps_text(trial: Trial, lessons: bytes, summary: bytes) -> None:
    shown, prompt = trial.truth.shown(summary, lessons), trial.prompt(trial.site(lessons, summary))
    require_texts("the prompt", prompt, {f"omp's exact {part}": text for part, text in shown.items()})


def parity_window(trial: Trial) -> None:
    trial.load(window="omp-parity")
    _require_omps_text(trial, numbered(90, " 😀" * 90), b"A summary.\n")


def exact_layout(trial: Trial) -> None:
    _require_omps_text(trial, OLD, b"Trailing blanks.  \n\n\n\n| a  |  b |\n|----|----|\n| 1  |  2 |\n")


def masks_credentials(trial: Trial) -> None:
    prompt = trial.prompt(trial.site(OLD + b"- The database takes password=Tr0ub4dor-example\n"))
    require_texts("the prompt", prompt, {"the lessons": KNOWN}, {"a password": "Tr0ub4dor"})


def keeps_link(trial: Trial) -> None:
    site = trial.site(None)
    target = site.cwd / "lessons.md"
    target.write_bytes(OLD)
    site.lessons.symlink_to(target)
    trial.stores(site)
    if not site.lessons.is_symlink():
        raise Failure("a learned.md that is a symlink becomes a plain file")


def keeps_mode(trial: Trial) -> None:
    site = trial.site()
    for mode in (0o600, 0o664):
        site.put(OLD)
        site.lessons.chmod(mode)
        trial.stores(site)
        got = stat.S_IMODE(site.lessons.stat().st_mode)
        require_equal("a write changes the mode of learned.md", expected=oct(mode), got=oct(got))
