from drf_spectacular.drainage import GENERATOR_STATS, reset_generator_stats
from drf_spectacular.validation import validate_schema


def test_anyone_gets_a_valid_schema_that_was_made_without_a_warning(client):
    reset_generator_stats()
    schema = client.get("/api/v1/schema/").json()
    validate_schema(schema)
    assert not GENERATOR_STATS
    assert "/api/v1/rooms/{room_id}/moves/" in schema["paths"]
