id: access/wide-exemption
title: A path that anyone may call is no wider than it must be
severity: medium
cwe: [306, 862, 284]
opens: area.exempt
languages: [java]
facts:
  area.exempt:
    - {fact: path.exempt, where: {PATH: '^(/api(/v\d)?)?/((admin|internal|actuator|reports?|exports?|users|customers|orders|invoices|manage\w*)/)\*\*$'}, unless: {area.checked-by-method: application}}
  area.checked-by-method:
    - {fact: spring.method-security, keywords: [MethodSecurity]}
subject: exemption of $PATH
action: Open only the paths that are meant for everyone.
risk: Everything below this path, now and later, is served without a sign-in.
examples:
  open:
    - files:
        Security.java: |
          class Security {
            SecurityFilterChain chain(HttpSecurity http) {
              return http.authorizeHttpRequests(it -> it.requestMatchers("/actuator/**").permitAll()).build();
            }
          }
  closed:
    - files:
        Security.java: |
          class Security {
            SecurityFilterChain chain(HttpSecurity http) {
              return http.authorizeHttpRequests(it -> it.requestMatchers("/actuator/health").permitAll()).build();
            }
          }
