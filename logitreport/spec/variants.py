"""One of `models` as a spec of its own."""

from logitreport.spec import Spec

NEED_ROBUST_ERRORS = ("cluster", "sampling_weights", "strata", "population_size")


def variant_of(spec: Spec, name: str) -> Spec:
    """It asks nothing itself: the main model's questions are put to it."""
    own = spec.models[name].differences
    asks: dict[str, object] = {"models": {}, "subgroups": [], "focus": [], "profiles": {}}
    asks |= {"inverse": None, "validate": None, "thresholds": []}
    if any(own.get(key) for key in NEED_ROBUST_ERRORS) or own.get("errors") == "robust":
        asks |= {"intervals": None} | ({"errors": "auto"} if spec.errors == "model" else {})
    variant = spec.model_copy(update=asks | own)
    variant._under = ("models", name)
    return variant
