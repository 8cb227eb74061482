id: access/fail-open-secret
title: A check is not skipped when its secret is unset
severity: medium
cwe: [636, 306, 287]
opens: check.optional
if: {secret.configured: value}
fulfilled: {secret.required: file}
labels: {secret.configured: The secret is read at}
subject: optional check in $FUNCTION
action: Refuse the request when the secret is not set.
risk: One missing setting silently opens this to everyone.
examples:
  open:
    - files:
        app/api/cron/route.ts: |
          export async function GET(request: Request) {
            const secret = process.env.CRON_SECRET
            if (secret && request.headers.get("authorization") !== `Bearer ${secret}`) {
              return new Response(null, { status: 401 })
            }
          }
  closed:
    - files:
        app/api/cron/route.ts: |
          export async function GET(request: Request) {
            const secret = process.env.CRON_SECRET
            if (!secret || request.headers.get("authorization") !== `Bearer ${secret}`) {
              return new Response(null, { status: 401 })
            }
          }
