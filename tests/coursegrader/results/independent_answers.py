"""Model-written answers to one question, each in other words, as students who worked alone might give them."""

PARAGRAPHS = """
The member's range is for the expected number of pickups, not the actual number. The actual number also has Poisson
noise, so the predictive band is wider and that is the one to compare with the data. Three days are outside the band
when we would expect about one. I would let the rate change from day to day.

The credible interval only describes our uncertainty about the rate. The predictive band also includes the random
variation in the number of pickups, so it is wider. We would expect about one day outside the band and there are
three, and the first week is low, so I doubt the single rate. I would give each day its own rate.

The member is wrong because the credible interval is about the rate and not about the number of pickups in a day. Even
if we knew the rate exactly the counts would vary. There are three days outside the band, which is more than expected.
The earlier check did not look at the order of the gaps. A better model has a different rate for each day.

The range is a credible interval for the expected count. It does not include the randomness of the counts, so we
should use the predictive band instead. Three of the 18 days fall outside, and we would expect about one. The first
week is also low. I would use a hierarchical model, and the forecast would be wider.

I think the member mixed up two intervals. 600 times the credible interval tells you where the mean count is. A single
day can be far from the mean by chance. Looking at the predictive band, 3 points are outside, which could be luck, but
the low first week looks like a trend. The CV check can't see a trend. Adding a trend in the rate would help.

No. The 95% credible interval is for lambda, and the daily count is Poisson with mean 600 lambda, so it has extra
variance. The right comparison is the posterior predictive band. We would expect about one day outside the band but we
see three. This suggests that the rate is not constant. I would fit a separate rate for each week.

The credible interval reflects only uncertainty about the parameter, while the predictive band reflects both
uncertainty about the parameter and sampling variability. That is why the predictive band is wider. The model is not
perfect since three days are outside the band and the counts go up over the month. Passing one check does not mean the
model is right.

Most days are outside the member's range, but that is fine, because it is a range for the average and not for one day.
With the predictive band only three are outside. That's a bit more than the 5% we expect. Also early January is low,
maybe from the holidays. The coefficient of variation ignores dates. Let the rate depend on the day.

The member forgot that the number of pickups is random even when the rate is known. The predictive band includes this,
so it is wider, and it is what we should compare to. Three days outside the band is more than the one we would expect,
and there is an upward drift. I would give each day its own rate, which makes the forecast interval wider.

There are two sources of uncertainty: we don't know the rate, and the counts are random given the rate. The member
only uses the first. The band uses both. The model is okay but not great, as the first week is low and later days are
high. The first check only tested the shape of the gaps. I would allow the rate to vary by day.

The member's range is too narrow because it only includes our uncertainty about the rate. The predictive band is wider
because it also includes chance variation in the counts. We expect about one day in 18 outside the band, but three
are. The first week is low. So I doubt the single rate, and would give each day its own rate.

The interval 48 to 55 is for the expected number of pickups in a day. The actual number of pickups in a day varies
around that. So the member's argument is not valid. However the model does have a problem: three days are outside the
predictive band and the residuals are not random over time. I would use a negative binomial model.

A credible interval is a statement about a parameter, and a predictive interval is a statement about future data. The
points are data, so they must be compared with the predictive interval. Three misses in eighteen has a probability of
about 6%, so it is weak evidence, but together with the trend it makes me doubt the model.

I disagree with the member. They compare daily counts with an interval for the mean count. With lots of data that
interval would shrink to a point and every day would be outside it, even if the model was true. Using the band, we get
three outside, and a low first week. The rate probably changes, so the model should let it.

The member's range only includes uncertainty about the rate, and does not include the Poisson variation in the counts.
The predictive band includes both, so it is wider. Three days are outside the band, and we would expect about one. The
coefficient of variation check pools all the gaps, so it cannot detect a drift. I would let each day have its own
rate.

The model passed the first check but it fails this one. Different checks look at different features of the data. Here
we see that the number of pickups is lower in the first week and higher later on. The member is right to doubt the
model but for the wrong reason, since the credible interval is not meant to contain the daily counts.
""".strip().split("\n\n")

SENTENCES = [
    "The credible interval is for the rate, not the counts.",
    "The credible interval is for the rate, not the counts.",
    "The predictive band is wider because it includes sampling variation as well as uncertainty about the rate.",
    "The predictive band is wider because it includes sampling variation as well as uncertainty about the rate.",
    "The predictive band is wider because it also includes the random variation in the counts.",
    "No, because three days are outside the band and we would expect about one.",
    "Three days are outside the band and we would expect about one, so the rate is probably not constant.",
    "The rate is not constant.",
    "The rate is not constant.",
    "I would give each day its own rate.",
    "I don't know.",
    "I don't know.",
]

FUNCTIONS = {
    "exponential_mle(waits)": [
        "return 1 / np.mean(waits)",
        "return len(waits) / sum(waits)",
        "# one over the mean\n    return 1 / np.asarray(waits).mean()",
        "n = len(waits)\n    total = np.sum(waits)\n    return n / total",
        "total = 0\n    for wait in waits:\n        total += wait\n    return len(waits) / total",
    ],
    "gamma_prior(mean, sd)": [
        "return mean**2 / sd**2, mean / sd**2",
        "shape = (mean / sd) ** 2\n    rate = mean / sd**2\n    return shape, rate",
        "# solve for shape and rate\n    var = sd**2\n    return mean**2 / var, mean / var",
        "shape = mean**2 / sd**2\n    return shape, shape / mean",
    ],
    "gamma_summary(shape, rate)": [
        "mean = shape / rate\n    sd = np.sqrt(shape) / rate\n    wait = rate / (shape - 1)\n    return mean, sd, wait",
        "return shape / rate, shape**0.5 / rate, rate / (shape - 1)",
        "d = stats.gamma(shape, scale=1 / rate)\n    return d.mean(), d.std(), rate / (shape - 1)",
    ],
    "gamma_interval(shape, rate, level)": [
        "return stats.gamma.interval(level, shape, scale=1 / rate)",
        "alpha = 1 - level\n    low = stats.gamma.ppf(alpha / 2, a=shape, scale=1 / rate)\n"
        "    high = stats.gamma.ppf(1 - alpha / 2, a=shape, scale=1 / rate)\n    return low, high",
        "# scipy uses scale\n    d = stats.gamma(shape, scale=1 / rate)\n"
        "    return d.ppf((1 - level) / 2), d.ppf((1 + level) / 2)",
    ],
    "prob_busier(shape_a, rate_a, shape_b, rate_b)": [
        "rng = np.random.default_rng(0)\n    a = rng.gamma(shape_a, 1 / rate_a, size=1_000_000)\n"
        "    b = rng.gamma(shape_b, 1 / rate_b, size=1_000_000)\n    return np.mean(a > b)",
        "n = 1000000\n    a = stats.gamma.rvs(shape_a, scale=1 / rate_a, size=n)\n"
        "    b = stats.gamma.rvs(shape_b, scale=1 / rate_b, size=n)\n    return (a > b).mean()",
        "a = stats.gamma(shape_a, scale=1 / rate_a)\n    b = stats.gamma(shape_b, scale=1 / rate_b)\n"
        "    return integrate.quad(lambda x: a.sf(x) * b.pdf(x), b.ppf(1e-9), b.isf(1e-9))[0]",
    ],
}
