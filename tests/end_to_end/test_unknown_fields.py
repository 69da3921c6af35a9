"""A daemon never ignores a field, or a value of an enum, that it does not know."""

from harness import METHODS, Code, DaemonTest, floor, message

UNKNOWN = b"\xc0\x3e\x01"  # field 1000
FIRST_ADDED_FIELD = 16  # as in wire/known_fields.h

# How many fields each message had that version 0.1.0 could be sent. These never change.
RELEASED = {
    "Arc": 3,
    "ArcChange": 5,
    "Batch": 8,
    "BatchSearchRequest": 1,
    "CellChange": 6,
    "CostMatrixRequest": 5,
    "DescribeMapRequest": 2,
    "DownloadMapRequest": 2,
    "Edit": 8,
    "EditMapRequest": 3,
    "GraphShape": 4,
    "GridShape": 5,
    "InlineGraph": 4,
    "InlineGrid": 3,
    "ListHeuristicsRequest": 0,
    "ListMapsRequest": 0,
    "MapChunk": 9,
    "MapShape": 2,
    "MapSource": 4,
    "Options": 15,
    "Place": 4,
    "PrepareMapRequest": 5,
    "PutMapRequest": 6,
    "Query": 2,
    "ReachRequest": 4,
    "ReleaseMapRequest": 1,
    "ReloadPluginsRequest": 0,
    "RemoveMapRequest": 2,
    "SearchRequest": 5,
    "StreamQueriesRequest": 1,
    "StreamSearchRequest": 7,
    "UploadMapRequest": 1,
    "WorldFrame": 4,
}


def places_in(request):
    """Functions that each lead from an empty request like this to one of the messages that it can hold."""
    yield lambda top: top
    for field in request.DESCRIPTOR.fields:
        if field.message_type:

            def enter(outer, field=field):
                inner = getattr(outer, field.name)
                return inner.add() if field.label == field.LABEL_REPEATED else inner

            for rest in places_in(enter(type(request)())):
                yield lambda top, enter=enter, rest=rest: rest(enter(top))


class UnknownFields(DaemonTest):
    def test_in_every_message_of_every_call(self):
        client = self.connect(self.start())
        for name in METHODS:
            for place in places_in(message(name)):
                request = message(name)
                inner = place(request)
                inner.MergeFromString(UNKNOWN)
                with self.fails(
                    Code.INVALID_ARGUMENT, f"{inner.DESCRIPTOR.full_name} has the unknown field 1000"
                ):
                    list(client.open(name, [request]))
                for field in inner.DESCRIPTOR.fields:
                    if field.enum_type:
                        request = message(name)
                        setattr(place(request), field.name, 99)
                        with self.fails(Code.INVALID_ARGUMENT, f"'{field.name}' has the unknown value 99"):
                            list(client.open(name, [request]))

    def test_later_in_a_stream(self):
        client = self.connect(self.start())
        client.put("m", floor(3, 3))
        batch = message("StreamQueries", batch={"map": {"name": "m"}, "starts": [0], "goals": [2]})
        call = client.open("StreamQueries", [batch, batch.SerializeToString() + UNKNOWN])
        self.assertEqual(next(call).answers.results[0].cost, 2)
        with self.fails(Code.INVALID_ARGUMENT, "unknown field"):
            next(call)

        shape = message(
            "PutMap", name="m", replace=True, chunk={"shape": {"grid": {"width": 1, "height": 1}}}
        )
        cells = message("PutMap", chunk={"walls": b"\0"}).SerializeToString()
        self.assertEqual(client.code_of("PutMap", [shape, cells + UNKNOWN]), Code.INVALID_ARGUMENT)
        self.assertEqual(client.search("m", (0, 0), (2, 2)).revision, 1)
        self.assertEqual(client.code_of("PutMap", [shape, cells]), Code.OK)

    def test_added_fields_have_the_numbers_by_which_clients_know_them(self):
        found = {}

        def note(kind):
            old = [field for field in kind.fields if field.number < FIRST_ADDED_FIELD]
            found[kind.name] = len(old)
            for field in old:
                if field.message_type:
                    note(field.message_type)

        for name in METHODS:
            if f"{name}Request" in RELEASED:
                note(message(name).DESCRIPTOR)
        self.assertEqual(found, RELEASED, f"number a new field of a request from {FIRST_ADDED_FIELD} up")
