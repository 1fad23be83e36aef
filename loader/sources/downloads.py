"""Pinned files from a package repository, checked against their SHA-256 sums and kept in the cache."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import requests
from filelock import FileLock
from jgo.constants import MAVEN_CENTRAL_URL
from requests.adapters import HTTPAdapter, Retry

from lexwalk.errors import DownloadError
from lexwalk.files import remove_partial, replacing
from lexwalk.progress import say

PINS = Path(__file__).with_name("pins.txt")

_THREADS, _ATTEMPTS, _TIMEOUT = 4, 3, (10, 60)
_BUSY = Retry(3, connect=0, read=0, backoff_factor=0.5, status_forcelist=(429, 500, 502, 503, 504))


class Repository(NamedTuple):
    name: str
    url: str
    mirror: str
    """The environment variable that can name another URL."""


MAVEN = Repository("Maven Central", MAVEN_CENTRAL_URL, "LEXWALK_MAVEN_URL")
PYPI = Repository("PyPI's files", "https://files.pythonhosted.org", "LEXWALK_PYPI_URL")


class Pin(NamedTuple):
    sha256: str
    path: str

    @property
    def file(self) -> str:
        return self.path.rpartition("/")[2]


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def pinned(bundle: str) -> list[Pin]:
    lines = map(str.split, PINS.read_text("utf-8").splitlines())
    return [Pin(digest, path) for name, digest, path in lines if name == bundle]


def fetch(bundle: str, pins: list[Pin], cache: Path, repository: Repository = MAVEN) -> Path:
    """The folder that holds these files. Only those that are missing or damaged are downloaded."""
    folder = cache / f"{bundle}-{hashlib.sha256(repr(pins).encode()).hexdigest()[:8]}"
    if _wanted(pins, folder):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            remove_partial(folder)
            if wanted := _wanted(pins, folder):
                say(f"Downloading {bundle} to {folder} ...")
                _download_all(repository, wanted, folder)
    return folder


def _wanted(pins: list[Pin], folder: Path) -> list[Pin]:
    return [pin for pin in pins if not (folder / pin.file).is_file() or sha256(folder / pin.file) != pin.sha256]


def _download_all(repository: Repository, pins: list[Pin], folder: Path) -> None:
    with requests.Session() as session, ThreadPoolExecutor(_THREADS) as pool:
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=_BUSY))
        list(pool.map(lambda pin: _download(session, repository, pin, folder), pins))


def _download(session: requests.Session, repository: Repository, pin: Pin, folder: Path) -> None:
    url = (os.environ.get(repository.mirror) or repository.url).rstrip("/")
    for _ in range(_ATTEMPTS):
        try:
            response = session.get(f"{url}/{pin.path}", timeout=_TIMEOUT)
        except requests.RequestException as error:
            problem = type(error).__name__  # Its text may hold a mirror's password.
            continue
        if hashlib.sha256(response.content).hexdigest() == pin.sha256:
            with replacing(folder / pin.file) as staged:
                staged.write_bytes(response.content)
            return
        problem = "it failed its checksum" if response.ok else f"HTTP status {response.status_code}"
    raise DownloadError(
        f"Could not download {pin.file} ({problem}). Check the network and try again, "
        f"or set {repository.mirror} to a mirror of {repository.name}."
    )
