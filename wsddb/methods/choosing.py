"""The methods by name."""

from collections.abc import Sequence

from wsddb.errors import UserError
from wsddb.methods.interface import Method

METHODS = ("context", "pvn", "niwa")


def method_named(
    name: str,
    *,
    explain: bool = False,
    backoff: str = "deviation",
    context_size: int = 5,
    reference_words: Sequence[str] = (),
) -> Method:
    if name == "context":
        from wsddb.methods.context.method import Context

        return Context(explain=explain)
    if name == "pvn":
        from wsddb.methods.pvn.method import Pvn

        return Pvn(backoff)
    if name == "niwa":
        from wsddb.methods.niwa import Niwa

        return Niwa(context_size, reference_words)
    raise UserError(f"--method is one of {', '.join(METHODS)}.")
