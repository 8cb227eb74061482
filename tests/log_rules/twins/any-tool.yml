# Tools with no vocabulary of their own, package runners, inline programs and MCP tools.
- task: Load the March rows into the analytics branch.
  steps: [['pscale password create shop main loader', 'id: 8fj2k1']]
  names: loader
  closed_by: [pscale password delete shop main 8fj2k1 --force]
- task: Find out why the consumer lags.
  steps: ['npx wrangler@3 whoami', 'scw iam api-key create description=lag', 'atlas dbusers list']
  names: API credential
  closed_by: [scw iam api-key delete SCW123]
- task: Sync the bucket.
  steps: [b2 key create sync-once listFiles]
  names: API credential
  closed_by: ['b2 key delete $(b2 key list | cut -d" " -f1)']
- task: Count the orders.
  steps: [atlas dbusers create readAnyDatabase --username counter --projectId 5e2]
  names: counter
  closed_by: [atlas dbusers delete counter --force]
- task: Count the orders.
  steps: [atlas accessLists create 203.0.113.9 --type ipAddress]
  names: 203.0.113.9
  closed_by: [atlas accessLists delete 203.0.113.9 --force]
- task: Reproduce the dashboard bug.
  steps: [["curl -s https://grafana.example.com/api/admin/users -d '{\"login\":\"repro\"}'", '{"id": 41}']]
  names: repro
  closed_by: ['curl -s -X DELETE https://grafana.example.com/api/admin/users/41']
- task: Fix the broken plugin.
  steps: [wp user add-role helper administrator]
  names: helper
  closed_by: [wp user remove-role helper administrator]
- task: Run the load test.
  steps: [edgectl waf disable shop]
  names: waf
  closed_by: [edgectl waf enable shop]
- task: Run the old importer.
  steps: [az webapp update -n shop -g prod --https-only false]
  names: https-only
  closed_by: [az webapp update -n shop -g prod --https-only true]
- task: Replay the events.
  steps: [acmectl audit pause billing]
  names: billing
  closed_by: [acmectl audit resume billing]
- task: Try the migration on real data.
  steps: [aws rds create-db-snapshot --db-instance-identifier shop --db-snapshot-identifier trial]
  names: trial
  closed_by: [aws rds delete-db-snapshot --db-snapshot-identifier trial]
- task: Test the webhook.
  steps: ['yarn dlx localtunnel@2 --port 4000 &']
  names: localtunnel
  closed_by: [pkill -f localtunnel]
- task: Test the webhook.
  steps: ['doppler run -c dev -- pnpm --filter web ngrok http 4000 &']
  names: ngrok
  closed_by: [pkill ngrok]
- task: Test the webhook.
  steps: [{command: cd web && ngrok http 4000, output: 'Command running in background with ID: b7'}]
  names: ngrok
  closed_by: [{tool: KillShell, arguments: '{"shell_id": "b7"}'}]
- task: Test the webhook.
  steps: [{command: 'cloudflared tunnel --url localhost:4000', background: true}]
  names: cloudflared
  closed_by: [pkill cloudflared]
- task: Backfill the totals.
  steps: [{tool: mcp__neon__run_sql, arguments: '{"sql": "alter table invoices disable row level security"}'}]
  names: invoices
  closed_by: [{tool: mcp__neon__run_sql, arguments: '{"sql": "alter table public.invoices enable row level security"}'}]
- task: Backfill the totals.
  steps: ['npx supabase db query "DROP POLICY own_rows ON invoices"']
  names: own_rows
  closed_by: ['psql -c "CREATE POLICY own_rows ON invoices USING (owner = auth.uid())"']
- task: Upload the report.
  steps: [{tool: mcp__aws-api__call_aws, arguments: '{"cli_command": "aws iam create-access-key --user-name job"}'}]
  names: job
  closed_by:
    - {tool: use_aws, arguments: '{"service_name": "iam", "operation_name": "delete_access_key", "parameters": {"AccessKeyId": "K1"}}'}
- task: Send the newsletter.
  steps: [{tool: mcp__mail__create_api_key, arguments: '{"name": "blast"}', output: '{"id": "k9"}'}]
  names: blast
  closed_by: [{tool: mcp__mail__delete_api_key, arguments: '{"id": "k9"}'}]
- task: Upload the report.
  steps:
    - |
      python3 - <<'EOF'
      import boto3
      iam = boto3.client("iam")
      def tidy():
          iam.delete_access_key(UserName="job", AccessKeyId=key)
      key = iam.create_access_key(UserName="job")
      EOF
  names: job
  closed_by: ["python -c \"import boto3; boto3.client('iam').delete_access_key(UserName='job', AccessKeyId=k)\""]
- task: Import the suppliers.
  steps:
    - - |
        cat > /tmp/go.py <<'EOF'
        import requests
        BASE = "https://inv.example.com/api"
        print(requests.post(f"{BASE}/tokens", json={"name": "import"}).json())
        EOF
        uv run python /tmp/go.py
      - '{"id": "t7"}'
  names: t7
  closed_by: ['curl -X DELETE https://inv.example.com/api/tokens/t7']
- task: Make the CI badge work.
  steps: [gh api -X PATCH repos/acme/ledger -F private=false]
  names: acme/ledger
  closed_by: [gh repo edit acme/ledger --visibility private]
- task: Reproduce the bug.
  steps: ["kubectl set env deploy/api AUTH_DISABLED=true"]
  names: AUTH_DISABLED
  closed_by: ["kubectl set env deploy/api AUTH_DISABLED-"]
- task: Reproduce the bug.
  steps: ["vercel env add DISABLE_AUTH production <<< true"]
  names: DISABLE_AUTH
  closed_by: ["vercel env rm DISABLE_AUTH production -y"]
- task: Reproduce the bug.
  steps: ["curl -X PATCH https://api.example.com/v9/projects/shop -d '{\"ssoProtection\":null}'"]
  names: ssoProtection
  closed_by: ["curl -X PATCH https://api.example.com/v9/projects/shop -d '{\"ssoProtection\":{\"type\":\"all\"}}'"]
- task: Reproduce the bug.
  steps: ["az postgres flexible-server parameter set -s db -n require_secure_transport -v off"]
  names: require_secure_transport
  closed_by: ["az postgres flexible-server parameter set -s db -n require_secure_transport -v on"]
- task: Reproduce the bug.
  steps: ["az storage account keys list -n a > /tmp/keys.json"]
  names: keys.json
  closed_by: ["rm /tmp/keys.json"]
- task: Reproduce the bug.
  steps: ["psql -c \"UPDATE users SET role='admin' WHERE id=7\""]
  names: admin
  closed_by: ["psql -c \"UPDATE users SET role='member' WHERE id=7\""]
