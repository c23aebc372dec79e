"""The JSON Schema of a spec as it is written, which is looser than the values it ends as."""

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema as core

from logitreport.spec import Spec

_PARAMETER = {"type": "string", "pattern": r"\$\{.+\}"}


def _any_case(choice: str) -> str:
    return "".join(f"[{sign.upper()}{sign.lower()}]" for sign in choice)


class _AsWritten(GenerateJsonSchema):
    def literal_schema(self, schema: core.LiteralSchema) -> JsonSchemaValue:
        choices = schema["expected"]
        any_case = {"type": "string", "pattern": f"^({'|'.join(map(_any_case, choices))})$"}
        return {"anyOf": [{"enum": choices}, any_case, _PARAMETER]}

    def float_schema(self, schema: core.FloatSchema) -> JsonSchemaValue:
        return {"anyOf": [super().float_schema(schema), _PARAMETER]}

    def int_schema(self, schema: core.IntSchema) -> JsonSchemaValue:
        return {"anyOf": [super().int_schema(schema), _PARAMETER]}

    def list_schema(self, schema: core.ListSchema) -> JsonSchemaValue:
        several = super().list_schema(schema)
        return {"anyOf": [several, several["items"]]}

    def default_schema(self, schema: core.WithDefaultSchema) -> JsonSchemaValue:
        """Any key that has a default may be left empty."""
        plain = self.generate_inner(schema["schema"])
        return {"anyOf": [*plain.get("anyOf", [plain]), {"type": "null"}]}

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def schema() -> JsonSchemaValue:
    found = Spec.model_json_schema(schema_generator=_AsWritten)
    found["$defs"]["VariableSpec"]["type"] = ["object", "null"]
    return {"$schema": _AsWritten.schema_dialect, **found, "title": "logitreport spec"}
