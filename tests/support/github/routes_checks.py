"""Check runs."""

from tests.support.github.wire import REPO, Failure, found, require, route


@route("POST", f"{REPO}/check-runs")
def create(request):
    body = request.checked(f"ReposOwnerRepoCheckRunsPostBodyOneof{0 if _completes(request) else 1}")
    known = request.repo.git("cat-file", "--batch-check", input=body["head_sha"].encode())
    require(" commit " in known, "No commit found for SHA")
    run = {"id": request.github.next_id(), "app": request.github.app, "status": "queued", "conclusion": None}
    return 201, _apply(request, run | {"output": {}, "annotations": [], "actions": []}, body)


@route("PATCH", rf"{REPO}/check-runs/(\d+)")
def update(request, run_id):
    body = request.checked(f"ReposOwnerRepoCheckRunsCheckRunIdPatchBodyAnyof{0 if _completes(request) else 1}")
    return _apply(request, _run(request, run_id), body)


@route("GET", rf"{REPO}/check-runs/(\d+)")
def read(request, run_id):
    return _shown(_run(request, run_id))


@route("GET", rf"{REPO}/check-runs/(\d+)/annotations")
def annotations(request, run_id):
    return request.page(_run(request, run_id)["annotations"])


@route("GET", rf"{REPO}/commits/(\w+)/check-runs")
def of_commit(request, sha):
    runs = [run for run in reversed(request.repo.check_runs.values()) if run["head_sha"] == sha]
    runs = [run for run in runs if request.query.get("check_name") in (None, run["name"])]
    runs = runs if request.query.get("filter") == "all" else runs[:1]
    return {"total_count": len(runs), "check_runs": request.page(map(_shown, runs))}


def _completes(request):
    return request.json.get("status") == "completed"


def _run(request, run_id):
    return found(request.repo.check_runs.get(int(run_id)))


def _apply(request, run, body):
    if not request.caller.login.endswith("[bot]"):
        raise Failure(403, "You must authenticate via a GitHub App.")
    output = body.pop("output", None)
    added = output.pop("annotations", []) if output else []
    if output:
        require(output.get("title"), "title wasn't supplied")
        for key in ("summary", "text"):
            require(len(output.get(key, "").encode()) <= 65535, f"{key} exceeds a maximum bytesize of 65535")
    require(len(added) <= 50, "No more than 50 annotations are allowed")
    for annotation in added:
        require(len(annotation.get("title", "")) <= 255, "An annotation's title is too long")
        require(len(annotation["message"].encode()) <= 65536, "An annotation's message is too long")
        require(1 <= annotation["start_line"] <= annotation["end_line"], "An annotation's lines are invalid")
    run = run | body | {"output": output or run["output"], "annotations": run["annotations"] + added}
    request.repo.check_runs[run["id"]] = run = run | ({"status": "completed"} if "conclusion" in body else {})
    return _shown(run)


def _shown(run):
    """The API returns neither buttons nor annotations with a check run."""
    shown = {key: value for key, value in run.items() if key not in ("actions", "annotations")}
    return shown | {"output": run["output"] | {"annotations_count": len(run["annotations"])}}
