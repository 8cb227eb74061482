id: access/signed-route
title: A route that signed links lead to checks the signature
severity: medium
cwe: [347, 862, 345]
opens: route.named
if: {link.signed: application}
fulfilled: {signature.checked: request}
unsure: {auth.checked: request}
same: NAMED
languages: [php]
facts:
  route.named:
    - {fact: laravel.registered, where: {MATCH: '->name\(["''](?P<NAMED>[\w.-]+)'}}
  link.signed:
    - {call: '(temporary)?SignedRoute', where: {ARGS: '^\(\s*["''](?P<NAMED>[\w.-]+)'}, keywords: [ignedRoute]}
labels: {link.signed: The link is signed at}
subject: route $NAMED
action: Add the `signed` middleware to this route.
risk: Anyone can change the id in the link, and the link never expires.
examples:
  open:
    - files:
        routes/web.php: |
          <?php
          $link = URL::temporarySignedRoute('statements.show', now()->addDay(), ['statement' => 1]);
          Route::get('/statements/{statement}', ShowStatement::class)->name('statements.show');
  closed:
    - files:
        routes/web.php: |
          <?php
          $link = URL::temporarySignedRoute('statements.show', now()->addDay(), ['statement' => 1]);
          Route::get('/statements/{statement}', ShowStatement::class)->name('statements.show')->middleware('signed');
