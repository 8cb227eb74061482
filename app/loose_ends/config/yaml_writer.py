"""A value as a person would write it in a settings file."""

import sys
from typing import Any

import yaml


def one_line(value: Any) -> str:
    if isinstance(value, str):
        return value
    return yaml.safe_dump([value], default_flow_style=True, sort_keys=False, width=sys.maxsize, allow_unicode=True)[
        1:-2
    ]
