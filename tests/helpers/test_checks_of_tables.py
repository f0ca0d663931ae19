"""Data frames, series, dictionaries, text and variables are compared by label."""

from functools import cache

import pytest

from tests.helpers.checked import function, judged, table_of

DATA = """rng = np.random.default_rng(1)
big = pd.DataFrame({"sex": rng.choice(["f", "m", "x"], 900), "age": rng.uniform(5, 70, 900)})
big["hour"] = np.arange(900) % 60
big["when"] = pd.Timestamp("2025-11-03") + pd.to_timedelta(np.arange(900) * 97, unit="min")
big.loc[::7, "age"] = np.nan
"""
CASES = 'check.visible(d=big[:15])\ncheck.hidden("many rows", d=big)'
SUMMARY = 'd.groupby("sex")["age"].agg(["mean", "std"])'
MEANS = 'd.groupby("hour")["age"].mean()'
SOLUTIONS = {
    "summary": (SUMMARY, 'parts=("mean", "std")'),
    "means": (MEANS, ""),
    "rows": ('d[d["age"] > 30]', ""),
    "sorted": ('d.dropna().sort_values("age")', "ordered=True"),
    "days": ('d.groupby(d["when"].dt.date).size()', ""),
    "fit": ('{"n": len(d), "range": [d.age.min(), d.age.max()], "commonest": d.sex.mode()[0]}', ""),
    "text": ("d.sex.mode()[0]", ""),
    "long": ('d["age"].dropna()', ""),
}


@cache
def table(kind):
    solution, options = SOLUTIONS[kind]
    test = f'{DATA}check = Check("f", points=8, {options})\ncheck.mistake("zeroed", "Missing is not zero.")\n{CASES}'
    zeroed = function("f", "d", f'd = d.fillna({{"age": 0}})\nreturn {solution}')
    return table_of(function("f", "d", f"return {solution}"), test, zeroed=zeroed)


@pytest.mark.parametrize(
    ("kind", "answer"),
    [
        ("summary", f'{SUMMARY}[["std", "mean"]].iloc[::-1]'),
        ("summary", f"{SUMMARY}.reset_index()"),
        ("summary", 'pd.DataFrame({k: {"mean": g.age.mean(), "std": g.age.std()} for k, g in d.groupby("sex")}).T'),
        ("summary", 'd.astype({"sex": "category"}).groupby("sex", observed=True).age.agg(["mean", "std"])'),
        ("means", f"{MEANS}.to_dict()"),
        ("means", f"{MEANS}.sort_values().rename('x')"),
        ("means", 'd.groupby("hour", as_index=False)["age"].mean()'),
        ("means", 'd.groupby(d.hour * 1.0)[["age"]].mean()'),
        ("rows", 'd.query("age > 30").sort_values("age").reset_index(drop=True).iloc[:, ::-1]'),
        ("rows", 'd[d.age > 30].set_index("when").convert_dtypes()'),
        ("sorted", 'd.sort_values("age").dropna().reset_index(drop=True)'),
        ("days", 'd["when"].dt.normalize().value_counts()'),
        ("fit", "dict(commonest=d.sex.mode()[0], range=(d.age.min(), d.age.max()), n=float(len(d)))"),
        ("text", 'd.sex.mode()[0].upper() + " "'),
        ("long", "[age * (1 + 9e-4) for age in d.age if age == age]"),
    ],
)
def test_a_right_result_passes_however_it_is_arranged(kind, answer):
    verdict = judged(table(kind), function("f", "d", f"return {answer}"))
    assert verdict.score == 8, verdict


@pytest.mark.parametrize(
    ("kind", "answer", "score", "words"),
    [
        ("summary", f'{SUMMARY}.set_axis(["std", "mean"], axis=1)', 0, "swapped"),
        ("summary", f'{SUMMARY}.rename(columns={{"std": "sd"}})', 4, "It has `sd` instead"),
        ("summary", f"{SUMMARY}.assign(std=1.0)", 4, "has 1 under `std` in every row"),
        ("summary", f"{SUMMARY}.eval('std = std + mean')", 4, "under `std` in the row `f`; it should be"),
        ("summary", f"{SUMMARY}.eval('std = std ** 2')", 4, "Its `std` is the square of the right value"),
        ("summary", f"{SUMMARY}.assign(n=1)", 0, "should not have a column `n`"),
        ("summary", f"{SUMMARY}.T", 0, "other way round"),
        ("summary", f"{SUMMARY}.iloc[1:]", 0, "no row for `f`"),
        ("summary", f"{SUMMARY}.set_axis({SUMMARY}.index[::-1])", 0, "it should be"),
        ("summary", f"{SUMMARY}.to_numpy()", 0, "should return a data frame with the columns `mean` and `std`"),
        ("summary", SUMMARY.replace("d.", "d.fillna(0).", 1), 0, "Missing is not zero"),
        ("means", f"{MEANS} * 100", 0, "percentage"),
        ("means", f"{MEANS}.to_numpy()", 0, "labelled series"),
        ("means", MEANS.replace("mean", "median"), 0, "The kind of input: many rows."),
        ("rows", "d", 0, "too many rows"),
        ("rows", "d[d.age > 30].assign(age=lambda r: r.age.where(r.index != 500, 1).values[::-1])", 0, "`age`"),
        ("sorted", "d.dropna()", 0, "it should be"),
        ("fit", '{"n": len(d), "range": [0, 1]}', 0, "nothing under the label `commonest`"),
        ("text", 'd.sex[0][:0] + "nobody"', 0, "is 'nobody'; it should be"),
        ("long", "d.age.dropna().to_numpy() + 40 * (np.arange(d.age.count()) == 300)", 0, "hidden"),
    ],
)
def test_a_wrong_result_is_told_where(kind, answer, score, words):
    verdict = judged(table(kind), function("f", "d", f"return {answer}"))
    assert (verdict.score, words in verdict.message) == (score, True), verdict


def test_a_variable_is_checked_without_giving_its_value_away():
    test = 'check = Check("x", points=2, variable=True)\ncheck.mistake("half", "This is half.")\ncheck.visible()'
    check = table_of("x = 1234.0", test, half="def x(): return 617")
    assert judged(check, "x = np.int64(1234)").score == 2
    assert judged(check, "x = 617").cause == "half"
    assert judged(check, "x = 5").message == "`x` is 5. That is not right yet."
    assert judged(check, "y = 1234").status == "blank"


def test_a_variable_may_not_lose_a_column_to_its_index():
    solution = 'x = pd.DataFrame({"person": [4, 7], "hits": [1, 2]})'
    check = table_of(solution, 'check = Check("x", variable=True)\ncheck.visible()')
    assert judged(check, f"{solution}.set_index('person', drop=False)").score == 1
    verdict = judged(check, f"{solution}.set_index('person')")
    assert (verdict.score, "has `person` as its index" in verdict.message) == (0, True)


def test_arguments_bind_by_name_and_by_the_solutions_order_if_renamed():
    check = table_of(
        "def f(shape, rate): return rate / (shape - 1)", 'check = Check("f")\ncheck.visible(rate=17, shape=4)'
    )
    assert check.cases[0].expected == pytest.approx(17 / 3)
    assert judged(check, "def f(a, b): return b / (a - 1)").score == 1


ODD = """None; {}; []; set(); d; d.iloc[:0]; d[[]]; d.T; d.groupby("sex"); d.sex; d.when; d.when.diff()
d.index; d.columns
pd.DataFrame(); pd.Series(dtype=float); d.groupby(["sex", "hour"]).agg(["min", "max"]); d.describe(); d.to_dict()
d.to_dict("records"); (d, 1); {"n": None, "range": "x", "commonest": [1, "a"]}; {1: {2: d}}; d[["age", "age"]]
pd.cut(d.age, 3).value_counts(); d.age.astype("Float64") > 9; d.when.dt.to_period("D"); d.when.dt.tz_localize("UTC")
d.groupby("sex").age.agg(list); d.astype(str); d.age * 1j; d.set_index(["sex", "age"]); d.assign(age=np.inf)
d.to_numpy()
pd.DataFrame({"mean": ["a", "b", "c"], "std": None}, index=["f", "m", "x"]); pd.Series([None, pd.NA])"""


@pytest.mark.parametrize("kind", ["summary", "means", "fit", "text"])
def test_whatever_is_returned_the_check_answers_in_a_sentence(kind):
    for answer in ODD.replace("\n", "; ").split("; "):
        verdict = judged(table(kind), function("f", "d", f"d = d[:15]\nreturn {answer}"))
        assert (verdict.score, verdict.message[-1] in ".?") == (0, True), answer
        assert verdict.cause != "exception", (answer, verdict)
