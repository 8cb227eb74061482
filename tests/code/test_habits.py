"""How findings that compare code with its neighbours are gathered, and what a route is called."""

import pytest

from loose_ends.config import default_config
from loose_ends.inputs.memory_change import change_between
from loose_ends.rules.code import find

pytestmark = pytest.mark.usefixtures("shared_parser")


def found(rule, files, before=None):
    config, before = default_config(), before or {}
    findings = find(change_between(before, before | files), config.rules, config.vocabulary).findings
    return [it for it in findings if it.rule == rule]


CARDS = (
    "function a(it) { box.innerHTML = `<p>${it.title}</p>` }\nfunction b(it) { box.innerHTML = `<p>${it.%s}</p>` }\n"
)


def test_one_finding_lists_a_files_places_and_a_change_to_any_ends_a_decision():
    (first,), (second,) = (found("data/stored-html", {"a.js": CARDS % field}) for field in ("name", "comment"))
    assert [(it.label, it.line) for it in first.related] == [("Also at", 2)]
    assert (first.identity == second.identity, first.fingerprint == second.fingerprint) == (True, False)


def test_a_new_place_is_reported_beside_an_old_one():
    (finding,) = found("data/stored-html", {"a.js": CARDS % "name"}, {"a.js": CARDS % "count"})
    assert finding.created_by.line == 2


@pytest.mark.parametrize(
    ("routes", "controller", "action", "address"),
    [
        ("resources :orders", "orders", "destroy", "DELETE /orders/:id"),
        ("resource :cart", "carts", "update", "PATCH /cart"),
        ("namespace :shop do\n resources :orders\n end", "shop/orders", "create", "POST /shop/orders"),
        ("resources :carts do\n resources :orders\n end", "orders", "destroy", "DELETE /carts/:cart_id/orders/:id"),
        ("resources :orders do\n member do\n post :wipe\n end\n end", "orders", "wipe", "POST /orders/:id/wipe"),
        ("resources :orders do\n put :wipe, on: :collection\n end", "orders", "wipe", "PUT /orders/wipe"),
        ("post '/clear', to: 'orders#wipe'", "orders", "wipe", "POST /clear"),
        ("resources :orders, path: 'sales'", "orders", "destroy", "AController.destroy"),
    ],
)
def test_a_rails_action_is_named_by_its_entry_in_the_routes(routes, controller, action, address):
    text = f"class AController < ApplicationController\n  def {action}\n    Order.destroy_all\n  end\nend\n"
    table = {"config/routes.rb": f"Rails.application.routes.draw do\n {routes}\nend\n"}
    (finding,) = found("access/route-auth", {f"app/controllers/{controller}_controller.rb": text}, table)
    assert finding.subject == f"route {address}"


@pytest.mark.parametrize(
    ("decorator", "verbs"), [("@require_POST", "POST"), ("@api_view(['PUT', 'DELETE'])", "PUT,DELETE"), ("", "ANY")]
)
def test_a_django_view_is_named_by_the_methods_that_it_takes(decorator, verbs):
    view = (
        f"import django\n{decorator}\ndef wipe(request):\n    Order.objects.all().delete()\n    return redirect('/')\n"
    )
    urls = {"shop/urls.py": "from . import views\nurlpatterns = [path('wipe/', views.wipe)]\n"}
    (finding,) = found("access/route-auth", {"shop/views.py": view}, urls)
    assert finding.subject == f"route {verbs} /wipe"


@pytest.mark.parametrize(("path", "is_lead"), [("/api/orders", False), ("/portal/orders", True)])
def test_springs_last_chain_guards_what_the_others_leave(path, is_lead):
    chains = """class Security {
      @Bean @Order(1) SecurityFilterChain portal(HttpSecurity http) {
        return http.securityMatcher("/portal/**").authorizeHttpRequests(it -> it.anyRequest().permitAll()).build();
      }
      @Bean @Order(2) SecurityFilterChain rest(HttpSecurity http) {
        return http.authorizeHttpRequests(it -> it.anyRequest().authenticated()).build();
      }
    }"""
    controller = f'class Orders {{\n @DeleteMapping("{path}")\n void wipe() {{ repository.deleteAll(); }}\n}}\n'
    (finding,) = found("access/route-auth", {"Orders.java": controller}, {"Security.java": chains})
    assert (finding.state, finding.lead) == ("open" if is_lead else "fulfilled", is_lead)
