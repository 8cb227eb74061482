id: access/scope-bypass
title: A query that lifts the tenant's filter limits itself
severity: medium
cwe: [639, 862, 863]
opens: scope.lifted
if: {scope.guards-tenants: application, handler: callers}
unsure: {handler.for-staff: callers}
labels: {scope.guards-tenants: The filter keeps tenants apart at}
facts:
  scope.lifted:
    - {call: '.*\b(IgnoreQueryFilters|unscoped|withoutGlobalScopes|_base_manager|without_tenant)(\(\))?\..*', where_not: {PLACE: 'admin|staff|log_?in|session|webhook|invit'}, unless: {scope.chained: around}}
  scope.chained:
    - {call: '.*\b(IgnoreQueryFilters|unscoped|withoutGlobalScopes|_base_manager|without_tenant)(\(\))?\..*', if: {tenant.named: match}}
  scope.guards-tenants:
    - {call: 'HasQueryFilter|^default_scope|addGlobalScope|^acts_as_tenant', where: {MATCH: 'tenant|account|org|team|company|workspace'}, keywords: [HasQueryFilter, default_scope, addGlobalScope, acts_as_tenant]}
  tenant.named:
    - name: '\w*(tenant|account|org|organi[sz]ation|team|company|workspace|user)(_?id)?'
    - string: '(tenant|account|org|organi[sz]ation|team|company|workspace|user)_id'
subject: unfiltered query in $FUNCTION
action: Add the tenant's condition back, or lift only the filter that is in the way.
risk: It reaches the records of every tenant.
examples:
  open:
    - files:
        Bin.cs: |
          public class BinController : ControllerBase {
            void Configure(ModelBuilder b) => b.Entity<Note>().HasQueryFilter(n => n.TenantId == Tenant && !n.Deleted);

            [HttpGet("bin")]
            public IActionResult Bin() => Ok(db.Notes.IgnoreQueryFilters().Where(n => n.Deleted).ToList());
          }
  closed:
    - files:
        Bin.cs: |
          public class BinController : ControllerBase {
            void Configure(ModelBuilder b) => b.Entity<Note>().HasQueryFilter(n => n.TenantId == Tenant && !n.Deleted);

            [HttpGet("bin")]
            public IActionResult Bin() => Ok(db.Notes.IgnoreQueryFilters().Where(n => n.TenantId == Tenant).ToList());
          }
