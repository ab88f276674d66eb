"""Schemathesis against one of our own servers, and its answers against their schemas."""

import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from urllib.parse import urlsplit

import jsonschema_rs
from effort import LONG

EXAMPLES = "1000" if LONG else "12"
CHECKS = "not_a_server_error,status_code_conformance,response_schema_conformance"


def fuzz(address, token, folder):
    """Gives the statuses that each route answered with: a missing route's 404 conforms too."""
    run = [sys.executable, "-m", "schemathesis.cli", "run", f"{address}/api/openapi.json"]
    run += ["--header", f"Authorization: Bearer {token}", "--exclude-path", "/api/events"]
    run += ["--checks", CHECKS, "--phases", "examples,fuzzing", "--max-examples", EXAMPLES]
    run += ["--seed", "1", "--request-timeout", "30", "--suppress-health-check", "all"]
    run += ["--report", "har", "--report-har-path", "sent.har"]
    environment = os.environ | {"NO_PROXY": "127.0.0.1"}
    done = subprocess.run(run, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:]
    statuses = defaultdict(set)
    for each in json.loads((folder / "sent.har").read_bytes())["log"]["entries"]:
        path = urlsplit(each["request"]["url"]).path
        path, numbered = re.subn("(?<=/proposals/)[0-9]+(?=/accept$|$)", "{number}", path)
        # A number that is no number may lead to no route.
        if numbered or "/proposals/" not in path:
            statuses[each["request"]["method"], path].add(each["response"]["status"])
    return dict(statuses)


class Description:
    def __init__(self, document):
        self._document, self._validators = document, {}

    def check(self, method, path, status, body):
        answers = self._document["paths"][path][method.lower()]["responses"]
        assert status < 500, body
        schema = answers["200" if status == 200 else "4XX"]["content"]["application/json"]["schema"]
        # Each branch's own faults say more than that none of them fitted.
        faults = [
            [fault.message[:200] for fault in self._validator(branch["$ref"]).iter_errors(body)]
            for branch in schema.get("anyOf", [schema])
        ]
        assert [] in faults, min(faults, key=len)

    def _validator(self, ref):
        if ref not in self._validators:
            schema = {"$ref": ref, "components": self._document["components"]}
            self._validators[ref] = jsonschema_rs.validator_for(schema)
        return self._validators[ref]
