"""A change with one loose end, and a scripted model that finds it and writes patches."""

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


def fixing_model():
    model = remember_me_model(PATH, ACCEPTS.strip(), AGE_CHECK)
    model.drafts = [draft(edit())]
    return model
