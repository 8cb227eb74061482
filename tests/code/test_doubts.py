"""Checks that are real, but may come too late or be about something else, fulfil nothing."""

import pytest

from tests.code.test_frameworks import states

pytestmark = pytest.mark.usefixtures("shared_parser")

DJANGO = """
from django.shortcuts import get_object_or_404, redirect
from django.contrib.auth.decorators import login_required

@login_required
def erase(request, pk):
    post = get_object_or_404(Post, pk=pk)
    if not post.%s.filter(user=request.user).exists():
        raise PermissionDenied
    post.delete()
    return redirect("/")
"""
EXPRESS = """
router.delete('/posts/:id', passport.authenticate('jwt'), async (req, res) => {
  const post = await Post.findById(req.params.id);
  if (!post.%s) return res.sendStatus(403);
  await post.remove();
});
"""
LATE = """
router.post('/printers/jobs', async (req, res) => {
  %s(req.body.document);
  if (!req.session.userId) return res.sendStatus(401);
  await db.job.create({});
});
"""
SIGNED = """
async function isGenuine(signature, body) {
  return crypto.subtle.verify('HMAC', await key(), Buffer.from(signature, 'hex'), body);
}
router.post('/couriers/delivered', async (req, res) => {
  if (!(%s isGenuine(req.get('x-courier-signature'), req.body))) return res.sendStatus(400);
  await db.parcel.updateMany({ data: { delivered: true } });
});
"""
NESTED = """<?php
use App\\Http\\Controllers\\PlotController;
Route::middleware('auth')->group(function () {
    Route::get('/farms/{farm}/plots/{plot}', [PlotController::class, 'show'])%s;
});
"""
PLOTS = """<?php
namespace App\\Http\\Controllers;
use App\\Models\\Plot;
class PlotController {
    public function show($farm, Plot $plot) {
        return $plot;
    }
}
"""


@pytest.mark.parametrize(
    ("path", "text", "other", "own"),
    [
        ("views.py", DJANGO, "likes", "members"),
        ("posts.js", EXPRESS, "likes.includes(req.user.id)", "owners.includes(req.user.id)"),
        ("posts.js", EXPRESS, "likes.some((it) => it.userId === req.user.id)", "owners.includes(req.user.id)"),
    ],
)
def test_the_callers_like_of_a_post_does_not_make_it_theirs(path, text, other, own):
    assert states("access/object-ownership", {}, {path: text % other}) == ["lead"]
    assert states("access/object-ownership", {}, {path: text % own}) == ["fulfilled"]


@pytest.mark.parametrize(("call", "state"), [("await spooler.submit", "lead"), ("console.log", "fulfilled")])
def test_a_check_after_an_unknown_call_may_be_too_late(call, state):
    assert states("access/route-auth", {}, {"jobs.js": LATE % call}) == [state]


@pytest.mark.parametrize(
    ("guard", "state"),
    [
        ("->can('view', 'farm')", "open"),
        ("->middleware('can:view,farm')", "open"),
        ("->can('view', 'plot')", "fulfilled"),
        ("->middleware('can:view,plot')", "fulfilled"),
        ("->can('view', 'farm')->scopeBindings()", "fulfilled"),
    ],
)
def test_a_policy_for_the_parent_covers_only_a_scoped_child(guard, state):
    files = {"routes/web.php": NESTED % guard, "app/Http/Controllers/PlotController.php": PLOTS}
    assert states("access/object-ownership", {}, files) == [state]


def test_a_promise_is_no_answer():
    assert states("access/webhook-signature", {}, {"couriers.js": SIGNED % ""}) == ["open"]
    assert states("access/webhook-signature", {}, {"couriers.js": SIGNED % "await"}) == ["fulfilled"]
