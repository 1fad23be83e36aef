"""The managed server's settings: free ports on loopback, and no contact with anyone else."""

import socket
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import orjson

from lexwalk.files import replacing

HOST = "127.0.0.1"

_SETTINGS = """\
# lexwalk writes this file at each start.
server.default_listen_address={host}
server.default_advertised_address={host}
server.bolt.listen_address={host}:{bolt}
server.bolt.advertised_address={host}:{bolt}
server.http.listen_address={host}:{http}
server.http.advertised_address={host}:{http}
server.http_enabled_modules=BROWSER
server.memory.pagecache.size=512m
db.tx_log.preallocate=false
db.tx_log.rotation.size=32m
db.tx_log.rotation.retention_policy=keep_none
db.transaction.timeout=120s
db.transaction.monitor.check.interval=200ms
internal.dbms.bolt.netty_server_shutdown_quiet_period=0
dbms.usage_report.enabled=false
client.allow_telemetry=false
server.bolt.telemetry.enabled=false
browser.remote_content_hostname_whitelist=localhost
dbms.security.http_static_content_security_policy_header={policy}
dbms.security.allow_csv_import_from_file_urls=false
internal.dbms.cypher_ip_blocklist=0.0.0.0/0,::/0
"""

# Browser calls third parties even with telemetry off. This policy lets it reach its own server alone.
_POLICY = (
    "default-src 'self'; script-src 'self' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "font-src 'self' data:; worker-src 'self' blob:; connect-src 'self' ws://{host}:{bolt}; frame-src 'none'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class Ports(NamedTuple):
    bolt: int
    http: int


def read_ports(folder: Path) -> Ports:
    """The ports of the last start, or zeros."""
    try:
        return Ports(*orjson.loads((folder / "conf" / "ports.json").read_bytes()))
    except (FileNotFoundError, ValueError):
        return Ports(0, 0)


def configure(folder: Path) -> None:
    """Write the settings. The earlier ports are kept if they are free, so that Browser keeps its address."""
    with ExitStack() as held:
        ports = Ports(*(held.enter_context(_listen(port)).getsockname()[1] for port in read_ports(folder)))
    values = {"host": HOST, **ports._asdict()}
    files = {"neo4j.conf": _SETTINGS.format(policy=_POLICY.format(**values), **values), "ports.json": str(list(ports))}
    (folder / "conf").mkdir(exist_ok=True)
    for name, text in files.items():
        with replacing(folder / "conf" / name) as staged:
            staged.write_text(text, "utf-8")


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError:
        return socket.create_server((HOST, 0))
