id: auth/usual-throttle
title: A new route is limited as its neighbours are
severity: medium
cwe: [770, 307, 799]
opens: [changing.route, reading.route]
if: {throttle.named: omitted}
per: file
defers_to: [auth/login-throttle, auth/message-throttle]
labels: {throttle.named: Its neighbours are limited by}
facts:
  # A route that writes is compared only with others that do, and one that reads likewise.
  changing.route: [{fact: route.changes}]
  reading.route: [{fact: route.reads}]
  route.changes:
    - {fact: route, where_not: {PLACE: 'log_?-?out'}, if: {handler.writes: body}}
  route.reads:
    - {fact: route, where_not: {PLACE: health}, if: {data.touched: body}, unless: {handler.writes: body}}
subject: requests to $ROUTE
action: Apply the rate limit that the neighbouring routes have.
risk: It can be called as fast as the server answers, which its neighbours cannot.
examples:
  open:
    - files:
        photos.js: |
          router.post("/describe", rateLimit(PER_HOUR), describe)
          router.post("/crop", rateLimit(PER_HOUR), crop)
          router.post("/upscale", upscale)
  closed:
    - files:
        photos.js: |
          router.post("/describe", rateLimit(PER_HOUR), describe)
          router.post("/crop", rateLimit(PER_HOUR), crop)
          router.post("/upscale", slowLimiter, upscale)
