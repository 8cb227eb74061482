"""Workflow runs and their artifacts."""

from tests.support.github.wire import REPO, Failure, Raw, found, require, route


@route("GET", f"{REPO}/actions/runs")
def runs(request):
    wanted = {"head_sha": request.query.get("head_sha"), "head_branch": request.query.get("branch")}
    wanted["event"] = request.query.get("event")
    every = reversed(request.repo.workflow_runs.values())
    matching = [run for run in every if all(value in (None, run[key]) for key, value in wanted.items())]
    return {"total_count": len(matching), "workflow_runs": request.page(matching)}


@route("POST", rf"{REPO}/actions/runs/(\d+)/rerun")
def rerun(request, run_id):
    run = found(request.repo.workflow_runs.get(int(run_id)))
    if run["status"] != "completed":
        raise Failure(403, "This workflow is already running")
    run["run_attempt"] += 1
    return 201, {}


@route("GET", rf"{REPO}/actions(?:/runs/(\d+))?/artifacts")
def artifacts(request, run_id):
    every = [artifact for artifact, _ in reversed(request.repo.artifacts.values())]
    matching = [each for each in every if run_id in (None, str(each["workflow_run"]["id"]))]
    matching = [each for each in matching if request.query.get("name") in (None, each["name"])]
    return {"total_count": len(matching), "artifacts": request.page(matching)}


@route("GET", rf"{REPO}/actions/artifacts/(\d+)/zip")
def download(request, artifact_id):
    artifact, _ = found(request.repo.artifacts.get(int(artifact_id)))
    if artifact["expired"]:
        raise Failure(410, "Artifact has expired")
    # Another host name for the same server, as GitHub's storage is another host.
    storage = request.github.web_url.replace("127.0.0.1", "localhost")
    return Raw(302, headers={"Location": f"{storage}/storage/{request.repo.full_name}/{artifact_id}"})


@route("GET", r"/storage/([^/]+/[^/]+)/(\d+)")
def stored(request, full_name, artifact_id):
    require("Authorization" not in request.headers, "The token was sent to the storage host")
    return Raw(200, request.github.repos[full_name].artifacts[int(artifact_id)][1])


@route("GET", rf"{REPO}/actions/runs/(\d+)/jobs")
def jobs(request, run_id):
    """A run has one job, which has the run's id."""
    return {"jobs": [{"id": found(request.repo.workflow_runs.get(int(run_id)))["id"], "name": "copilot"}]}


@route("GET", rf"{REPO}/actions/jobs/(\d+)/logs")
def job_log(request, job_id):
    if int(job_id) not in request.repo.job_logs:
        raise Failure(410, "Gone")
    storage = request.github.web_url.replace("127.0.0.1", "localhost")
    return Raw(302, headers={"Location": f"{storage}/storage/{request.repo.full_name}/jobs/{job_id}"})


@route("GET", r"/storage/([^/]+/[^/]+)/jobs/(\d+)")
def stored_job_log(request, full_name, job_id):
    require("Authorization" not in request.headers, "The token was sent to the storage host")
    return Raw(200, request.github.repos[full_name].job_logs[int(job_id)].encode("utf-8-sig"))
