"""Schemathesis makes up requests from the OpenAPI description, and holds the replies to it."""

import os
import re
import subprocess
from pathlib import Path

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, given, settings, strategies
from schemathesis import GenerationMode
from schemathesis.specs.openapi import checks

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ASTAR_BUILD", ROOT / "build"))
EXAMPLES = int(os.environ.get("ASTAR_EXAMPLES", "25"))
LIMITS = "--max-search-time 2s --map-memory 256MiB"
# Nodes that are named like cells let the same places do for both maps.
PLACES = ["0,0", "1,0", "2,1"]
MAPS = {
    "grid": {"grid": {"rows": ["...", ".#."]}},
    "graph": {
        "graph": {
            "coordinates": "geographic",
            "nodes": [{"name": name, "x": at, "y": 0} for at, name in enumerate(PLACES)],
            "arcs": [{"from": "0,0", "to": "1,0", "weight": 1}],
        }
    },
}
NAME = re.compile(r"\w[\w.-]{0,127}", re.ASCII)
CHECKS = [
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
    checks.negative_data_rejection,
]


@pytest.fixture(scope="module")
def url():
    flags = f"--listen 127.0.0.1:0 --http 127.0.0.1:0 --store memory --log-level error {LIMITS}"
    os.environ["no_proxy"] = "127.0.0.1"
    with subprocess.Popen(
        [BUILD / "bin/astard", *flags.split()], stdout=subprocess.PIPE, text=True
    ) as daemon:
        try:
            daemon.stdout.readline()
            yield daemon.stdout.readline().split()[-1].rstrip("/")
        finally:
            daemon.terminate()
    assert daemon.returncode == 0


@pytest.fixture(scope="module")
def description(url):
    return schemathesis.openapi.from_url(f"{url}/v1/openapi.json")


def operations_of(description):
    return [result.ok() for result in description.get_all_operations()]


def members_in(reply):
    return set().union(*(reply if isinstance(reply, list) else [reply]))


def names_in(schemas):
    """The schemas of replies leave room for later members, so they alone would pass one that they lack."""
    return {name for schema in schemas.values() for name in schema.get("items", schema).get("properties", ())}


def check(case):
    reply = case.call()
    assert reply.status_code < 500 or "revision" in reply.json()["error"], reply.text
    case.validate_response(reply, checks=CHECKS)
    if reply.status_code < 300 and reply.headers["content-type"] == ["application/json"]:
        assert members_in(reply.json()) <= names_in(case.operation.schema.raw_schema["components"]["schemas"])
    return reply.status_code < 300


def put_maps(url):
    for name, content in MAPS.items():
        requests.put(f"{url}/v1/maps/{name}?replace", json=content, timeout=60).raise_for_status()


def make_plausible(case, data):
    """Hardly any request that only fits the schema names a map and its places, and so gets an answer.
    With the simplest draws, which Hypothesis always tries, this one does."""
    place = strategies.sampled_from(PLACES)
    for values in (case.query, case.body):
        if not isinstance(values, dict):
            continue
        for name in sorted(values):
            if name in ("from", "to"):
                values[name] = data.draw(place)
            elif name not in ("output", "paths") and data.draw(strategies.integers(0, 3)) < 3:
                del values[name]
    if case.operation.path.endswith("reach"):
        ends = {data.draw(strategies.sampled_from(["from", "to"])): data.draw(place)}
        for values in (case.query, case.body):
            if isinstance(values, dict):
                values.pop("from", None)
                values.pop("to", None)
        case.query = {**(case.query or {}), **ends}
    if case.operation.path.endswith("fleet"):
        start = data.draw(place)
        case.body = {"agents": [{"from": start, "to": data.draw(place)}]}
        if case.operation.path.endswith("check-fleet"):
            case.body["agents"][0]["path"] = [start]
        case.media_type = "application/json"
    if case.method == "PATCH" and not data.draw(strategies.booleans()):
        case.body, case.media_type = {"cells": [{"x": 1, "y": 1, "wall": True}]}, "application/json"
    if case.operation.path.endswith("batch"):
        case.body = {"queries": [{"from": data.draw(place), "to": data.draw(place)}]}
        case.media_type = "application/json"
    if case.operation.path.endswith(("uploads", "{name}")) and case.method in ("PUT", "POST"):
        case.body, case.media_type = (
            data.draw(strategies.sampled_from(list(MAPS.values()))),
            "application/json",
        )
        case.query = {"replace": "true"} if case.method == "PUT" else {}


def test_the_description_is_valid_openapi(description):
    description.validate()


@pytest.mark.parametrize("kind", ["valid", "plausible", "invalid"])
def test_replies_fit_the_description(url, description, kind):
    mode = GenerationMode.NEGATIVE if kind == "invalid" else GenerationMode.POSITIVE
    never_answered = set()
    for operation in operations_of(description):
        answered = []
        put_maps(url)
        if not mode.is_positive and not (operation.query or operation.body):
            continue

        @settings(
            max_examples=EXAMPLES,
            deadline=None,
            derandomize=True,
            database=None,
            suppress_health_check=list(HealthCheck),
        )
        @given(case=operation.as_strategy(generation_mode=mode), data=strategies.data())
        def attempt(case, data):
            if NAME.fullmatch(str(name := case.path_parameters.get("name", ""))):
                case.path_parameters["name"] = data.draw(strategies.sampled_from([*MAPS, name]))
            if kind == "plausible":
                make_plausible(case, data)
            if case.media_type == "application/json":
                case.query.pop("filename", None)  # with which any body is a file
            answered.append(check(case))  # noqa: B023

        attempt()
        if kind == "plausible" and not any(answered):
            never_answered.add(operation.label)
    assert never_answered <= {"DELETE /v1/uploads/{name}"}
