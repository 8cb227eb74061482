id: data/secret-in-client
title: A secret is not built into the code that browsers get
severity: medium
cwe: [200, 522, 798]
opens: secret.published
languages: [javascript]
facts:
  secret.published:
    - {uses: 'env\.(NEXT_PUBLIC|VITE|REACT_APP|EXPO_PUBLIC)_\w*(KEY|TOKEN)', where_not: {NAME: 'ANON|PUBLISHABLE|PUBLIC_KEY|SUPABASE|CLIENT|MAPBOX|READ|SEARCH'}, if: {bearer.sent: around}}
    - uses: 'env\.(NEXT_PUBLIC|VITE|REACT_APP|EXPO_PUBLIC|NUXT_PUBLIC|PUBLIC)_\w*(SECRET|SERVICE_ROLE|SERVICE_KEY|PRIVATE_KEY|ADMIN_(KEY|TOKEN|PASSWORD)|(OPENAI|ANTHROPIC|SENDGRID|RESEND)_(API_)?KEY)\w*'
  bearer.sent:
    - set: 'authorization|x-api-key'
subject: $NAME
action: Read the secret on the server, under a name that the bundler does not publish, and replace it if it was deployed.
risk: Every visitor can read it from the page.
examples:
  open:
    - files:
        admin.ts: |
          export const admin = createClient(URL, process.env.NEXT_PUBLIC_SERVICE_ROLE_KEY)
  closed:
    - files:
        admin.ts: |
          export const admin = createClient(URL, process.env.SERVICE_ROLE_KEY)
