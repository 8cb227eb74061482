id: access/webhook-signature
title: A webhook is verified
severity: high
cwe: [345, 306]
opens: webhook.received
if: {handler: callers}
fulfilled: {signature.checked: guards, auth.checked: guards}
deed: deed.done
unsure: {wrapper.unknown: body, key.looked-up: body}
subject: webhook $ROUTE
action: Verify the sender's signature over the raw body before acting on it.
risk: Anyone who finds the address can send events that are taken as real.
examples:
  open:
    - files:
        app/api/webhooks/stripe/route.ts: |
          export async function POST(request: Request) {
            const event = await request.json()
            await db.order.update({ where: { id: event.data.object.id }, data: { paid: true } })
          }
  closed:
    - files:
        app/api/webhooks/stripe/route.ts: |
          export async function POST(request: Request) {
            const event = stripe.webhooks.constructEvent(await request.text(), request.headers.get("stripe-signature"), SECRET)
            await db.order.update({ where: { id: event.data.object.id }, data: { paid: true } })
          }
