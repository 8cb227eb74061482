"""Comments on a pull request's conversation and on its lines."""

from unidiff import PatchSet

from tests.support.github.events import now
from tests.support.github.routes_repos import changed_files, pull_of
from tests.support.github.wire import REPO, Raw, found, require, route


@route("GET", rf"{REPO}/issues/(\d+)/comments")
def comments(request, number):
    return request.page(pull_of(request, number).comments)


@route("POST", rf"{REPO}/issues/(\d+)/comments")
def comment(request, number):
    pull, text = pull_of(request, number), _text(request.checked("ReposOwnerRepoIssuesIssueNumberCommentsPostBody"))
    return 201, pull.add_comment(pull.comments, request.caller.login, text)


@route("GET", rf"{REPO}/pulls/(\d+)/comments")
def review_comments(request, number):
    return request.page(pull_of(request, number).review_comments)


@route("GET", rf"{REPO}/(issues|pulls)/comments/(\d+)")
def one(request, kind, comment_id):
    threads = (pull.comments if kind == "issues" else pull.review_comments for pull in request.repo.pulls.values())
    return found(next((each for thread in threads for each in thread if each["id"] == int(comment_id)), None))


@route("PATCH", rf"{REPO}/(issues|pulls)/comments/(\d+)")
def edit(request, kind, comment_id):
    text = _text(request.checked(f"ReposOwnerRepo{kind.title()}CommentsCommentIdPatchBody"))
    edited = one(request, kind, comment_id)
    require(edited["user"]["login"] == request.caller.login, "Somebody else's comment was edited")
    edited.update(body=text, updated_at=now())
    return edited


@route("DELETE", rf"{REPO}/(issues|pulls)/comments/(\d+)")
def delete(request, kind, comment_id):
    deleted = one(request, kind, comment_id)
    require(deleted["user"]["login"] == request.caller.login, "Somebody else's comment was deleted")
    for pull in request.repo.pulls.values():
        for thread in (pull.comments, pull.review_comments):
            thread[:] = [each for each in thread if each is not deleted]
    return Raw(204)


@route("POST", rf"{REPO}/(issues|pulls)/comments/(\d+)/reactions")
def react(request, kind, comment_id):
    body = request.checked(f"ReposOwnerRepo{kind.title()}CommentsCommentIdReactionsPostBody")
    one(request, kind, comment_id)["reacted"] = body["content"]
    return 201, body


@route("POST", rf"{REPO}/pulls/(\d+)/comments/(\d+)/replies")
def reply(request, number, comment_id):
    text = _text(request.checked("ReposOwnerRepoPullsPullNumberCommentsCommentIdRepliesPostBody"))
    pull, top = pull_of(request, number), one(request, "pulls", comment_id)
    require("in_reply_to_id" not in top, "Replies to replies are not supported")
    place = {"in_reply_to_id": top["id"], "path": top["path"]}
    return 201, pull.add_comment(pull.review_comments, request.caller.login, text, **place)


@route("POST", rf"{REPO}/pulls/(\d+)/reviews")
def review(request, number):
    """One line outside the hunks fails the whole review."""
    pull, body = pull_of(request, number), request.checked("ReposOwnerRepoPullsPullNumberReviewsPostBody")
    require(body.get("event") == "COMMENT" and body.get("body"), "A review needs an event and a body")
    patches = {file["filename"]: file.get("patch", "") for file in changed_files(pull, body["commit_id"])}
    for each in body["comments"]:
        _text(each)
        require(each.get("start_line") != each["line"], "start_line must precede the end line")
        lines = {(each["side"], line) for line in range(each.get("start_line", each["line"]), each["line"] + 1)}
        require(lines and lines <= _lines(patches.get(each["path"], "")), "Line could not be resolved")
    pull.reviews.append(body)
    for each in body["comments"]:
        place = {key: each[key] for key in ("path", "start_line", "line", "side") if key in each}
        pull.add_comment(pull.review_comments, request.caller.login, each["body"], commit_id=body["commit_id"], **place)
    return {"id": request.github.next_id()}


def _text(body):
    require(0 < len(body["body"]) <= 65536, "Body is too long (maximum is 65536 characters)")
    return body["body"]


def _lines(patch):
    lines = [line for hunk in PatchSet(f"--- a/f\n+++ b/f\n{patch}\n")[0] for line in hunk]
    return {("LEFT", line.source_line_no) if line.is_removed else ("RIGHT", line.target_line_no) for line in lines}
