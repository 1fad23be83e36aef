"""The record that the fitting scripts keep of their inputs."""

import runpy
from hashlib import sha256
from pathlib import Path

import orjson

ROOT = Path(__file__).parents[2]
write_fitted = runpy.run_path(str(ROOT / "benchmarks" / "fitted_files.py"))["write_fitted"]
SHA256_OF_ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"  # FIPS 180-2, appendix B.1


def test_a_fitted_file_names_its_inputs_and_comes_out_the_same_again(tiny_snapshot, tmp_path, capsys):
    data, fitted = tmp_path / "ratings.tsv", tmp_path / "fitted.json"
    data.write_bytes(b"abc")
    write_fitted(fitted, {"a": 1, "b": 2}, tiny_snapshot, [data], model="m")
    made_from = orjson.loads(fitted.read_bytes())["made from"]
    assert made_from["sha256"] == {"ratings.tsv": SHA256_OF_ABC}
    assert (made_from["snapshot"], made_from["model"]) == (tiny_snapshot.identity, "m")
    assert "has changed" in capsys.readouterr().out
    write_fitted(fitted, {"b": 2, "a": 1}, tiny_snapshot, [data], model="m")
    assert "is unchanged" in capsys.readouterr().out


def test_the_sense_weights_were_fitted_on_the_shipped_walk_and_sentences():
    recorded = orjson.loads((ROOT / "relatedness/words/fitted.json").read_bytes())["made from"]["sha256"]
    for file in (ROOT / "relatedness/walks/fitted.json", ROOT / "benchmarks/senses-model-labelled.tsv"):
        assert recorded[file.name] == sha256(file.read_bytes()).hexdigest(), "Run benchmarks/fit_senses.py again."
