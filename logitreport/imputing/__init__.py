"""Missing predictors filled in several times over: by chained equations, or elsewhere."""
