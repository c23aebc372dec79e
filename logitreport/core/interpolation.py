"""A smooth function of the log odds at thousands of points, from its values at a few."""

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander

# The logistic curve has no pole within π of the real line, so these give about ten digits.
_PANEL, _NODES = 4.0, 20


def nodes_for(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The nodes, and for each point (down) the weight of each node's value."""
    place, within = np.divmod(points - points.min(), _PANEL)
    panels, panel_of = np.unique(place, return_inverse=True)
    unit = chebpts1(_NODES)
    own = chebvander(2 * within / _PANEL - 1, _NODES - 1) @ np.linalg.inv(
        chebvander(unit, _NODES - 1)
    )
    weights = np.zeros((len(points), len(panels), _NODES))
    weights[np.arange(len(points)), panel_of] = own
    nodes = points.min() + _PANEL * (panels[:, None] + (unit + 1) / 2)
    return nodes.ravel(), weights.reshape(len(points), -1)
