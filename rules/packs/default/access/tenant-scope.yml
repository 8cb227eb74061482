id: access/tenant-scope
title: A list of records is limited to the caller's tenant, as the model's other queries are
severity: medium
cwe: [639, 862, 200]
opens: records.listed
if: {model.tenanted: application, handler: callers}
unless: {tenant.implied: function}
unsure: {handler.for-staff: callers}
same: MODEL
per: file
labels: {model.tenanted: Other code limits it at}
facts:
  # A query with no id in it, and no condition that is made elsewhere.
  records.listed:
    - {fact: model.queried, where_not: {PLACE: 'admin|staff|internal|public|cron|job|task|worker|command|seed|migrat|webhook|sitemap|health|metric'}, unless: {query.narrowed: around}}
  model.queried:
    - call: '\w*(prisma|db|tx)\w*\.(?P<MODEL>\w+)\.(findMany|count|aggregate|groupBy)'
    - call: '^(?P<MODEL>(?-i:[A-Z])\w+)\.((objects|query)\.(all|filter|filter_by|exclude|order_by)|where|whereIn|whereBetween|all|orderBy|latest)'
    - {call: '(db|session)\.query', capture: {MODEL: 1}, where: {MODEL: '^\w+$'}}
  query.narrowed:
    - {call: '.*', where: {MATCH: '(\b|_)(ids?|pk|slug|token|key|email|uuid)(\b|_)|(?-i:[a-z]I[dD]s?)\b|user|owner|tenant|team|\borg|workspace|family|company|household|account_|\.\.\.|\*\*|\bwhere\s*(:\s*\w|[,}])'}, where_not: {ARGS: '=>\s*\{'}}
    - {set: '\w*(query|qs|queryset|scope|stmt)|q'}
  model.tenanted:
    - call: '(?P<MODEL>\w+)\.(objects\.|query\.)?(findMany|filter|filter_by|where)'
      where: {ARGS: '^\(\s*(\{\s*where:\s*\{\s*)?["'']?(tenant|org|organi[sz]ation|workspace|team|company|family|household)_?id\b'}
      where_not: {MODEL: '^(objects|query|db|session|user|\w*member\w*)$'}
    - text: '^class (?P<MODEL>\w+)\b.*\n(([ \t{].*)?\n){0,25}?[ \t]+(belongs_to :|["''])?(tenant|organi[sz]ation|workspace|team|company|family|household)(_id["''],|$|(_id)?\b.*ForeignKey)'
      where_not: {MODEL: 'user|member|invit|role'}
  tenant.implied:
    - name: 'addGlobalScope|ScopedBy|(BelongsTo|Has|Is)(Tenant|Team|Company|Org)\w*|acts_as_tenant|default_scope|Tenant\w*Manager'
subject: $MODEL records listed in $FUNCTION
action: Limit this query to the caller's tenant.
risk: It returns, counts or adds up the records of every tenant.
examples:
  open:
    - files:
        invoices.ts: |
          router.get("/invoices", async (req, res) => {
            res.json(await prisma.invoice.findMany({ where: { teamId: req.user.teamId } }))
          })

          router.get("/overdue", async (req, res) => {
            res.json(await prisma.invoice.findMany({ where: { paid: false } }))
          })
  closed:
    - files:
        invoices.ts: |
          router.get("/overdue", async (req, res) => {
            res.json(await prisma.invoice.findMany({ where: { teamId: req.user.teamId, paid: false } }))
          })
