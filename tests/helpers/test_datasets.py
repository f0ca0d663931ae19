import numpy as np
import pytest
from statsmodels.datasets import anes96, randhie, strikes

from helpers import datasets


def test_the_files_match_their_published_totals(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ages, waits, bem = datasets.wall_punch_ages(), datasets.taxi_waits(), datasets.bem_participants()
    assert (len(ages), ages.sum(), ages.min(), ages.max()) == (318, 7690, 9, 58)
    assert (len(waits), waits.sum() * 60) == (887, pytest.approx(623_767))
    assert len(datasets.taxi_waits(all_hours=True)) == len(datasets.taxi_pickups()) - 1 == 2027
    assert (bem["erotic_hits"].sum(), bem["erotic_trials"].sum()) == (826, 1560)
    assert (datasets.bem_experiments()["n"].sum(), datasets.ritchie_replications()["n"].sum()) == (1046, 150)


def test_changing_what_a_loader_gave_does_not_change_the_next_load():
    datasets.taxi_waits()[:] = 0
    patients = datasets.wall_punches()
    patients["age"] = 0
    assert datasets.taxi_waits().sum() > 0
    assert datasets.wall_punch_ages().sum() == 7690


def test_the_files_from_statsmodels_hold_its_values():
    voters, visits = datasets.voters(), datasets.doctor_visits()
    assert np.array_equal(voters, anes96.load_pandas().data[voters.columns])
    assert np.array_equal(datasets.strikes(), strikes.load_pandas().data)
    original = randhie.load_pandas().data
    assert np.array_equal(visits[["visits", "deductible"]], original[["mdvis", "idp"]])
    assert np.allclose(np.log1p(visits["coinsurance"]), original["lncoins"])
    for health, column in [("good", "hlthg"), ("fair", "hlthf"), ("poor", "hlthp")]:
        assert np.array_equal(visits["health"] == health, original[column])


def test_the_eight_schools_give_the_published_pooled_estimate():
    schools = datasets.eight_schools()
    assert np.average(schools["estimate"], weights=schools["se"] ** -2.0) == pytest.approx(7.686, abs=5e-4)


def test_every_file_is_credited():
    notes = (datasets.FOLDER / "README.md").read_text("utf-8")
    assert not [path.name for path in datasets.FOLDER.glob("*.csv") if f"## `{path.name}`" not in notes]
