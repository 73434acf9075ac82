def cell(code, **options):
    """A Python cell, with options such as fig_alt="..."."""
    header = "".join(f"#| {name.replace('_', '-')}: {value}\n" for name, value in options.items())
    return f"```{{python}}\n{header}{code}\n```\n\n"


PLOT = "ggplot(load('food'), aes('income', 'food_exp')) + geom_point(color=ucla.blue)"
MEAN = "The mean is `{python} fmt(load('food')['food_exp'].mean())`."
