"""A small shop with a new route, and ways to put it to the guard."""

import json
from dataclasses import replace

from loose_ends.core.ledger import Ledger
from loose_ends.core.reconcile import with_ids
from loose_ends.core.settings import Config
from loose_ends.guard import consult
from loose_ends.inputs.logs import log_from_messages
from loose_ends.inputs.memory_change import change_between
from loose_ends.inputs.redaction import Redactor
from loose_ends.rules.secrets import learn_change
from tests.support.model import candidate, cite, verdict

ORDERS = "shop/orders.py"
FETCH = "order = Order.get(order_id)"
CHECK = "require_owner(order)"
BEFORE = {
    "shop/app.py": "from shop import orders\n\napp.register(orders.routes)\n",
    "shop/access.py": "def require_owner(thing):\n    if thing.owner != current_user:\n        abort(403)\n",
    ORDERS: '@routes.get("/orders")\ndef list_orders():\n    return Order.of(current_user)\n',
}


def route(*extra):
    body = "".join(f"    {line}\n" for line in (FETCH, *extra, "return order.invoice()"))
    return BEFORE[ORDERS] + f'\n\n@routes.get("/orders/<order_id>")\ndef show_invoice(order_id):\n{body}'


def shop(*extra, files=None, **fields):
    """The change that adds the route, whose line 8 fetches any order. `extra` lines follow it."""
    return replace(change_between(BEFORE, BEFORE | {ORDERS: route(*extra)} | (files or {})), **fields)


def ownership(**fields):
    return candidate("invoice", cite(ORDERS, FETCH, 8), **{"topic": "object-ownership", "cwe": [639, 862], **fields})


def harm(**fields):
    return {
        "actor": "any customer",
        "can": "read another customer's invoice",
        "entry_point": cite(ORDERS, '@routes.get("/orders/<order_id>")'),
        "why_new": "no route took an order id before",
        "failed_tests": [],
        **fields,
    }


def script(model, *candidates, state="open", **fields):
    """The model raises these candidates, and gives every item this verdict."""
    model.identify = lambda request: list(candidates)
    model.verify = lambda item, request: verdict(state, **fields)


def run_log(*steps, task="Load the June export.", final="Done.", name="run.json"):
    """Each step is a command, or a command with its output and exit code."""
    messages = [{"role": "user", "content": task}]
    for number, step in enumerate(steps):
        command, output, code = (step, "", 0) if isinstance(step, str) else step
        function = {"name": "bash", "arguments": json.dumps({"command": command})}
        result = json.dumps({"returncode": code, "output": output})
        messages += [
            {"role": "assistant", "tool_calls": [{"id": f"c{number}", "type": "function", "function": function}]},
            {"role": "tool", "tool_call_id": f"c{number}", "content": result},
        ]
    return log_from_messages([*messages, {"role": "assistant", "content": final}], name)


def ask(guard, change, *by_rules, config=None, after=None):
    """The guard's opinion, with ids as the engine gives them. `after` is its opinion on the push before."""
    previous = after and Ledger(after.findings, guard_memory=after.memory)
    redactor = learn_change(Redactor(thorough=True), change, ())
    opinion = consult(replace(guard, cache=None), change, config or Config(), by_rules, previous, redactor)
    return replace(opinion, findings=with_ids(opinion.findings, after.findings if after else ()))
