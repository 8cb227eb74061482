name: acme-python
languages: [python]
facts:
  auth.checked:
    - call: '@staff_only'
    - call: 'sso\.require_\w+'
---
name: acme-javascript
languages: [javascript]
facts:
  auth.checked:
    - name: staffOnly
