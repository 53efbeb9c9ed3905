"""A small npm registry on loopback. It also answers as a proxy for itself."""

import base64
import hashlib
import http.server
import io
import json
import tarfile
import threading
from urllib.parse import unquote, urlsplit

TOKEN = "example-token"


def tarball(manifest, files=()):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, text in {"package.json": json.dumps(manifest), **dict(files)}.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


class Registry(http.server.ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}/"
        self.asked = []
        self.packages, self.tarballs = {}, {}
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def publish(self, name, version, **fields):
        """Gives the hash. The release published last is `latest`."""
        manifest = {"name": name, "version": version, **fields}
        path = f"{name}/-/{version}.tgz"
        self.tarballs[path] = tarball(manifest)
        digest = "sha512-" + base64.b64encode(hashlib.sha512(self.tarballs[path]).digest()).decode()
        package = self.packages.setdefault(name, {"name": name, "versions": {}, "time": {}})
        package["versions"][version] = manifest | {"dist": {"tarball": self.url + path, "integrity": digest}}
        package["time"][version] = f"{2000 + len(package['versions'])}-01-01T00:00:00.000Z"
        package["dist-tags"] = {"latest": version}
        return digest


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        path = unquote(urlsplit(self.path).path)[1:]
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            status, body = 401, b"{}"
        elif path in self.server.packages:
            status, body = 200, json.dumps(self.server.packages[path]).encode()
        else:
            status, body = (200, self.server.tarballs[path]) if path in self.server.tarballs else (404, b"{}")
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *words):
        pass
