"""The JSON Schema of a scenario, made from the loader's own models."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from game.scenario.check.models import model_of
from game.scenario.schema import ScenarioFile


class _ForToml(GenerateJsonSchema):
    """TOML has no null: an optional key is one that is left out."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        found = super().default_schema(schema)
        if found.get("default") is None or isinstance(found["default"], dict):
            found.pop("default", None)
        return found

    def literal_schema(self, schema: core_schema.LiteralSchema) -> JsonSchemaValue:
        """The list is for completion, and the pattern lets a word be in any letter case."""
        words = "|".join(
            "".join(f"[{c.upper()}{c}]" if c.isalpha() else c for c in word) for word in schema["expected"]
        )
        return {
            "anyOf": [{"type": "string", "enum": schema["expected"]}, {"type": "string", "pattern": f"^ *({words}) *$"}]
        }

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def json_schema() -> dict[str, Any]:
    return {"$schema": _ForToml.schema_dialect, **model_of(ScenarioFile).model_json_schema(schema_generator=_ForToml)}
