"""Where an agent works, and the rules that apply there."""

from pathlib import Path

from loose_ends.core.frozen import frozen
from loose_ends.core.settings import Config
from loose_ends.core.tuning import active_rules
from loose_ends.local.checkout import Base, Checkout, NoBaseError, find_base, find_checkout
from loose_ends.local.hooks.cue_cache import keep_cues
from loose_ends.local.local_config import checkout_config, local_config
from loose_ends.rules.log import opening_cues


@frozen
class Workplace:
    config: Config
    checkout: Checkout | None = None
    base: Base | None = None


def workplace_at(folder: Path) -> Workplace:
    checkout = find_checkout(folder)
    base = _base(checkout) if checkout else None
    config = checkout_config(checkout, base) if checkout else local_config(None)
    keep_cues(folder, opening_cues(active_rules(config), config.vocabulary))
    return Workplace(config, checkout, base)


def _base(checkout: Checkout) -> Base | None:
    try:
        return find_base(checkout, None)
    except NoBaseError:  # nobody is there to name one, and uncommitted work and the log are still worth reviewing
        return find_base(checkout, "HEAD")
