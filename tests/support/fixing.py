"""A change with one loose end, and a scripted model that finds it and writes patches."""

import json

from tests.support.model import remember_me_model

PATH = "app/remember.py"
BEFORE = 'import time\n\nfrom app import store\n\n\ndef health():\n    return "ok"\n'
ACCEPTS = "    return token.user"
AGE_CHECK = "if token.issued < time.time() - 86400:"
AFTER = f"{BEFORE}\n\ndef recall(value):\n    token = store.find(value)\n{ACCEPTS}\n"
GUARDED = f"    {AGE_CHECK}\n        return None\n{ACCEPTS}"
FIXED = AFTER.replace(ACCEPTS, GUARDED)


def edit(old=ACCEPTS, new=GUARDED, path=PATH, number=None):
    return {"path": path, "number": number, "old": old, "new": new}


def draft(*edits, summary="Refuses a token that is over a day old.", look_ups=()):
    return {"look_ups": list(look_ups), "edits": list(edits), "summary": summary}


def is_for_patch(request):
    return request.prompt.startswith("# Fix")


def fixing_model():
    """It answers with `drafts` in turn, and then with the last of them again."""
    model = remember_me_model(PATH, ACCEPTS.strip(), AGE_CHECK)
    model.drafts, reviewing = [draft(edit())], model.respond

    def respond(request):
        if is_for_patch(request) and not model.queue:
            model.queue.append(json.dumps(model.drafts.pop(0) if model.drafts[1:] else model.drafts[0]))
        return reviewing(request)

    model.respond = respond
    return model
