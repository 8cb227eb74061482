id: auth/oauth-state
title: An OAuth callback is tied to the browser that began it
severity: medium
cwe: [352]
opens: oauth.exchanged
if: {handler: callers, oauth.returned: callers}
fulfilled: {oauth.state-checked: guards}
labels: {oauth.returned: Reached through}
subject: OAuth callback $FUNCTION
action: Keep a random `state` in the browser's session when the flow begins, and refuse a callback that does not bring it back.
risk: An attacker can make a victim's browser finish the attacker's sign-in, or link the attacker's account.
examples:
  open:
    - files:
        oauth.go: |
          package web

          func (s *Server) callback(w http.ResponseWriter, r *http.Request) {
              token, _ := s.oauth.Exchange(r.Context(), r.FormValue("code"))
              s.signIn(w, token)
          }
  closed:
    - files:
        oauth.go: |
          package web

          func (s *Server) callback(w http.ResponseWriter, r *http.Request) {
              if c, _ := r.Cookie("state"); c.Value != r.FormValue("state") {
                  return
              }
              token, _ := s.oauth.Exchange(r.Context(), r.FormValue("code"))
              s.signIn(w, token)
          }
