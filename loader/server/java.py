"""A Java that Neo4j supports: the machine's own, or else one fetched from conda-forge."""

import asyncio
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock

from lexwalk.errors import DownloadError
from lexwalk.progress import say

CHANNEL = "LEXWALK_CONDA_CHANNEL"

_SUPPORTED = re.compile(rb'version "(17|21)[."]')


def find_java(cache: Path) -> str:
    """The path of the `java` program."""
    named = os.environ.get("JAVA_HOME")
    for java in (named and shutil.which("java", path=Path(named, "bin")), shutil.which("java")):
        if java and _is_supported(java):
            return java
    prefix = cache / "java-21"
    if not (prefix / "complete").exists():
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "java.lock"):
            if not (prefix / "complete").exists():
                _fetch(prefix)
    folders = os.pathsep.join(str(prefix / each / "lib" / "jvm" / "bin") for each in ("", "Library"))
    if not (java := shutil.which("java", path=folders)) or not _is_supported(java):
        raise DownloadError(f"The Java in {prefix} does not run. Delete that folder, or install Java 17 or 21.")
    return java


def _is_supported(java: str) -> bool:
    try:
        return bool(_SUPPORTED.search(subprocess.run([java, "-version"], capture_output=True).stderr))
    except OSError:
        return False


def _fetch(prefix: Path) -> None:
    import rattler

    downloads = prefix.with_name("java-downloads")

    async def install() -> None:
        records = await rattler.solve(
            [os.environ.get(CHANNEL) or "conda-forge"],
            ["openjdk 21.*"],
            gateway=rattler.Gateway(cache_dir=downloads),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=downloads, show_progress=False)

    say(f"Found no Java 17 or 21. Downloading one to {prefix} ...")
    shutil.rmtree(prefix, ignore_errors=True)
    try:
        with ThreadPoolExecutor(1) as pool:  # A notebook's own thread already runs an event loop.
            pool.submit(asyncio.run, install()).result()
    except Exception as error:  # rattler's errors have no common base.
        raise DownloadError(
            f"Could not download Java ({type(error).__name__}). Check the network and the free space, "
            f"install Java 17 or 21, or set {CHANNEL} to a mirror of conda-forge."
        ) from error
    (prefix / "complete").touch()
    shutil.rmtree(downloads, ignore_errors=True)
