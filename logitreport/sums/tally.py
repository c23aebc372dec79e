"""Sums by key that can be added across parts, and exact quantiles from them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from logitreport.sums.parts import Part
from logitreport.sums.passes import Passes, Total

_SIGN = np.uint64(1 << 63)
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_QUANTILE_BINS = 4096
_BACKLOG = 4


def keys_of(values: np.ndarray) -> np.ndarray:
    """Unsigned integers that sort as the floats do."""
    bits = (values + 0.0).view(np.int64)
    flips = bits >> 63
    flips |= np.iinfo(np.int64).min
    bits ^= flips
    return bits.view(np.uint64)


def values_of(keys: np.ndarray) -> np.ndarray:
    bits = (keys ^ _SIGN).view(np.int64)
    return (bits ^ (bits >> 63 & np.iinfo(np.int64).max)).view(np.float64)


def mixed(columns: Iterable[np.ndarray]) -> np.ndarray:
    """A key for each combination of the columns' values: a 64-bit hash."""
    keys = np.zeros(1, dtype=np.uint64)
    for column in columns:
        keys = (keys ^ keys_of(column.astype(float))) * _MIXER
        keys ^= keys >> np.uint64(29)
        keys *= _MIXER
        keys ^= keys >> np.uint64(32)
    return keys


@dataclass(frozen=True)
class Bins:
    keys: np.ndarray  # ascending
    sums: np.ndarray  # a column for each key
    dropped_bits: int = 0  # 0 while every key is exact


def _binned(keys: np.ndarray, sums: np.ndarray | None, dropped: int, limit: int | None) -> Bins:
    ordered = np.sort(keys)
    changes = ordered[1:] ^ ordered[:-1]
    is_start = np.concatenate([[len(keys) > 0], changes > np.uint64((1 << dropped) - 1)])
    if limit and np.count_nonzero(is_start) > limit:
        dropped = int(np.partition(changes, -limit)[-limit]).bit_length()
        is_start[1:] = changes > np.uint64((1 << dropped) - 1)
    starts, shift = np.flatnonzero(is_start), np.uint64(dropped)
    held = ordered[starts] >> shift
    if sums is None:
        sums = np.diff(starts, append=len(keys)).astype(float)[None]
    elif len(keys) and held[-1] - held[0] < len(keys):  # then a key can be its own address
        places, filled = ((keys >> shift) - held[0]).view(np.int64), held - held[0]
        sums = np.array([np.bincount(places, row)[filled] for row in sums])
    elif len(keys):
        sums = sums.take(np.argsort(keys), axis=1)
        sums = sums if len(held) == len(keys) else np.add.reduceat(sums, starts, axis=1)
    return Bins(held << shift, sums, dropped)


@dataclass(frozen=True)
class Tally:
    """Sums for each distinct key.

    Past `limit` keys, neighbours share a bin: the fewest low bits are dropped that will do. The
    bins depend on the set of keys alone, and not on how the rows were split into parts.
    """

    chunks: tuple[Bins, ...]  # not yet merged, and perhaps not yet sorted
    limit: int | None

    @classmethod
    def of(cls, keys: np.ndarray, sums: np.ndarray | None, limit: int | None = None) -> "Tally":
        """`sums` has a row for each quantity and a column for each key; None counts the keys."""
        keys = keys.astype(np.uint64, copy=False)
        if sums is not None and limit and len(keys) <= limit:
            return cls((Bins(keys, sums),), limit)
        return cls((_binned(keys, sums, 0, limit),), limit)

    def __add__(self, other: "Tally") -> "Tally":
        both = Tally(self.chunks + other.chunks, self.limit)
        sizes = [len(chunk.keys) for chunk in both.chunks]
        # Merging only when the backlog has grown keeps the whole cost in line with the rows.
        is_due = sum(sizes) > _BACKLOG * max(sizes[0], self.limit or 0)
        return Tally((both.bins(),), self.limit) if is_due else both

    def bins(self) -> Bins:
        return _binned(
            np.concatenate([chunk.keys for chunk in self.chunks]),
            np.concatenate([chunk.sums for chunk in self.chunks], axis=1),
            max(chunk.dropped_bits for chunk in self.chunks),
            self.limit,
        )


# Gives a part's values, without gaps, and the number of times that each counts (None: once).
Counted = Callable[[Part], tuple[np.ndarray, np.ndarray | None]]


def distinct(counted: Counted, limit: int) -> Passes[Bins]:
    tally = yield lambda part: _tally(*counted(part), limit)
    return tally.bins()


def _tally(values: np.ndarray, counts: np.ndarray | None, limit: int) -> Tally:
    return Tally.of(keys_of(values), None if counts is None else counts[None], limit)


def _tally_spans(
    counted: Counted, spans: list[tuple[int, int]], part: Part
) -> dict[tuple[int, int], Tally]:
    values, counts = counted(part)
    keys = keys_of(values)
    tallies = {}
    for start, bits in spans:
        inside = ((keys >= start) & (keys <= start + (1 << bits) - 1)).nonzero()[0]
        chosen = np.ones(len(inside)) if counts is None else counts[inside]
        tallies[start, bits] = Tally.of(keys[inside], chosen[None], _QUANTILE_BINS)
    return tallies


def quantiles(counted: Counted, shares: Sequence[float] | np.ndarray) -> Passes[list[float]]:
    """R's type 7, exactly and in bounded memory: each pass looks inside the bins that matter."""
    whole = yield from distinct(counted, _QUANTILE_BINS)
    places = (whole.sums.sum() - 1) * np.asarray(shares, dtype=float)
    searches = [(whole, rank) for rank in (*np.floor(places), *np.ceil(places))]
    while True:
        found = []
        for bins, rank in searches:
            reached = np.cumsum(bins.sums[0])
            at = np.searchsorted(reached, rank, side="right")
            rank_inside = rank - (reached[at] - bins.sums[0, at])
            found.append(((int(bins.keys[at]), bins.dropped_bits), rank_inside))
        spans = sorted({span for span, _ in found})
        if not any(bits for _, bits in spans):
            break
        tallies = yield partial(_tally_spans, counted, spans)
        searches = [(tallies[span].bins(), rank) for span, rank in found]
    ends = values_of(np.array([key for (key, _), _ in found], dtype=np.uint64))
    below, above = ends.reshape(2, -1)
    return list((below + (places - np.floor(places)) * (above - below)).tolist())


@dataclass(frozen=True)
class Extent:
    """The least and the greatest of some values; also entry by entry, for arrays."""

    low: Total
    high: Total

    @classmethod
    def of(cls, values: np.ndarray) -> "Extent":
        return cls(values.min(initial=np.inf), values.max(initial=-np.inf))

    @classmethod
    def by_group(cls, codes: np.ndarray, groups: int, values: np.ndarray) -> "Extent":
        low, high = np.full(groups, np.inf), np.full(groups, -np.inf)
        np.minimum.at(low, codes, values)
        np.maximum.at(high, codes, values)
        return cls(low, high)

    def __add__(self, other: "Extent") -> "Extent":
        return Extent(np.minimum(self.low, other.low), np.maximum(self.high, other.high))


@dataclass(frozen=True)
class Least:
    """The first few of some sortable entries."""

    entries: list[Total]
    most: int = 1

    def __add__(self, other: "Least") -> "Least":
        return Least(sorted(self.entries + other.entries)[: self.most], self.most)
