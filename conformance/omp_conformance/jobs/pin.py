"""`pin`: moving the pin, and checking it against the places that it came from."""

import functools
import hashlib
import json
import tempfile
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import requests

from omp_conformance import atomic
from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check, Failure, Outcome, require_equal
from omp_conformance.protocol import cases
from omp_conformance.suite import catalogue
from omp_oracle import areas, cache, npm, pinned, repin, toolchain
from omp_oracle.errors import SetupError
from omp_oracle.pinned import pins
from omp_oracle.upstream import Upstream

from . import record

TIMEOUT = 30
_REQUESTS_AT_ONCE = 6


def move(name: str) -> None:
    """Rewrite the pins, the manifests and the cases' answers: all of them, or none."""
    upstream = Upstream.named(name)
    if not upstream.published:
        raise SetupError(f"only a published release can be pinned, and {name} is a folder")
    touched = [
        *pinned.FOLDER.rglob("*.json"),
        *(file for area in areas.names() for file in cases.files_of(area)),
    ]
    before = {file: file.read_bytes() for file in touched}
    try:
        repin.write_pins(upstream.version)
        record.record(())
    except BaseException:
        for file, content in before.items():
            atomic.write(file, content)
        pinned.forget()
        raise
    print(f"The pin is now omp {upstream.version}. Run `make test`, then `omp-conformance mutate`.")


def checks(github: str | None) -> Iterator[Check]:
    yield Check("pin/registry/npm", "The registry gives each pinned package its committed hash", _npm)
    yield Check("pin/registry/dsh", "dsh's wheel for this machine has its committed hash", _dsh)
    for area in areas.names():
        behaviour = "The pinned files and slices have the committed hashes"
        yield Check(f"pin/manifest/{area}", behaviour, functools.partial(catalogue.require_manifest, area))
    if github:
        behaviour = "Each file that a slice is cut from is the same in the release's tag"
        yield Check("pin/github/tag", behaviour, functools.partial(_tag, github))


def _npm(_: Context) -> Outcome:
    committed = {spec: digest for spec, digest in pinned.hashes().items() if not spec.endswith(".whl")}
    with ThreadPoolExecutor(_REQUESTS_AT_ONCE) as pool:
        served = dict(zip(committed, pool.map(lambda spec: npm.view(spec, "dist.integrity"), committed), strict=True))
    _require_same("the registry", committed, served)
    return Outcome(inputs=len(committed), message=f"{len(committed)} packages")


def _dsh(_: Context) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        wheel = toolchain.download_dsh(Path(folder))
        require_equal(f"{wheel.name} differs", expected=pinned.hashes().get(wheel.name), got=cache.sha256(wheel))
    return Outcome(inputs=1, message=wheel.name)


def _tag(base: str, context: Context) -> Outcome:
    builds = [context.oracle.build(area) for area in areas.names()]
    sources = {name: digest for build in builds for part in build.slices for name, digest in part.sources.items()}
    tag = f"{base.rstrip('/')}/v{pins().omp}"
    with requests.Session() as session:
        tagged = {name: _hash_at(session, f"{tag}/{_in_repository(context.upstream, name)}") for name in sources}
    if not any(tagged.values()):
        raise SetupError(f"{tag} has none of omp's files: is there such a tag?")
    _require_same(f"the tag v{pins().omp}", sources, tagged)
    return Outcome(inputs=len(sources), message=f"{len(sources)} files")


def _in_repository(upstream: Upstream, source: str) -> str:
    package, _, path = source.partition("/")
    description = json.loads((upstream.package(pinned.SCOPE + package).folder / "package.json").read_bytes())
    return f"{description['repository']['directory']}/{path}"


def _hash_at(session: requests.Session, url: str) -> str | None:
    try:
        response = session.get(url, timeout=TIMEOUT)
        if response.status_code == requests.codes.not_found:
            return None
        response.raise_for_status()
    except requests.RequestException as error:
        raise SetupError(f"cannot fetch {url}: {error}") from None
    return hashlib.sha256(response.content).hexdigest()


def _require_same(where: str, committed: dict[str, str], found: Mapping[str, object]) -> None:
    if differing := [name for name in committed if committed[name] != found[name]]:
        expected, got = ({name: side[name] for name in differing} for side in (committed, found))
        raise Failure(f"{where} has other content for {', '.join(differing)}", expected=expected, got=got)
