"""Routes on real extracts, held to rules that are read here, apart from the product's reader."""

import os
import random
from collections import defaultdict
from functools import cache
from itertools import islice, pairwise

import numpy as np
import osmium
import pytest

import astard

MODES = {"car": ["motorcar", "motor_vehicle", "vehicle"], "bike": ["bicycle", "vehicle"], "foot": ["foot"]}
SCALE = int(os.environ.get("ASTAR_TEST_SCALE", "1"))
ROADS = ("primary", "secondary", "tertiary", "residential")


@cache
def content_of(file):
    def having(kind, *keys):
        return osmium.FileProcessor(file, kind).with_filter(osmium.filter.KeyFilter(*keys))

    def tags_of(item):
        tags = iter(item.tags)  # counted, since the end of this iterator is slow
        return dict(islice(tags, len(item.tags)))

    nodes = {node.id for node in having(osmium.osm.NODE, "highway", "barrier", "access", *MODES["car"])}
    ways = [
        (way.id, [node.ref for node in way.nodes], tags_of(way))
        for way in having(osmium.osm.WAY, "highway", "route")
    ]
    restrictions = [
        ([(it.role, it.type, it.ref) for it in relation.members], tags_of(relation))
        for relation in having(osmium.osm.RELATION, "type")
        if relation.tags["type"].startswith("restriction")
    ]
    return nodes, ways, restrictions


class Law:
    """One-way streets and turn restrictions, in terms of the ids of nodes."""

    def __init__(self, file, profile):
        self.modes, self.is_on_wheels = MODES[profile], profile != "foot"
        self.ways, self.steps = {}, defaultdict(set)
        self.plain_exits = defaultdict(set)  # along roads that any car may use
        self.rules = defaultdict(
            list
        )  # by their first step: the nodes so far, the next ones, whether obliged
        tagged_nodes, ways, restrictions = content_of(file)
        for way in ways:
            self.add_way(*way)
        for restriction in restrictions:
            self.add_restriction(*restriction)
        self.tagged = tagged_nodes

    def for_mode(self, tags, key):
        own = [tags[f"{key}:{mode}"] for mode in self.modes if f"{key}:{mode}" in tags]
        return own[0] if own else tags.get(key) if self.is_on_wheels else "no"

    def add_way(self, way, nodes, tags):
        self.ways[way] = nodes
        implied = tags.get("junction") in ("roundabout", "circular") or tags.get("highway") == "motorway"
        one_way = self.for_mode(tags, "oneway") or ("yes" if implied else "no")
        lanes = {key: value for key, value in tags.items() if key.startswith("cycleway")}
        if "bicycle" in self.modes and any(
            value.startswith("opposite") or (key.endswith(":oneway") and value in ("-1", "no"))
            for key, value in lanes.items()
        ):
            one_way = "no"
        steps = [] if one_way in ("-1", "reversible") else list(pairwise(nodes))
        steps += [] if one_way in ("yes", "true", "1", "reversible") else list(pairwise(nodes[::-1]))
        for step in steps:
            self.steps[step].add(way)
        if tags.get("highway") in ROADS and tags.keys() <= {"highway", "name", "oneway", "lanes", "maxspeed"}:
            for tail, head in steps:
                self.plain_exits[tail].add(head)

    def beside(self, way, node):
        steps = list(pairwise(self.ways[way]))
        return {a for a, b in steps if b == node} | {b for a, b in steps if a == node}

    def add_restriction(self, listed, tags):
        kind = self.for_mode(tags, "restriction") or ""
        is_excepted = set(tags.get("except", "").replace(" ", "").split(";")) & set(self.modes)
        is_for_others = tags["type"].partition(":")[2] not in ("", *self.modes)
        members = defaultdict(list)
        for role, member_type, member in listed:
            members[role, member_type].append(member)
        ways = members["from", "w"] + members["via", "w"] + members["to", "w"]
        if (
            is_excepted
            or is_for_others
            or not kind.startswith(("no_", "only_"))
            or not all(way in self.ways for way in ways)
        ):
            return
        for source in members["from", "w"]:
            for via in self.runs_by_way_of(members, source):
                for first in self.beside(source, via[0]):
                    exits = {node for way in members["to", "w"] for node in self.beside(way, via[-1])}
                    if members["to", "w"] == [source] and "u_turn" in kind:
                        exits = {first}
                    # A rule whose last way runs only towards it is a mistake in the data.
                    if any(way in self.steps[via[-1], node] for way in members["to", "w"] for node in exits):
                        self.rules[first, via[0]].append(([first, *via], exits, kind.startswith("only_")))

    def runs_by_way_of(self, members, source):
        if not members["via", "w"]:
            return [members["via", "n"]] if members["via", "n"] else []
        runs = [[self.ways[source][0]], [self.ways[source][-1]]]
        for way in members["via", "w"]:
            sides = self.ways[way], self.ways[way][::-1]
            runs = [run + nodes[1:] for run in runs for nodes in sides if nodes[0] == run[-1]]
        return runs

    def faults_of(self, nodes, ways):
        faults = []
        for at, step in enumerate(pairwise(nodes)):
            if self.steps[step].isdisjoint(ways):
                faults.append(f"no way of the route leads along {step}")
            for run, exits, is_obliged in self.rules.get(step, ()):
                taken = nodes[at : at + len(run) + 1]
                if taken[:-1] == run and (taken[-1] in exits) != is_obliged:
                    faults.append(f"a restriction forbids {taken}")
            turns_round = "motorcar" in self.modes and nodes[at + 2 : at + 3] == [step[0]]
            if turns_round and step[1] not in self.tagged and self.plain_exits[step[1]] - {step[0]}:
                faults.append(f"it turns round at {step[1]}, where the road goes on")
        return faults


@pytest.mark.parametrize("profile", MODES)
@pytest.mark.parametrize("name", ["bayfront_singapore", "monaco", "moscow", "porto_portugal"])
def test_routes_keep_the_law_and_the_index_agrees(data, name, profile):
    file = data / f"osm/{name}.osm.pbf"
    law, streets, chance = Law(file, profile), astard.load(file, profile=profile), random.Random(1)
    known = set(map(int, streets.names()))
    nodes = sorted(known)
    # The shortest way between the ends of a banned turn is mostly that turn.
    rules = [rule for rules in law.rules.values() for rule in rules]
    tempting = [
        (run[0], goal)
        for run, exits, is_obliged in rules
        for goal in (law.plain_exits[run[-1]] - exits if is_obliged else exits)
        if {run[0], goal} <= known
    ]
    for run, exits, is_obliged in rules:
        assert law.faults_of([*run, -1 if is_obliged else min(exits)], [])[1].startswith("a restriction")
    tempting = chance.sample(tempting, min(len(tempting), 100 * SCALE))
    pairs = [(str(a), str(b)) for a, b in tempting + [chance.sample(nodes, 2) for _ in range(20 * SCALE)]]
    searched = streets.batch(pairs)
    ends = [route.line for route in searched if route.found and len(route.line) > 1]
    points = [tuple(line[:2].mean(0) + 1e-5) for line in chance.sample(ends, 16)]
    tours = [streets.solve(*points[at : at + 2], via=points[at + 2 : at + 4], world=True) for at in (0, 4, 8)]
    between_points = streets.matrix(points, points, world=True)

    streets.prepare()
    prepared = streets.batch(pairs, algorithm="index")
    assert [route.cost for route in prepared] == pytest.approx([route.cost for route in searched])
    assert streets.matrix(points, points, world=True) == pytest.approx(between_points)
    assert np.isfinite(between_points).mean() > 0.9
    # The others begin afresh at each stop, so their legs are routes like the rest.
    for route in searched + prepared + (tours if profile == "car" else []):
        assert law.faults_of(list(map(int, route.path)), {street.way for street in route.streets}) == []
