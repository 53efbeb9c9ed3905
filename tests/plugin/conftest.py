import contextlib
import dataclasses
from pathlib import Path

import pytest

from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings

PLAIN = Path(__file__).with_name("plain_plugin")


@pytest.fixture(scope="session")
def slipping():
    """Gives a new context for the plain plugin with some options. All share one home and its dsh processes."""
    with contextlib.closing(Context(Settings(dsh_plugin=str(PLAIN)))) as first, contextlib.ExitStack() as stack:
        sound, host = first.plugin, first.plugin_host

        def context_for(slip, names=None, **settings):
            context = Context(dataclasses.replace(first.settings, **settings))
            host.plugin = context.once("plugin", lambda: sound.adapted([f"slip={slip}"], names))
            host.first.unload()
            context.plugin_host, context.oracle = host, first.oracle
            return stack.enter_context(contextlib.closing(context))

        yield context_for
