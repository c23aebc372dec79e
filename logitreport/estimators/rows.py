"""Cases encoded as blocks, sized to stay in the processor's cache."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from logitreport.core.basis import to_working
from logitreport.core.blocks import Block, Matrix
from logitreport.design.cases import Cases
from logitreport.design.encoder import Encoder
from logitreport.sums.parts import Parts
from logitreport.table import FRAME_ROWS

_BLOCK_CELLS = 2**19
_FEWEST_BLOCK_ROWS = 2048


def _taken(x: Matrix, kept: np.ndarray) -> Matrix:
    """A dense design is stored by column, and stays so."""
    return x.T.take(kept, axis=1).T if isinstance(x, np.ndarray) else x[kept]


@dataclass(frozen=True)
class Rows(Block):
    """`x` has the working columns, and `design` the formula's own."""

    design: Matrix
    cases: Cases
    # What several sums would each derive.
    remembered: dict[str, np.ndarray] = field(default_factory=dict)

    def take(self, kept: np.ndarray) -> "Rows":
        cases, design = self.cases.take(kept), _taken(self.design, kept)
        x = design if self.x is self.design else _taken(self.x, kept)
        offset = None if self.offset is None else self.offset[kept]
        return Rows.of(cases, x, design, offset)

    @classmethod
    def of(cls, cases: Cases, x: Matrix, design: Matrix, offset: np.ndarray | None) -> "Rows":
        own = (cases.y, cases.count, cases.weight, offset, cases.cluster)
        return cls(x, *own, design, cases, stratum=cases.stratum)


@dataclass(frozen=True)
class Encoding:
    encoder: Encoder
    transform: Matrix | None = None

    @property
    def cells_in_a_row(self) -> int:
        is_dense = isinstance(self.transform, np.ndarray) or not self.encoder.is_sparse
        return self.encoder.width if is_dense else 2 * self.encoder.filled

    def __call__(self, cases: Cases) -> Iterator[Rows]:
        most = max(_BLOCK_CELLS // self.cells_in_a_row, _FEWEST_BLOCK_ROWS)
        if self.cells_in_a_row < self.encoder.width:
            most = FRAME_ROWS  # the cost of a sparse block is mostly that of its dense sums
        size = -(-len(cases) // -(-len(cases) // most))
        for start in range(0, len(cases), size):
            part = cases.take(slice(start, start + size))
            design = self.encoder.encode(part.frame.cells, len(part))
            x, offset = to_working(self.transform, design), self.encoder.offset(part.frame.cells)
            yield Rows.of(part, x, design, offset)

    def blocks(self, cases: Parts[Cases], rows: int) -> Parts[Rows]:
        blocks = cases.flat_map(self)
        copies = 1 if self.transform is None else 2
        fits = 8 * rows * self.cells_in_a_row * copies <= cases.engine.spare_bytes
        return blocks.keep() if fits else blocks
