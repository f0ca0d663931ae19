"""The course's real data. `data/README.md` gives each file's source and limits."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

FOLDER = Path(__file__).resolve().parent.parent / "data"

_THANKSGIVING_BREAK = pd.to_datetime(["2025-11-27", "2025-11-28"])


@cache
def _table(name: str) -> pd.DataFrame:
    return pd.read_csv(FOLDER / f"{name}.csv")


def wall_punches() -> pd.DataFrame:
    """US emergency-room visits in 2014 after punching a wall: age, sex, body_part, diagnosis."""
    return _table("neiss2014_wall_punch").copy()


def wall_punch_ages() -> np.ndarray:
    """The patients' ages, in whole years."""
    return wall_punches()["age"].to_numpy(dtype=float, copy=True)


def taxi_pickups() -> pd.Series:
    """When green cabs were hailed in Morningside Heights in November 2025, on the local clock."""
    return pd.to_datetime(_table("nyc_green_taxi_pickups")["pickup"])


@cache
def _gaps(all_hours: bool) -> np.ndarray:
    times = taxi_pickups()
    if all_hours:
        gaps = times.diff()
    else:
        workday = (times.dt.day_of_week < 5) & ~times.dt.normalize().isin(_THANKSGIVING_BREAK)
        times = times[workday & times.dt.hour.between(8, 17)]
        gaps = times.groupby(times.dt.normalize()).diff()
    return gaps.dropna().dt.total_seconds().to_numpy() / 60


def taxi_waits(all_hours: bool = False) -> np.ndarray:
    """Minutes between consecutive pickups, in order: on workdays from 08:00 to 18:00, or at all hours."""
    return _gaps(all_hours).copy()


def bem_participants() -> pd.DataFrame:
    """Trials and hits of each participant in Experiment 1 of Bem (2011)."""
    return _table("bem2011_experiment1").copy()


def bem_experiments() -> pd.DataFrame:
    """The published summaries of the nine experiments of Bem (2011)."""
    return _table("bem2011_experiments").copy()


def ritchie_replications() -> pd.DataFrame:
    """Three replications of Bem's recall experiment by Ritchie, Wiseman and French (2012)."""
    return _table("ritchie2012_replications").copy()


def voters() -> pd.DataFrame:
    """Respondents to the 1996 American National Election Study. `vote` is 1 for Dole and 0 for Clinton."""
    return _table("anes96").copy()


def doctor_visits() -> pd.DataFrame:
    """Visits to a doctor in the RAND Health Insurance Experiment, one row for each person and year."""
    return _table("randhie").copy()


def strikes() -> pd.DataFrame:
    """The lengths of strikes in US manufacturing, with the state of the economy."""
    return _table("strikes").copy()


def eight_schools() -> pd.DataFrame:
    """The estimated effect of coaching at each of eight schools, with its standard error (Rubin 1981)."""
    return _table("eight_schools").copy()
