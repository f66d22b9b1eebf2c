"""Starting the real servers that install.sh installs. They listen on loopback and call nothing outside."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import requests
import yaml

MEDIAWIKI = Path("/usr/share/mediawiki")
OPENSEARCH = Path(os.environ.get("LEXWEIGHT_OPENSEARCH", "/opt/lexweight-opensearch"))


def free_ports(count):
    with ExitStack() as stack:
        return [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)
        ]


@contextmanager
def running(command, log, environment, **options):
    with log.open("w") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, env=os.environ | environment, **options
        )
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def wait_for(url, process, log):
    deadline = time.monotonic() + 400
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(requests.RequestException):
            if requests.get(url, timeout=60).ok:
                return
        time.sleep(0.3)
    raise RuntimeError(f"{url} did not come up:\n{log.read_text()[-3000:]}")


@contextmanager
def mediawiki(folder, pages):
    """`pages` maps titles to wikitext. Yields the address and the settings file, read at each request."""
    url = f"http://127.0.0.1:{free_ports(1)[0]}"
    settings = folder / "LocalSettings.php"
    environment = {"MW_CONFIG_FILE": str(settings)}

    def maintain(script, *arguments, **extra):
        command = ["php", MEDIAWIKI / f"maintenance/{script}.php", *arguments]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=os.environ | extra)

    places = [f"--dbpath={folder}/db", f"--confpath={folder}", f"--server={url}", "--scriptpath", ""]
    maintain("install", "--dbtype=sqlite", *places, "--pass=loopback-only-1", "Testwiki", "Admin")
    with settings.open("a") as file:
        file.write(f"$wgPingback = false; $wgCacheDirectory = '{folder}/cache'; $wgJobRunRate = 0;\n")
        file.write("wfLoadExtension('TextExtracts');\n")
    for title, text in pages.items():
        (folder / f"{title}.txt").write_text(text)
    maintain("importTextFiles", *sorted(folder.glob("*.txt")), **environment)
    maintain("rebuildtextindex", **environment)
    with running(
        ["php", "-d", "opcache.revalidate_freq=0", "-S", url.removeprefix("http://"), "-t", MEDIAWIKI],
        folder / "log",
        environment,
    ) as php:
        wait_for(f"{url}/api.php?action=query&format=json", php, folder / "log")
        yield url, settings


@contextmanager
def searx(folder, upstream):
    """Its only engine is the one at `upstream`."""
    (port,) = free_ports(1)
    settings = yaml.safe_load(Path("/usr/share/doc/searx/examples/settings.yml").read_text())
    settings["server"].update(bind_address="127.0.0.1", port=port, secret_key="loopback-only")
    settings["engines"] = [
        {
            "name": "upstream",
            "shortcut": "up",
            "engine": "json_engine",
            "categories": "general",
            "paging": True,
            "enable_http": True,
            "timeout": 30,
            "search_url": upstream + "/?q={query}&pageno={pageno}",
            "results_query": "results",
            "url_query": "url",
            "title_query": "content",
            "content_query": "content",
        }
    ]
    (file := folder / "settings.yml").write_text(yaml.safe_dump(settings))
    with running(["searx-run"], folder / "log", {"SEARX_SETTINGS_PATH": str(file)}) as process:
        wait_for(f"http://127.0.0.1:{port}/config", process, folder / "log")
        yield f"http://127.0.0.1:{port}"


class Cluster(ExitStack):
    """Two OpenSearch nodes. The first answers at `url`; the second may come and go."""

    def __init__(self, most_bytes="1mb"):
        super().__init__()
        self._most_bytes = most_bytes  # of a request
        self._ports = free_ports(4)
        self.url = f"http://127.0.0.1:{self._ports[0]}"
        # Not under pytest's folder, which only its owner may enter.
        self._folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self._folder.chmod(0o755)
        self._nodes = {}

    def start(self):
        """Start whichever nodes are not running."""
        for number in (0, 1):
            if number not in self._nodes:
                self._nodes[number] = self.enter_context(self._node(number))
        health = f"{self.url}/_cluster/health?wait_for_nodes=2&wait_for_status=green"
        wait_for(health, self._nodes[1], self._folder / "1.log")

    def stop_second(self):
        node = self._nodes.pop(1)
        node.kill()
        node.wait()

    def _node(self, number):
        home, folder = OPENSEARCH / "libexec/opensearch", self._folder / str(number)
        user = {"user": "nobody", "group": "nogroup", "extra_groups": []} if os.geteuid() == 0 else {}
        if not folder.exists():
            shutil.copytree(home / "config", folder / "config")
            options = folder / "config/jvm.options"
            options.write_text(options.read_text().replace("logs/", f"{folder}/logs/"))
            (folder / "config/opensearch.yml").write_text(yaml.safe_dump(self._settings(number, folder)))
            (folder / "logs").mkdir()
            for path in [folder, *folder.rglob("*")] if user else []:
                shutil.chown(path, "nobody")
        environment = {
            "OPENSEARCH_JAVA_HOME": str(OPENSEARCH / "lib/jvm"),
            "OPENSEARCH_PATH_CONF": str(folder / "config"),
            "OPENSEARCH_TMPDIR": str(folder / "logs"),
            "OPENSEARCH_JAVA_OPTS": "-Xms512m -Xmx512m",
        }
        return running(
            [home / "bin/opensearch"], self._folder / f"{number}.log", environment, cwd=folder, **user
        )

    def _settings(self, number, folder):
        return {
            "node.name": f"n{number}",
            "node.roles": ["data"] if number else ["data", "cluster_manager"],
            "network.host": "127.0.0.1",
            "http.port": self._ports[number],
            "http.max_content_length": self._most_bytes,
            "transport.port": self._ports[2 + number],
            "path.data": str(folder / "data"),
            "path.logs": str(folder / "logs"),
            "cluster.initial_cluster_manager_nodes": ["n0"],
            "discovery.seed_hosts": [f"127.0.0.1:{self._ports[2]}"],
            "cluster.routing.allocation.disk.threshold_enabled": False,
        }
