"""Hands an explorable its data."""

import json

import numpy as np

from econbook.formatting import Markdown


def explore(**data: object) -> Markdown:
    """The numbers for the `.explorable` div around this cell, as JSON that the page holds."""
    text = json.dumps(
        data, default=lambda v: np.asarray(v).tolist(), allow_nan=False, separators=(",", ":")
    ).replace("<", "\\u003c")
    element = f'<script type="application/json">{text}</script>'
    return Markdown(f"```{{=html}}\n{element}\n```\n")
