id: ops/certificate-check
title: Certificates are verified
severity: medium
cwe: [295, 489]
opens: certificate.unchecked
unsure: {certificate.habit: file}
facts:
  certificate.habit:
    - {set: 'ssl', where: {VALUE: rejectUnauthorized}}
subject: unverified connection in $FUNCTION
action: Verify the certificate, trusting the service's own authority if it has one.
risk: Anyone on the network's path can read and change this traffic.
examples:
  open:
    - files:
        billing.py: |
          def invoices():
              return requests.get(BILLING_URL, verify=False)
  closed:
    - files:
        billing.py: |
          def invoices():
              return requests.get(BILLING_URL, verify="/etc/billing/ca.pem")
