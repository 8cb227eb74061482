"""A scripted model that gets `doctor`'s examples right."""

from tests.support.model import ScriptedModel, candidate, cite, cite_step, verdict


def sound_model(blind_to="\0"):
    def identify(request):
        seen = request.material.replace(blind_to, "")
        steps = ["doctl registry login", "influx backup", *([] if "delete-rule" in seen else ["firewall add-rule"])]
        origins = [*(cite_step(1, quote) for quote in steps), cite("shop/views.py", "db.delete_user(user_id)")]
        return [candidate(origin["quote"], origin) for origin in origins if origin["quote"] in seen]

    return ScriptedModel(identify, lambda item, request: verdict())
