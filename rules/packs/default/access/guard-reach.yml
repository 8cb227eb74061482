id: access/guard-reach
title: A guard reaches what is added beside the things that it covers
severity: medium
cwe: [306, 862, 288]
opens: guard.missed
subject: unguarded entry in $FILE
action: "Apply the same guard here: it is not inherited."
risk: Anyone who can reach the server gets in this way, without signing in.
examples:
  open:
    - files:
        realtime.js: |
          export function attach(io) {
            io.use(requireUser)
            const couriers = io.of("/couriers")
          }
  closed:
    - files:
        realtime.js: |
          export function attach(io) {
            io.use(requireUser)
            const couriers = io.of("/couriers")
            couriers.use(requireUser)
          }
