"""Run every benchmark, and write docs/speed.md. With names, as in `speed.py words walks`, run and rewrite only those.

Each runs in a process of its own, so that none is warmed or crowded by another.
"""

import importlib.metadata
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

import psutil

PAGE = Path(__file__).resolve().parents[1] / "docs" / "speed.md"
TOPICS = {
    "start_up": "Start-up",
    "words": "Words",
    "walks": "Exact walks",
    "baselines": "Classic measures",
    "sentences": "Sentences",
    "verdicts": "Verdicts",
    "fuzzy": "STASIS, FAST and LSA",
    "senses": "Senses",
    "graph": "Paths and explanations",
    "search": "Large workloads",
    "classify": "Classifying",
    "service": "The service",
    "database": "The database",
    "bulk_edits": "Bulk edits",
    "teaching": "Teaching and learning",
    "interfaces": "Every call through each interface",
}


def heading() -> str:
    versions = ", ".join(f"{name} {importlib.metadata.version(name)}" for name in ("nltk", "igraph", "onnxruntime"))
    memory = psutil.virtual_memory().total / 2**30
    return f"""# Speed

Each ratio is against a peer that was timed in the same run, and above 1 lexwalk is faster. The machine had
{os.cpu_count()} cores ({platform.machine()}) and {memory:.0f} GB, with Python {platform.python_version()}, {versions}.
Timings on it vary by up to half from run to run, and ratios by less. This command measures everything and rewrites
the page; the method of each section is in the file that it names.

<!-- not run: takes about half an hour, and needs the rating files -->
```sh
uv run --group test python benchmarks/speed.py
```
"""


def section(topic: str) -> str:
    script = Path(__file__).with_name(f"{topic}.py")
    table = subprocess.run([sys.executable, script], stdout=subprocess.PIPE, text=True, check=True).stdout
    print(table, flush=True)
    return f"## {TOPICS[topic]}\n\n`benchmarks/{script.name}`\n\n{table}"


def main(chosen: list[str]) -> None:
    for topic in chosen or TOPICS:
        earlier = PAGE.read_text("utf-8") if PAGE.exists() else ""
        sections = {title: text for text, title in re.findall(r"^(## (.+)\n(?:(?!## ).*\n)*)", earlier, re.MULTILINE)}
        sections[TOPICS[topic]] = section(topic)
        kept = (sections[title].rstrip() + "\n" for title in TOPICS.values() if title in sections)
        PAGE.write_text("\n".join([heading(), *kept]), "utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
