"""A patch follows its files when they, or the hash, are exchanged."""

from omp_conformance.areas.hashline.retagging import TAGS
from omp_conformance.areas.hashline.rewriting import with_texts
from omp_conformance.protocol import cases
from omp_conformance.protocol.messages import Request
from omp_reference import hashline
from tests.ports.in_process import port


def test_a_notebook_is_retagged_by_its_cells():
    case = next(one for one in cases.of_area("hashline") if "notebook/" in one.name and "patch" in one.request.args)
    args = case.request.args
    ((path, text),) = args["files"].items()
    other = text.replace('"source": [', '"source": ["# more\\n", ', 1)
    assert hashline.view(path, other).split("\n")[0] in with_texts(args, path, other, other)["patch"]

    sent = []
    subject = port({"hashline.tag": [lambda *_: {"tag": "0000"}], "hashline.apply": [lambda _, one: sent.append(one)]})
    TAGS.bypass(Request("hashline.apply", args), subject)
    assert sent[0]["patch"].startswith(f"[{path}#0000]")
