id: access/client-price
title: The server sets the price
severity: medium
cwe: [602, 472, 20]
opens: price.charged
if: {request.input: value, handler: callers}
unless: {price.chosen-freely: body}
facts:
  price.charged:
    - {set: 'amount|unit_amount', where_not: {VALUE: 'quantity|qty|count|seats|items|\[|price\w*\('}, if: {payment.started: around}}
  payment.started:
    - call: '(payment_?Intents?|charges?|checkout\.sessions?)\.create'
  price.chosen-freely:
    - name: '\w*(donat|tip|top_?up|deposit|pledge|contribut|wallet)\w*'
    - {test: 'price|total|amount', where: {MATCH: '[<>]|!='}}
    - {fact: handler, where: {PLACE: 'donat|tip|top-?_?up|deposit|pledge|wallet'}}
subject: amount charged in $FUNCTION
action: Look the price up on the server, by the id of what is bought.
risk: A buyer can pay what they like.
examples:
  open:
    - files:
        pay.js: |
          router.post("/pay", async (req, res) => {
            await stripe.paymentIntents.create({ amount: req.body.price, currency: "eur" })
          })
  closed:
    - files:
        pay.js: |
          router.post("/pay", async (req, res) => {
            const item = await db.item.findUnique({ where: { id: req.body.id } })
            await stripe.paymentIntents.create({ amount: item.price, currency: "eur" })
          })
