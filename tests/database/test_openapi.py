"""schemathesis, run against the OpenAPI spec of a service with its database up."""

import subprocess
import sys
from pathlib import Path

from serving import serving

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_no_server_error_and_answers_that_fit_the_spec(editable, tmp_path, monkeypatch):
    monkeypatch.setenv("LEXWALK_MODEL", str(tmp_path))  # so that the hybrid measures download nothing
    with serving(editable) as http:
        options = f"--checks {CHECKS} --seed 1 --max-examples 5 --phases examples,coverage,fuzzing --no-color"
        command = [Path(sys.executable).with_name("schemathesis"), "run", str(http.base_url.join("/openapi.json"))]
        done = subprocess.run(
            [*command, *options.split(), "--suppress-health-check", "all"], cwd=tmp_path, capture_output=True, text=True
        )
    assert done.returncode == 0, done.stdout + done.stderr
