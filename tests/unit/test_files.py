import os
import subprocess
import sys

import pytest

from lexwalk.files import replacing


def test_a_failed_write_leaves_the_old_file_alone(tmp_path):
    (path := tmp_path / "scores.csv").write_text("old")
    with pytest.raises(ZeroDivisionError), replacing(path) as staged:
        staged.write_text("half")
        staged.write_text(str(1 / 0))
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("scores.csv", "old")]


def test_a_private_file_stays_private(tmp_path):
    (path := tmp_path / "scores.csv").touch(mode=0o600)
    with replacing(path) as staged:
        staged.write_text("new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes.")
def test_no_one_else_can_read_the_copy_even_if_its_writer_replaces_it(tmp_path):
    (path := tmp_path / "scores.csv").touch(mode=0o600)
    with replacing(path) as staged:
        staged.with_name("the writer's own").write_text("new")
        staged.with_name("the writer's own").replace(staged)
        assert [each.stat().st_mode & 0o077 for each in tmp_path.iterdir()] == [0, 0]
    assert [(file.read_text(), file.stat().st_mode & 0o777) for file in tmp_path.iterdir()] == [("new", 0o600)]


def run_command(body, *arguments, **options):
    """Run `body` as a command of the real command line, in a process of its own."""
    script = (
        "import os, pathlib, sys, time\nfrom lexwalk.files import replacing\n"
        f"from lexwalk.service.cli import app, main\n@app.command()\ndef trial(text: str):\n    {body}\nmain()"
    )
    return subprocess.run([sys.executable, "-c", script, "trial", *arguments], capture_output=True, **options)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM.")
def test_sigterm_leaves_no_copy_behind(tmp_path):
    (path := tmp_path / "scores.csv").write_text("old")
    done = run_command("with replacing(pathlib.Path(text)): os.kill(os.getpid(), 15); time.sleep(9)", path)
    assert (done.returncode, done.stderr) == (143, b"")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("scores.csv", "old")]


def test_redirected_output_holds_any_letter():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = run_command("print(text); print(text, file=sys.stderr)", "Łódź", env=environment)
    assert done.stdout.decode().split() == done.stderr.decode().split() == ["Łódź"]
