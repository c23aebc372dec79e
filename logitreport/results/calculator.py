"""What the report's calculator needs to make a design row, so that it need parse no formula."""

from typing import NotRequired

from typing_extensions import TypedDict

from logitreport.results.values import Value

MOST_COEFFICIENTS = 150  # the page holds their covariance


class NumberRecipe(TypedDict):
    """How to work out a number, or the several numbers of a spline, from the fields.

    constant   `values[0]`
    typed      the number in the field of `variables[0]`
    menus      the row of `table` for the choices in `variables`; the last varies fastest
    pieces     between each two of `values`, a polynomial for each column, in the share of the way
               across. `table` has a row for each piece and column, with the highest power first
    poly       orthogonal polynomials, with their centres and then their norms in `table`
    Every other `kind` is the operator or function of that name in R, of the `parts`.
    """

    kind: str
    parts: NotRequired[list["NumberRecipe"]]
    variables: NotRequired[list[str]]
    values: NotRequired[list[float]]
    table: NotRequired[list[list[float]]]


class Bands(TypedDict):
    """A category that is made from typed numbers. The recipe counts its levels from 0."""

    recipe: NumberRecipe
    levels: int


class CalculatorTerm(TypedDict):
    """Its columns are the Kronecker product of one of its `rows` and of each of its `numbers`."""

    variables: list[str]
    columns: list[int]  # the places in x that the term fills; [] for an offset
    # For each combination of its menus and bands, the last varying fastest; [] if it was not seen.
    rows: list[list[float]]
    bands: NotRequired[list[Bands]]
    numbers: NotRequired[list[NumberRecipe]]


class Calculator(TypedDict):
    inputs: dict[str, list[Value]]  # a menu's choices, or the least and most that may be typed
    terms: list[CalculatorTerm]  # the intercept is a term with no variables
    typed: NotRequired[list[str]]
    # Of t, at even steps of 1/df from the most of `model.freedom` to the least.
    critical_values: NotRequired[list[float]]
