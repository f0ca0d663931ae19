"""A plot is judged by what is drawn, however it was made."""

import base64
from functools import cache

import matplotlib.pyplot as plt
import pytest

from helpers.checks.attempt import attempt
from helpers.checks.code import define
from tests.helpers.checked import IMPORTS, function, judged, table_of

DATA = "y = np.random.default_rng(1).lognormal(3, 0.4, 200).round(1)\n"
PREAMBLE = """bins, x, k = np.arange(0, 81, 2.5), np.linspace(0, 80, 300), np.arange(8, 14)
f = stats.lognorm(0.4, scale=np.median(y)).pdf
h, mid, v = np.histogram(y, bins, density=True)[0], bins[1:] - 1.25, y[:6]
s = pd.Series(y[:3], ["b", "a", "c"])
"""
LABELS = '\nplt.xlabel("Age")\nplt.ylabel("Density")'
HIST, CURVE = "plt.hist(y, bins, density=True)", "plt.plot(x, f(x))"
SOLUTIONS = {
    "fit": f"{HIST}\n{CURVE}",
    "hours": "plt.bar(k, v)",
    "gaps": "plt.bar(k, v * (k != 10))",
    "groups": "plt.bar(s.index, s)",
    "scatter": "plt.scatter(y, np.sqrt(y[::-1]))\nplt.plot([0, 60], [0, 6])",
    "errors": 'plt.errorbar(k, v, yerr=v / 9, fmt="o")\nplt.axhline(20)',
    "band": 'plt.fill_between(x, f(x) / 2 + 0.001, f(x) + 0.01)\nplt.axvline(y.mean())\nplt.yscale("log")',
    "ecdf": "plt.ecdf(y)",
    "legend": 'plt.plot(x, f(x), label="one")\nplt.plot(x, f(x / 2), label="two")\nplt.legend()',
}


def drawing(body, labels=LABELS):
    return function("draw", "y", PREAMBLE + body + labels)


@cache
def table(kind):
    test = f'{DATA}check = Check("draw", points=8, plot=True)\ncheck.visible(y=y)'
    return table_of(drawing(SOLUTIONS[kind]), test)


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("fit", f"plt.bar(mid, h, width=2)\nx = np.linspace(y.min(), y.max(), 50)\n{CURVE}\nplt.axvline(3)"),
        ("fit", "plt.stairs(h, bins)\npd.Series(f(x), x).plot()"),
        ("fit", f'plt.hist(y, bins, density=True, histtype="step")\n{CURVE}'),
        ("fit", f'plt.hist(y, bins, density=True, histtype="stepfilled")\n{CURVE}\nplt.show()'),
        ("fit", f"pd.Series(y).plot.hist(bins=bins, density=True)\n{CURVE}"),
        ("fit", f'plt.step(mid, h, where="mid")\n{CURVE}'),
        ("fit", f'plt.fill_between(bins, np.append(h, 0), step="post")\n{CURVE}'),
        ("hours", "pd.Series(v, k).plot.bar()"),
        ("hours", "plt.stem(k, v)"),
        ("gaps", "pd.Series(v * (k != 10), k).plot.bar()"),
        ("gaps", "plt.bar(k[k != 10], v[k != 10])"),
        ("hours", "for a, b in zip(k, v): plt.bar(a, b)"),
        ("groups", 's.sort_values().plot.barh(xlabel="n", ylabel="Group")\nreturn'),
        ("groups", "plt.bar(range(3), s)\nplt.xticks(range(3), s.index.str.upper())"),
        (
            "scatter",
            'z = np.sqrt(y[::-1])\nplt.plot(y[:50], z[:50], ".", y[50:], z[50:], "x")\nplt.axline((0, 0), slope=0.1)',
        ),
        ("errors", "plt.scatter(k, v)\nplt.vlines(k, v * 8 / 9, v * 10 / 9)\nplt.plot([7, 14], [20, 20])"),
        ("errors", "plt.scatter(k, v)\nplt.bar(k, v * 2 / 9, 0.3, bottom=v * 8 / 9)\nplt.axhline(20)"),
        ("errors", 'for a, b in zip(k, v): plt.errorbar(a, b, b / 9, fmt="s", capsize=3)\nplt.hlines(20, 0, 20)'),
        (
            "band",
            "x = np.linspace(80, 0, 99)\nplt.fill_between(x, f(x) + 0.01, f(x) / 2 + 0.001)"
            "\nplt.vlines(y.mean(), 0.1, 1)\nplt.semilogy()",
        ),
        ("fit", f"{HIST}\nplt.fill_between(x, f(x))"),
        ("fit", f"plt.hist([y[y < 21], y[y >= 21]], bins, density=True, stacked=True)\n{CURVE}"),
        ("fit", f"{HIST}\nplt.ylim(0, 0.1)\n{LABELS}\nplt.twinx().set_ylim(0, 0.1)\n{CURVE}"),
        ("hours", f"plt.bar(k, v){LABELS}\nplt.twinx().plot(k, v.cumsum())"),
        ("hours", "plt.plot(k, v.cumsum())\nplt.twinx().bar(k, v)\nplt.gcf().supxlabel('Hour')"),
        ("groups", "plt.bar([0, 2.5, 5], s)\nplt.xticks([0, 2.5, 5], s.index + ' (n = 9)')"),
        (
            "scatter",
            "plt.stem(y, np.sqrt(y[::-1]))\nplt.axis([0, 80, 0, 8])"
            "\nplt.plot([0, 1], [0, 1], transform=plt.gca().transAxes)",
        ),
        (
            "errors",
            "for a, b in zip(k, v):\n plt.plot(a, b, '_')\n plt.plot([a, a], [b * 8 / 9, b * 10 / 9], '.-')"
            "\n plt.plot([a, a], [b - 1, b + 1], lw=3)\nplt.plot([7, 14], [20, 20], 'o-')",
        ),
        ("legend", 'plt.plot(x, f(x), x, f(x / 2))\nplt.axhline()\nplt.legend(["One (not two)", "Two", "Zero"])'),
        ("errors", "plt.scatter(k + 0.1, v)\nplt.errorbar(k, v, v / 9, ls='')\nplt.axhline(20)\nplt.xticks(k)"),
        ("legend", "for n in 1, 2: plt.plot(x, f(x / n), 'k', dashes=(n, 1))\nplt.legend(['one', 'two'])"),
        ("ecdf", "plt.plot(np.sort(y), np.arange(1, 201) / 200)"),
        ("legend", 'plt.plot(x, f(x / 2), label="wide")\nplt.plot(x, f(x), label="narrow")\nplt.legend()'),
    ],
)
def test_the_same_picture_passes_however_it_is_drawn(kind, body):
    verdict = judged(table(kind), drawing(body))
    assert verdict.score == 8, verdict


@pytest.mark.parametrize(
    ("kind", "body", "words"),
    [
        ("fit", f"plt.hist(y, bins)\n{CURVE}", "shows counts"),
        ("fit", f"plt.bar(mid, h / h.sum())\n{CURVE}", "add up to 1"),
        ("fit", f"plt.hist(y, density=True)\n{CURVE}", "Check the bins"),
        ("fit", f"plt.bar(bins[:-1], h)\n{CURVE}", "Check the bins"),
        ("fit", HIST, "does not show the curve"),
        ("fit", f"{HIST}\nplt.plot(x, f(x * 1.05))", "right values"),
        ("fit", f"{HIST}\nplt.plot(y, f(y))", "joins them out of order"),
        ("fit", f"{HIST}\nplt.plot(x[:60], f(x[:60]))", "too short a range"),
        ("fit", f"{HIST}\nplt.plot(x, 200 * f(x))", "200 times too high"),
        ("fit", f"{HIST}\nplt.figure()\n{CURVE}", "2 sets of axes"),
        ("fit", "plt.subplots()", "nothing drawn"),
        ("fit", f"{HIST}\nplt.twinx().set_ylim(0, 1)\n{CURVE}", "2 sets of axes"),
        ("fit", f"{HIST}\nplt.fill_between(x, f(x), 1)", "does not show the curve"),
        ("hours", "pd.Series(v, k).plot.bar().set_xticklabels(k + 1)", "wrong places"),
        ("gaps", "pd.Series(v * (k != 10), k).iloc[[2, 0, 4, 1, 5, 3]].plot.bar()", "out of order"),
        ("groups", "plt.bar(range(3), s)", "does not name every group"),
        ("errors", 'plt.errorbar(k, v, yerr=v / 9, fmt="o")\nplt.hlines(20, 8, 8.1)', "horizontal line"),
        ("errors", SOLUTIONS["errors"].replace("axhline", "axvline"), "a vertical line where it needs a horizontal"),
        ("groups", "plt.bar(sorted(s.index), s)", "wrong heights"),
        ("scatter", "plt.scatter(np.sqrt(y[::-1]), y)\nplt.plot([0, 6], [0, 60])", "exchanged"),
        ("scatter", "plt.scatter(y, np.sqrt(y))\nplt.plot([0, 60], [0, 6])", "the points"),
        ("errors", 'plt.errorbar(k, v, yerr=v / 4.5, fmt="o")\nplt.axhline(20)', "the intervals"),
        ("band", "plt.fill_between(x, f(x) / 2 + 0.001, f(x) + 0.01)\nplt.axvline(y.mean())", "linear y axis"),
        ("band", SOLUTIONS["band"].replace("y.mean()", "np.median(y)"), "vertical line"),
    ],
)
def test_a_wrong_picture_is_told_what_is_wrong(kind, body, words):
    verdict = judged(table(kind), drawing(body))
    assert (verdict.score, words in verdict.message) == (0, True), verdict


@pytest.mark.parametrize(
    ("kind", "body", "labels", "words"),
    [
        ("fit", SOLUTIONS["fit"], '\nplt.xlabel("Age")', "no label on its y axis"),
        ("fit", SOLUTIONS["fit"], '\nplt.xlabel("Density")\nplt.ylabel("Age")', "other axis"),
        ("fit", SOLUTIONS["fit"], f"{LABELS}\nplt.xlim(90, 99)", "out of view"),
        ("errors", SOLUTIONS["errors"], f"{LABELS}\nplt.ylim(21, 99)", "leave the horizontal line out of view"),
        ("legend", 'plt.plot(x, f(x), x, f(x / 2))\nplt.legend(["Two:", "One:"])', LABELS, "wrong part"),
        ("legend", 'plt.plot(x, f(x), x, f(x / 2), label="name")\nplt.legend()', LABELS, "the same name"),
        ("legend", SOLUTIONS["legend"].replace("plt.legend()", ""), LABELS, "no legend"),
        (
            "legend",
            'plt.plot(x, f(x), label="two")\nplt.plot(x, f(x / 2), label="one")\nplt.legend()',
            LABELS,
            "wrong part",
        ),
    ],
)
def test_labels_cost_a_quarter(kind, body, labels, words):
    verdict = judged(table(kind), drawing(body, labels))
    assert (verdict.score, words in verdict.message) == (6, True), verdict


@pytest.mark.parametrize("ending", ["return plt.gca()", "return plt.gcf(), plt.gca()", "plt.close()"])
def test_the_figure_is_found_and_the_students_own_are_left_alone(ending):
    own = plt.figure()
    verdict = judged(table("fit"), drawing(SOLUTIONS["fit"], f"{LABELS}\n{ending}"), pictures=True)
    assert (verdict.score, own.axes, plt.get_fignums()) == (8, [], [own.number])
    assert base64.b64decode(verdict.picture).startswith(b"\x89PNG")
    plt.close(own)


def test_a_mistake_that_leaves_something_out_is_not_blamed_for_drawing_it_wrongly():
    test = f'{DATA}check = Check("draw", plot=True)\ncheck.mistake("bare", "No curve.")\ncheck.visible(y=y)'
    check = table_of(drawing(SOLUTIONS["fit"]), test, bare=drawing(HIST))
    assert judged(check, drawing(HIST, "")).cause == "bare"
    assert judged(check, drawing(f"{HIST}\nplt.plot(x, f(x / 2))")).cause == "unrecognised"


def test_a_variable_may_hold_the_plot():
    check = table_of(
        "ax = pd.Series([1, 4, 2]).plot.bar()", 'check = Check("ax", plot=True, variable=True)\ncheck.visible()'
    )
    assert judged(check, "fig, ax = plt.subplots()\nax.bar([0, 1, 2], [1, 4, 2])\nplt.close()").score == 1
    assert judged(check, "ax = 3").score == 0


ODD = """plt.boxplot(y); plt.violinplot(y); plt.pie(v); plt.imshow([v]); plt.contour(np.outer(v, v)); plt.hexbin(y, y)
plt.plot([]); plt.plot(3); plt.plot(x * np.nan); plt.bar([], []); plt.bar(k, v * np.nan); plt.hist([y, y]); plt.polar(v)
plt.axvspan(1, 2); plt.axline((0, 0), (0, 1)); plt.arrow(0, 0, 1, 1); plt.eventplot(v); plt.loglog(-x, -x)
plt.quiver(v, v)
plt.plot(pd.date_range("2025", periods=6), v); plt.fill_between(x, 0, 0); plt.errorbar(k, v, 1, 1, uplims=True)
plt.vlines([], 0, 1); plt.gca().add_patch(plt.Circle((0, 0))); plt.stackplot(k, v, v); s.plot.pie(); s.plot.area()"""


def test_whatever_is_drawn_the_check_answers_in_a_sentence():
    for body in ODD.replace("\n", "; ").split("; "):
        tried = attempt(define(IMPORTS + drawing(body), {}), "draw", [{**table("fit").calls()[0], "picture": False}])
        for kind in SOLUTIONS:
            verdict = table(kind).judge(tried)
            assert (verdict.score, verdict.cause != "exception") == (0, True), (body, verdict)


def test_a_tick_may_be_named_by_the_number_zero():
    check = table_of(
        drawing("plt.scatter([0, 3, 6], s)"), f'{DATA}check = Check("draw", plot=True)\ncheck.visible(y=y)'
    )
    assert judged(check, drawing("plt.scatter(range(3), s)\nplt.xticks(range(3), [0, 3, 6])")).score == 1


def test_a_flat_curve_may_be_drawn_over_any_range():
    test = f'{DATA}check = Check("draw", plot=True)\ncheck.visible(y=y)'
    check = table_of(drawing("plt.plot(x / 80, stats.beta.pdf(x / 80, 1, 1))"), test)
    assert judged(check, drawing("plt.plot([0.1, 0.5, 0.9], [1, 1, 1])")).score == 1
    assert judged(check, drawing("plt.axhline(0.5)")).score == 0


def test_bars_may_not_close_up_over_an_empty_place():
    verdict = judged(table("gaps"), drawing("pd.Series(v, k).drop(10).plot.bar()"))
    assert (verdict.score, "axis skips numbers" in verdict.message) == (0, True)


@pytest.mark.parametrize(
    ("body", "score", "words"),
    [
        ("ax.plot(y, y**2)", 8, "passes"),
        ("pd.Series(y**2, y).plot(ax=ax)", 8, "passes"),
        ("plt.sca(ax)\nplt.plot(y, y**2)", 8, "passes"),
        ("plt.plot(y, y**2)", 0, "draws nothing on the axes that it is given"),
        ("ax = plt.subplots()[1]\nax.plot(y, y**2)\nreturn ax", 0, "draws nothing on the axes that it is given"),
        ("ax.plot(y[:3], y[:3] ** 2)", 0, "over too short a range"),
        ("ax.plot(y**2)", 0, "against 0, 1, 2 and so on"),
        ("ax.plot(60 * y, y**2)", 0, "at x values that are 60 times the right ones"),
    ],
)
def test_a_curve_on_the_axes_that_are_given(body, score, words):
    test = 'check = Check("draw", points=8, plot=True)\ncheck.visible(y=[2, 3, 5, 9], ax=NewAxes())'
    check = table_of(function("draw", "y, ax", "ax.plot(y, y**2)"), test)
    verdict = judged(check, function("draw", "y, ax", body))
    assert (verdict.score, words in verdict.message) == (score, True), verdict
