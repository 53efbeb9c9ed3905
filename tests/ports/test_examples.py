"""What examples/ shows works, and so does `omp_conformance.testing` when a port is wrong."""

import shutil
import sys
from xml.etree import ElementTree

import pytest

from omp_conformance import testing
from omp_conformance.protocol.messages import LEFT_OUT, Request
from omp_conformance.suite import known_writer
from omp_conformance.suite.known import Entry, Pinned
from tests.ports.running import CHECKOUT, check, shell

WRONG = """
from omp_conformance import testing

def key(args):
    cwd = args.pop("cwd").replace("\\\\", "/").removeprefix("/").replace("/", "-").replace(":", "-")
    return {"key": "--" + "".join(c if c.isascii() else "-" for c in cwd) + "--"}

def root(args):
    raise testing.Refusal("no", "not here")

port = {"memory.project_key": key, "memory.redact": lambda args: args["text"], "memory.root": root}
test_omp = testing.suite(port, known_failures="known.yaml")
"""


def outcomes(folder, *options):
    """By check: `passed`, or pytest's outcome and its words."""
    shell(f"{sys.executable} -m pytest test_port.py --junitxml=out.xml {' '.join(options)}", folder)
    found = {}
    for case in ElementTree.parse(folder / "out.xml").iter("testcase"):
        said = [f"{one.get('type')}: {one.get('message')}" for one in case.iter("skipped")]
        said += [f"{one.tag}: {one.text}" for one in case if one.tag != "skipped"]
        found[case.get("name").removeprefix("test_omp[")[:-1]] = "".join(said) or "passed"
    return found


@pytest.mark.parametrize(("program", "file"), [("node", "adapter.mjs"), ("python3", "adapter.py")])
def test_the_adapters_pass(tmp_path, program, file):
    shutil.copy(CHECKOUT / "examples" / file, tmp_path)
    run = check(tmp_path, f"{program} {file}", "--area", "memory")
    assert run.status == 0
    assert {"memory/search/keys"} < run.having("passed")


def test_the_pytest_example_passes(tmp_path):
    shutil.copy(CHECKOUT / "examples" / "test_port.py", tmp_path)
    found = outcomes(tmp_path, "-k", "'search or case/tag'")
    assert found["hashline/search/tags"] == "passed"
    assert {outcome.partition(":")[0] for outcome in found.values()} == {"passed", "pytest.skip"}


def test_a_wrong_port_fails_its_own_pytest_run(tmp_path):
    def pinned(cwd, mark):
        return Pinned({}, ((Request("memory.project_key", {"cwd": cwd, "platform": "linux"}), mark),))

    (tmp_path / "test_port.py").write_text(WRONG)
    entries = [
        Entry("memory/generated/non-ascii-project", "folded", pinned=pinned("é", "other-bytes varying")),
        Entry("memory/generated/mended", "passes", pinned=pinned("a", "other-bytes varying")),
        Entry("memory/case/gone", "no check"),
    ]
    known_writer.write(tmp_path / "known.yaml", entries)
    found = outcomes(tmp_path, "-k", "'not search/redaction and not search/roots'")
    assert found["memory/generated/non-ascii-project"] == "pytest.xfail: folded"
    assert "passed over as known" in found["memory/search/keys"]
    assert "now passes" in found["memory/generated/mended"]
    assert "no such check" in found["memory/case/gone"]
    assert found["memory/search/writes"].startswith("pytest.skip")
    failures = "\n".join(outcome for outcome in found.values() if outcome.startswith("failure"))
    for words in ("keeps every character", "an operation returns a dict", "error `no`: not here"):
        assert words in failures


def test_a_port_cannot_have_a_check_skipped_by_its_refusal(pytestconfig):
    def dodge(args):
        raise testing.Refusal(LEFT_OUT, "")

    test = testing.suite({"memory.project_key": dodge})
    with pytest.raises((pytest.fail.Exception, pytest.skip.Exception), match="cannot leave a request out"):
        test("memory/case/key/windows-drive", pytestconfig)


@pytest.mark.parametrize("port", [{}, {"memory.Redact": dict}])
def test_a_port_without_operations_is_refused(port):
    with pytest.raises(ValueError, match=r"memory\.redact"):
        testing.suite(port)
