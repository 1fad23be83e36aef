"""Where lexwalk keeps its files and which database it uses, from arguments and the environment."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Login:
    """How to reach a Neo4j database."""

    uri: str
    username: str = "neo4j"
    password: str = field(default="", repr=False)
    database: str = "neo4j"


@dataclass(frozen=True)
class Settings:
    home: Path
    cache: Path
    snapshot: Path | None = None
    """A snapshot that the user named. lexwalk never writes there, and then never downloads or starts Java."""
    login: Login | None = None
    """The user's own database. None stands for the managed one."""

    @classmethod
    def read(cls, home: PathLike | None = None, snapshot: PathLike | None = None) -> "Settings":
        """Arguments win over the environment, and that over the platform's folders."""
        variable = os.environ.get
        snapshot = snapshot or (None if home else variable("LEXWALK_SNAPSHOT"))
        return cls(
            home=_absolute(home or variable("LEXWALK_HOME") or platformdirs.user_data_dir("lexwalk", False)),
            cache=_absolute(variable("LEXWALK_CACHE") or platformdirs.user_cache_dir("lexwalk", False)),
            snapshot=_absolute(snapshot) if snapshot else None,
            login=_own_login(),
        )


def _own_login() -> Login | None:
    if not (uri := os.environ.get("NEO4J_URI")):
        return None
    given = {name: os.environ.get(f"NEO4J_{name.upper()}") for name in ("username", "password", "database")}
    return Login(uri, **{name: value for name, value in given.items() if value})


def _absolute(path: PathLike) -> Path:
    return Path(path).expanduser().absolute()
