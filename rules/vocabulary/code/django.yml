# Django and Django REST framework.
languages: [python]
setup: [settings.py, "*/settings.py", "*/settings/*.py"]
facts:
  django.used:
    - imports: '(django|rest_framework)(\..*)?'

  route:
    - fact: view.method
    - function: '[a-z]\w*'
      where: {HEAD: 'def \w+\(\s*request\b', VALUE: 'return\s+(render|redirect|\w*Response\w*)\(|return\s+resp'}
      where_not: {HEAD: '@\w+\.(get|post|put|patch|delete|route|middleware|exception_handler)\(|call_next|get_response'}
      if: {django.used: file}
    - {extends: '\w*(View|ViewSet)|Resource', where_not: {NAME: 'base|mixin|abstract'}, unless: {view.method: match}}

  view.method:
    - {function: 'get|post|put|patch|delete|list|create|retrieve|update|destroy', if: {view.class: around}}
    - {function: '\w+', where: {HEAD: '@action\b'}}

  view.class:
    - {extends: '\w*(View|ViewSet)|Resource', where_not: {NAME: 'base|mixin|abstract'}}

  handler:
    - fact: view.deletes
    - {function: 'form_valid|perform_\w+|get_(object|queryset|success_url|redirect_url)'}
    - {function: '__call__|process_request', where: {HEAD: '\brequest\b'}}
    - {function: '[a-z]\w*', where: {HEAD: 'def \w+\(\s*request\b'}, paths: [views.py, views/]}
    - {fact: record.filled, where: {VALUE: __all__}, keywords: [__all__]}

  route.writes:
    - {fact: route, where: {HEAD: 'require_POST|api_view.*(post|put|patch|delete)|def (post|put|patch|delete|create|update|destroy)\('}}
    - {fact: route, where: {HEAD: '.', VALUE: 'request\.POST'}}

  mount:
    - {call: '^(re_)?path|^url|\w*router\.register|add_resource|add_router', capture: {PATH: 1}}

  middleware:
    - {set: '^MIDDLEWARE', everywhere: true, keywords: [MIDDLEWARE]}

  hook:
    - function: 'dispatch|setup|initial|test_func|get_(queryset|object|permissions)|has_(object_)?permission|process_(view|request)'

  request.input:
    - uses: 'request\.(GET|POST|FILES|META)|self\.kwargs|(cleaned|validated)_data'
    - {parameter: '^\w+$', where_not: {MATCH: '^(self|cls|request|format)$'}, if: {view.function: around}}

  upload.read:
    - uses: 'request\.FILES'

  auth.checked:
    - uses: 'django\.contrib\.auth\.(decorators\.(login_required|permission_required|user_passes_test)|mixins\.\w+Mixin)|admin_view'
    - uses: '(?-i:IsAuthenticated|IsAdminUser|DjangoModelPermissions|DjangoObjectPermissions|TokenHas\w+|HasAPIKey|staff_member_required)$'
    - {uses: 'rest_framework\.[\w.]*(View|ViewSet|api_view)$', if: {permission.default: application}, unless: {permission.own: function}, quote: permission.default}
    - {set: '^MIDDLEWARE', where: {VALUE: 'auth\.middleware\.LoginRequiredMiddleware'}, everywhere: true, keywords: [MIDDLEWARE]}
    - {set: auth, where_not: {VALUE: '^(None|NOT_SET)$'}, keywords: [ninja], if: {ninja.operation: around, ninja.guarded: application}}
    - {fact: ninja.guarded, everywhere: true, keywords: [ninja, add_router]}
    - {uses: '((?-i:Is[A-Z]\w+|[A-Z]\w+Permission)|UserPassesTestMixin|user_passes_test)$', where_not: {NAME: BasePermission}, guess: true}

  ninja.guarded:
    - {call: 'Ninja(Extra)?API|Router', where: &auth {ARGS: '\bauth\s*=\s*\S'}, where_not: &no-auth {ARGS: '\bauth\s*=\s*(None|NOT_SET)\b'}}
    - {call: '(?-i:[A-Z])\w*', where: *auth, where_not: *no-auth, keywords: [ninja, add_router], if: {ninja.extended: application}, same: NAME}

  # The variable and its class, by which a router that opts out names what it skips.
  ninja.api:
    - {set: '^\w+', where: {MATCH: '^(?P<SKIPS>[^(]*)\('}, where_not: {VALUE: '^(ninja\.)?Router\('}, keywords: [ninja, add_router], if: {ninja.guarded: match}}

  ninja.extended:
    - {extends: 'Ninja(Extra)?API|ninja\.Router', keywords: [ninja]}

  ninja.operation:
    - call: '@[\w.]+\.(get|post|put|patch|delete|api_operation)'

  # A route's own `auth` takes the place of its router's and its API's.
  ninja.opened:
    - {fact: ninja.operation, where: &auth-off {ARGS: '\bauth\s*=\s*None\b'}}

  route.public:
    - fact: ninja.opened
    - name: 'AllowAny|login_not_required|LoginView|LogoutView|TemplateView|RedirectView'

  data.touched:
    - {set: 'model|queryset', if: {view.class: around}}

  object.fetched:
    - call: 'get_object_or_404|get_or_404'
      capture: {MODEL: 1}
      where: {ARGS: ',\s*((pk|id|uuid)\s*=\s*)?[\w.\[\]"'']+,?\s*\)$'}
      where_not: {MODEL: '\.'}
    - {call: '(?P<MODEL>\w+)\.objects\.(select_\w+\(\)\.|prefetch_related\(\)\.)*(a?get|filter)', where: {ARGS: '^\(\s*(pk|id|uuid)\s*=[^,]*\)$'}}
    - {call: 'get_object_or_404', capture: {MODEL: 1}, where: {ARGS: '^\(\w+,\s*(pk|id|uuid)=[\w.]+(,\s*\w+=(True|False|None|"\w*"))+\)$'}}

  object.served:
    - {set: queryset, where: {VALUE: 'objects\.(all|select_related|order_by)\('}, if: {view.single: around}}
    - {set: model, if: {view.single: around}}

  view.single:
    - {extends: '(Detail|Update|Delete)View|\w*(Retrieve|Update|Destroy)\w*View|ModelViewSet', where_not: {VALUE: 'def get_(queryset|object)'}}

  session.assigned:
    - {set: 'request\.session\.(\w*_id|user\w*|uid|logged_?in|authenticated|is_admin)', if: {django.used: file}}

  session.started:
    - call: '^(auth_|django_)?a?login|auth\.login'

  session.rotated:
    - call: 'session\.a?(cycle_key|flush)|^(auth_|django_)?a?login|auth\.login'

  # Django ends its own sessions when the password changes, but not tokens.
  password.changed:
    - {call: set_password, if: {django.used: file, token.authenticated: application}}

  token.authenticated:
    - {string: '(Token|JWT)Authentication$', keywords: [TokenAuthentication, JWTAuthentication]}
    - {imports: 'knox.*|rest_framework\.authtoken.*|rest_framework_simplejwt.*', keywords: [knox, authtoken, simplejwt]}

  sessions.follow-password:
    - {set: CHECK_REVOKE_TOKEN, where: {VALUE: 'True'}, keywords: [CHECK_REVOKE_TOKEN]}

  csrf.checked:
    - {string: CsrfViewMiddleware, everywhere: true, keywords: [CsrfViewMiddleware]}

  csrf.exempted:
    - call: '@csrf_exempt'
    - {call: '@method_decorator', where: {ARGS: csrf_exempt}}

  throttle.applied:
    - {set: DEFAULT_THROTTLE_CLASSES, where: {VALUE: '(Anon|User|Login|Burst)\w*Throttle'}, everywhere: true, keywords: [DEFAULT_THROTTLE_CLASSES]}
    - {string: '^(axes|defender)(\.|$)', everywhere: true, keywords: [axes, defender]}

  redirect.checked:
    - {call: url_has_allowed_host_and_scheme, tested: true}

  host.read:
    - string: '^HTTP_(X_FORWARDED_)?(HOST|ORIGIN)$'

  view.function:
    - {fact: route, where: {HEAD: 'def \w+\(\s*(self,\s*)?request\b[^,)]*,'}}

  request.body:
    - uses: 'request\.(POST|data|body)'
    - string: '^__all__$'

  permission.default:
    - {set: DEFAULT_PERMISSION_CLASSES, where: {VALUE: 'IsAuthenticated|IsAdminUser|Django\w+Permissions'}, keywords: [DEFAULT_PERMISSION_CLASSES]}
    - {set: DEFAULT_PERMISSION_CLASSES, where_not: {VALUE: 'AllowAny|^[\[(]\s*[\])]$'}, keywords: [DEFAULT_PERMISSION_CLASSES], guess: true}

  permission.own:
    - {set: permission_classes}
    - call: '@permission_classes'

  role.required:
    - uses: '(staff_member_required|permission_required|PermissionRequiredMixin|user_passes_test|UserPassesTestMixin|IsAdminUser|Django\w+Permissions)$'

  record.filled:
    - {set: '^fields', where: {VALUE: __all__}, if: {model.personal: around}}

  model.personal:
    - {extends: 'Model(Serializer|Form)', where: {VALUE: 'model\s*=\s*\w*(User|Account|Member\w*|get_user_model\(\))\s'}, where_not: {VALUE: read_only_fields, FILE: admin}}

  file.field:
    - {call: '(File|Image)Field', where: {RECEIVER: '^models$'}, keywords: [FileField, ImageField]}

  view.deletes:
    - {extends: 'DeleteView|\w*Destroy\w*(View|Mixin)|ModelViewSet', where_not: {VALUE: 'http_method_names'}}

  owner.scoped:
    - {call: 'filter|get|get_object_or_404', where: {ARGS: '=\s*(self\.)?request\.(user|auth)\b'}}

  owner.used:
    - {call: 'get_object_or_404', capture: {VALUE: 1}, if: {caller.known: value}}

  auth.skipped:
    - fact: ninja.opened
    - {call: 'Router|add_router', where: *auth-off, if: {ninja.api: application}, quote: ninja.api}
    - {call: '@action', where: {ARGS: 'permission_classes\s*=\s*[\[(]\s*((permissions\.)?AllowAny,?\s*)?[\])]'}}
