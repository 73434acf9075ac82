"""Imported once by the process that chapters fork from, so that each starts warm."""

import gc
import io

gc.disable()

import pandas as pd  # noqa: E402
import plotnine as p9  # noqa: E402
import statsmodels.formula.api as smf  # noqa: E402

import econbook.execute.kernel  # noqa: E402
import econbook.execute.worker  # noqa: E402, F401


def _warm_up() -> None:
    """Fit and draw once, which loads what these libraries import on first use."""
    data = pd.DataFrame({"x": [1.0, 2.0, 4.0], "y": [1.0, 3.0, 2.0]})
    smf.ols("y ~ x", data).fit()
    plot = p9.ggplot(data, p9.aes("x", "y")) + p9.geom_point() + p9.labs(x="$x$")
    plot.save(io.BytesIO(), "svg", verbose=False)


_warm_up()
gc.freeze()
gc.set_threshold(100_000)  # drawing makes many objects, and few of them are garbage
gc.enable()
