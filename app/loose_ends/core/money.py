"""How an amount of money is written."""


def dollars(usd: float) -> str:
    """To the cent, or to a hundredth of one for the small sums that a review costs."""
    if usd >= 1:
        return f"${usd:,.2f}"
    if 0 < usd < 0.0001:
        return "under $0.0001"
    return f"${usd:.4f}".removesuffix("0").removesuffix("0")
