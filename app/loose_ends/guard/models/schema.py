"""A pydantic model as the strict JSON Schema that every provider accepts."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue


class _Strict(GenerateJsonSchema):
    """Closed objects with every key required, and no annotations, so that a docstring never alters a prompt."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        keys = super().model_schema(schema)["properties"]
        return {"type": "object", "properties": keys, "required": list(keys), "additionalProperties": False}


def strict_schema(form: type[BaseModel]) -> dict[str, Any]:
    return form.model_json_schema(schema_generator=_Strict)
