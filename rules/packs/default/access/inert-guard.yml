id: access/inert-guard
title: A role that is declared is also enforced
severity: medium
cwe: [862, 863, 285]
opens: guard.inert
facts:
  guard.inert:
    - {fact: spring.method-rule, if: {spring.secured: application}, unless: {spring.method-security: application}}
    - {call: '@Secured', if: {spring.prepost-only: application}}
    - {call: '@RolesAllowed', if: {spring.prepost-only: application}}
    - {fact: spring.method-rule, if: {spring.private-method: around}}
    - {call: '@Roles', if: {nest.roles-read: application}, unless: {nest.roles-guard: request}, paths: ["*.ts"]}
    - {set: '^(permission_class|permissions_classes|permission_clases)', if: {view.class: around}}
  spring.secured:
    - {call: 'authorize(Http)?Requests', keywords: [SecurityFilterChain]}
  spring.prepost-only:
    - {call: '@Enable(Global)?MethodSecurity', where_not: {ARGS: 'securedEnabled|jsr250Enabled'}, keywords: [MethodSecurity]}
  spring.private-method:
    - {function: '\w+', where: {HEAD: '\bprivate\b'}}
  nest.roles-read:
    - {call: 'SetMetadata|Reflector\.createDecorator', where: {FUNCTION: '^Roles$'}, unless: {nest.guards-bundled: body}, keywords: [SetMetadata, createDecorator]}
  nest.guards-bundled:
    - call: UseGuards
  nest.roles-guard:
    - {call: 'reflector\.get\w*', where: {ARGS: role}}
    - {uses: '\w*(Roles?|Rbac|Permissions?|Access|Polic\w+)Guard$'}
    - {fact: guard.global, where_not: {MATCH: 'Jwt|Throttl'}, everywhere: true, keywords: [APP_GUARD, useGlobalGuards]}
subject: unenforced role on $FUNCTION
action: Switch on what enforces this declaration, such as Spring's method security or the guard that reads the roles.
risk: It reads as a check and does nothing, so any caller gets through.
examples:
  open:
    - files:
        Pay.java: |
          class Pay {
            @Bean
            SecurityFilterChain api(HttpSecurity http) {
              return http.authorizeHttpRequests(it -> it.anyRequest().authenticated()).build();
            }

            @GetMapping("/salaries")
            @PreAuthorize("hasRole('HR')")
            public List<Salary> all() {
              return salaries.findAll();
            }
          }
  closed:
    - files:
        Pay.java: |
          @EnableMethodSecurity
          class Pay {
            @Bean
            SecurityFilterChain api(HttpSecurity http) {
              return http.authorizeHttpRequests(it -> it.anyRequest().authenticated()).build();
            }

            @GetMapping("/salaries")
            @PreAuthorize("hasRole('HR')")
            public List<Salary> all() {
              return salaries.findAll();
            }
          }
