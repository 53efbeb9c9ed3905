"""The real npm 10, 11 and 12, with a user's settings, against a registry that wants a token."""

import json
import os
import shlex
import shutil

import pytest

from omp_conformance.harness import Plugin
from omp_oracle import npm, packages, pinned, prerequisites, repin, toolchain
from omp_oracle.errors import SetupError
from omp_oracle.pinned import OMP
from omp_oracle.upstream import Upstream
from tests.oracle.registry import TOKEN, Registry, tarball

NODE = "24.24.0"
MEDDLING = {
    "pack-destination": "/nowhere",
    "save": "false",
    "before": "2001-06-01",
    "dry-run": "true",
    "global": "true",
    "offline": "true",
    "package-lock": "false",
    "tag": "next",
    "workspace": "app",
}


@pytest.fixture(scope="module", params=["10.9.9", "11.19.1", "12.2.3"])
def release(request):
    """The command line of one npm."""
    node = packages.fetch("node-" + prerequisites.host().replace("darwin-arm64", "bin-darwin-arm64"), NODE)
    return [str(node / "bin" / "node"), str(packages.fetch("npm", request.param) / "bin" / "npm-cli.js")]


@pytest.fixture
def registry(release, tmp_path, monkeypatch):
    """The user's home is `tmp_path`, and their .npmrc names the registry. The cache lies in a project of theirs."""
    for name in [name for name in os.environ if name.lower().startswith("npm_") or name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    put_on_path(tmp_path, release)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("npm_config_prefix", str(tmp_path))
    (tmp_path / "etc").mkdir()
    monkeypatch.setenv("OMP_CONFORMANCE_CACHE", str(tmp_path / "project" / "cache"))
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    with Registry() as registry:
        registry.publish("leaf", "1.0.0")
        registry.publish(OMP, "1.0.0")
        registry.digest = registry.publish(OMP, "1.1.0", dependencies={"leaf": "^1"})
        (tmp_path / ".npmrc").write_text(f"registry={registry.url}\n//{registry.host}/:_authToken={TOKEN}\n")
        yield registry


def put_on_path(home, command):
    (home / "bin").mkdir(exist_ok=True)
    (home / "bin" / "npm").write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
    (home / "bin" / "npm").chmod(0o755)


@pytest.fixture
def meddling(registry, tmp_path, monkeypatch):
    """The same settings in every place where npm looks for them."""
    for file in (".npmrc", "etc/npmrc", "project/.npmrc"):
        with (tmp_path / file).open("a") as settings:
            settings.writelines(f"{name}={value}\n" for name, value in MEDDLING.items())
    for name, value in MEDDLING.items():
        monkeypatch.setenv(f"NPM_CONFIG_{name.upper().replace('-', '_')}", value)
    project = {"workspaces": ["**"], "devEngines": {"packageManager": {"name": "pnpm", "onFail": "error"}}}
    (tmp_path / "project" / "package.json").write_text(json.dumps(project))


def test_latest_is_found_and_fetched(meddling):
    assert Upstream.named("latest").version == "1.1.0"
    assert npm.versions("leaf") == ["1.0.0"]


def test_a_release_that_is_not_served_is_told_from_those_that_are(meddling):
    with pytest.raises(SetupError, match=r"omp 2\.0\.0 is not in the npm registry\. Its newest are 1\.0\.0, 1\.1\.0\."):
        Upstream.named("2.0.0")


def test_a_release_is_pinned_and_then_installed_from_its_lock(registry, meddling, tmp_path, monkeypatch, request):
    monkeypatch.setattr(pinned, "FOLDER", shutil.copytree(pinned.FOLDER, tmp_path / "pins"))
    monkeypatch.setattr(prerequisites, "PLATFORMS", (prerequisites.host(),))
    request.addfinalizer(pinned.forget)
    native = toolchain.natives_package(prerequisites.host())
    digest = registry.publish(native, "1.1.0")
    repin.write_pins("1.1.0")
    assert (pinned.hashes()[f"{native}@1.1.0"], pinned.hashes()[f"{OMP}@1.1.0"]) == (digest, registry.digest)
    assert (toolchain.omp_install() / "leaf" / "package.json").is_file()


def test_a_plugin_is_installed_with_its_dependencies_and_no_script_runs(meddling, tmp_path):
    manifest = {"name": "toy", "version": "1.0.0", "dependencies": {"leaf": "1"}, "scripts": {"install": "exit 1"}}
    manifest["dsh"] = {"bundle": {"patch": "patch.yml"}}
    (tmp_path / "toy.tgz").write_bytes(tarball(manifest, {"patch.yml": "- insert: [{id: toy}]"}))
    plugin = Plugin.install(tmp_path / "toy.tgz", tmp_path / "project" / "plugin")
    assert (plugin.folder / "node_modules" / "leaf").is_dir()


def test_a_release_that_npm_itself_holds_back_is_not_remembered_as_not_served(registry, release, tmp_path):
    put_on_path(tmp_path, [*release, "--before=2001-06-01"])
    with pytest.raises(SetupError, match="npm holds back"):
        packages.fetch_if_served(OMP, "1.1.0")
    assert not list(tmp_path.rglob("*.not-served"))


def test_the_way_to_the_registry_is_kept_wherever_and_however_it_was_saved(registry, tmp_path, monkeypatch):
    (tmp_path / ".npmrc").write_text(f"registry={registry.url}wrong/\n")
    lines = [f'@oh-my-pi:registry = "{registry.url}"', "", "//${HOST}/:_authToken=${NPM_CONFIG_TOKEN}", "offline=true"]
    (tmp_path / "other").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    (tmp_path / "machine").write_text(f"cafile={tmp_path / 'ca.pem'}\nregistry={registry.url}wrong/\n")
    variables = {"HOST": registry.host, "NPM_CONFIG_TOKEN": TOKEN, "NPM_CONFIG_USERCONFIG": "~/other"}
    variables |= {"npm_config_proxy": registry.url, "npm_config_globalconfig": str(tmp_path / "machine")}
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert npm.versions(OMP) == ["1.0.0", "1.1.0"]
    assert [path.startswith(registry.url) for path in registry.asked] == [True]  # As a proxy is asked.
    assert npm.run("config", "get", "cafile", cwd=tmp_path).strip() == str(tmp_path / "ca.pem")
