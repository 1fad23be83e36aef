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
