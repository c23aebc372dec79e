"""What an SPSS, Stata or SAS file declares and pyreadstat leaves to us: dates, and a weight."""

import re
import struct
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa


class Clock(NamedTuple):
    epoch: str | None  # None for a time of day
    unit: str  # as numpy names it
    steps: int = 1  # of that unit, in one of the file's

    def moments(self, numbers: np.ndarray) -> pa.Array:
        gaps = np.isnan(numbers)
        steps = np.where(gaps, 0, numbers) * self.steps
        ticks = np.rint(steps * _MILLISECONDS[self.unit])
        if (np.abs(ticks) > (_AGES if self.epoch else _AGES / 1000)).any():
            return pa.array(numbers, mask=gaps)  # The format is wrong: these are no dates.
        if self.unit == "M":
            months = np.datetime64(self.epoch, "M") + steps.astype(np.int64).astype("m8[M]")
            return pa.array(months.astype("datetime64[ms]"), mask=gaps)
        if self.unit == "W":  # Stata's year has 52 weeks, and the first starts on 1 January.
            years, weeks = np.divmod(steps.astype(np.int64), 52)
            starts = np.datetime64(self.epoch, "Y") + years.astype("m8[Y]")
            days = starts.astype("datetime64[D]") + (7 * weeks).astype("m8[D]")
            return pa.array(days.astype("datetime64[ms]"), mask=gaps)
        if self.epoch is None:
            return pa.array(ticks.astype(np.int64) * 1000, mask=gaps).view(pa.time64("us"))
        return pa.array(np.datetime64(self.epoch, "ms") + ticks.astype("m8[ms]"), mask=gaps)


_MILLISECONDS = {"ms": 1, "s": 1000, "D": 864e5, "W": 7 * 864e5, "M": 30 * 864e5}
_AGES = 3e14  # milliseconds, or nearly 10,000 years
_TIME_OF_DAY = Clock(None, "s")
# By the display formats in each package's manual. The first pattern that fits decides.
_STATA = {
    r"%-?t?d.*": Clock("1960", "D"),
    r"%-?t[cC][Hh][Hh]?[:._]?[Mm][Mm][:._Ssam]*": Clock(None, "ms"),
    r"%-?t[cC].*": Clock("1960", "ms"),
    r"%-?tw.*": Clock("1960", "W"),
    r"%-?tm.*": Clock("1960", "M"),
    r"%-?tq.*": Clock("1960", "M", 3),
    r"%-?th.*": Clock("1960", "M", 6),
}
_SPSS = {
    r"([AEJS]?DATE|DATETIME|YMDHMS|QYR|MOYR|WKYR)[\d.]*": Clock("1582-10-14", "s"),
    r"[DM]?TIME[\d.]*": _TIME_OF_DAY,
}
_SAS = {
    r"(DATETIME|DATEAMPM|MDYAMPM|DT[A-Z]+|([BE]|IS)8601D[NTXZ]|[BE]8601LX|NLDATM[A-Z]*"
    r"|[A-Z]{3}DFDT)[\d.]*": Clock("1960", "s"),
    r"(TIME|TIMEAMPM|TOD|HHMM|HOUR|MMSS|([BE]|IS)8601(T[MXZ]|LZ)|NLTIM[A-Z]*)[\d.]*": _TIME_OF_DAY,
    r"(DATE|DAY|(DDMMYY|MMDDYY|YYMMDD|MMYY|YYMM|YYQR?)[BCDNPS]?|DOWNAME|JULDAY|JULIAN|MONNAME"
    r"|MONTH|MONYY|QTRR?|WEEKDA(TE|TX|Y)|WEEK[UVW]|WORDDAT[EX]|YEAR|YYMON|([BE]|IS)8601DA"
    r"|NLDATE[A-Z]*|[A-Z]{3}DF(DD|DE|DN|DWN|MN|MY|WDX|WKX))[\d.]*": Clock("1960", "D"),
}
_CLOCKS = {"dta": _STATA, "sav": _SPSS, "por": _SPSS, "sas7bdat": _SAS, "xport": _SAS}


def clock_of(kind: str, display_format: str | None) -> Clock | None:
    shown = display_format or ""
    shown = shown if kind == "dta" else shown.upper()
    return next((one for form, one in _CLOCKS[kind].items() if re.fullmatch(form, shown)), None)


def spss_weight(path: Path) -> int | None:
    """Which of the numeric variables is named in WEIGHT BY, by PSPP's account of the format."""
    with path.open("rb") as file:
        header = file.read(176)
        order = "<" if header[64] else ">"
        (slot,) = struct.unpack_from(order + "i", header, 76)
        numeric = 0
        for _ in range(slot):
            record, width, has_label, codes = struct.unpack_from(order + "4i", file.read(32))
            if record != 2:
                return None
            if has_label:
                (length,) = struct.unpack(order + "i", file.read(4))
                file.read(-(-length // 4) * 4)
            file.read(8 * abs(codes))
            numeric += width == 0
    return numeric - 1 if numeric else None
