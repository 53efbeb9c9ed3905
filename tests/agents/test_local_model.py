"""What `make live` does around the model, with stand-ins for micromamba and llama-server."""

import shutil
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import requests

from local_model import llama
from omp_oracle.errors import SetupError

LOADS_SLOWLY = """
import os, sys
from http.server import BaseHTTPRequestHandler, HTTPServer

statuses = iter([503, 503])

class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(next(statuses, 200))
        self.end_headers()
        self.wfile.write(os.environ["LLAMA_API_KEY"].encode())

host, port = (sys.argv[sys.argv.index(flag) + 1] for flag in ("--host", "--port"))
HTTPServer((host, int(port)), Handler).serve_forever()
"""


def script(path, source):
    path.write_text(f"#!{sys.executable}\n{source}")
    path.chmod(0o755)
    return path


def serving(folder, source):
    return llama.serving(script(folder / "llama-server", source), folder / "model.gguf", folder / "log")


def test_the_server_is_on_loopback_has_a_key_and_ends_with_the_run(tmp_path):
    with pytest.raises(KeyboardInterrupt), serving(tmp_path, LOADS_SLOWLY) as endpoint:
        response = requests.get(endpoint.url, timeout=60)
        raise KeyboardInterrupt
    assert (response.status_code, response.text) == (200, endpoint.key)
    address = urlsplit(endpoint.url)
    assert address.hostname == "127.0.0.1"
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((address.hostname, address.port))


def test_a_server_that_ends_is_quoted(tmp_path):
    with pytest.raises(SetupError, match=r"status 1 \(no such model\)"), serving(tmp_path, "exit('no such model')"):
        pass


def test_a_server_that_never_gets_ready_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(llama, "STARTING", 0)
    with pytest.raises(SetupError, match="did not load the model"), serving(tmp_path, "import signal; signal.pause()"):
        pass


def test_a_failed_install_is_quoted_and_not_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_CONFORMANCE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SetupError, match="micromamba is not on PATH"):
        llama.program()
    script(tmp_path / "micromamba", "exit('solving\\nno such package')")
    with pytest.raises(SetupError, match=f"could not install llama.cpp {llama.VERSION}: no such package"):
        llama.program()
    assert [path for path in (tmp_path / "cache/live").iterdir() if path.is_dir()] == []


def test_make_names_a_missing_program_before_it_installs_anything(tmp_path):
    command = [shutil.which("make"), "--file", Path(__file__).parents[2] / "Makefile", "live"]
    done = subprocess.run(command, cwd=tmp_path, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("make live needs micromamba, which is not on PATH.\n")
    assert list(tmp_path.iterdir()) == []
