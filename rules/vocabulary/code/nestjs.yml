languages: [javascript]
setup: [main.ts, app.module.ts, auth/auth.module.ts]
facts:
  route:
    - {call: '@(Get|Post|Put|Patch|Delete|All)', capture: {PATH: 1}}

  middleware:
    - {call: 'app\.use', capture: {PATH: 1}, paths: [main.ts], everywhere: true}
    - {call: 'consumer\.apply', everywhere: true, keywords: [consumer]}
    - {fact: guard.global, everywhere: true, keywords: [APP_GUARD, useGlobalGuards]}

  handler:
    - function: canActivate

  hook:
    - function: 'canActivate|handleRequest|use|intercept|transform'

  request.input:
    - parameter: '@(Query|Body|Param|Headers|UploadedFiles?)\('

  upload.read:
    - call: '(Any)?File(s|Fields)?Interceptor'

  input.listed:
    - call: '@(Matches|IsUUID|IsIn|IsEnum|IsAlpha(numeric)?)'

  body.limited:
    - call: 'MaxFileSizeValidator|addMaxSizeValidator'
    - {call: 'MulterModule\.register\w*', where: {ARGS: fileSize}, everywhere: true, keywords: [MulterModule]}

  guard.global:
    - {set: 'useClass|useExisting', where: {VALUE: Guard}}
    - call: useGlobalGuards

  auth.checked:
    - {call: 'nestjs\.passport\.AuthGuard', where_not: {ARGS: anonymous}, unless: {guard.lenient: function}}
    - {uses: '(?-i:\w+Guard)$', where_not: {NAME: 'Throttl|Csrf|Optional'}, unless: {guard.lenient: function}, guess: true}

  route.public:
    - call: '@(Public|IsPublic|SkipAuth|AllowAnonymous)'

  csrf.checked:
    - {fact: guard.global, where: {VALUE: csrf}, everywhere: true, keywords: [APP_GUARD, useGlobalGuards], guess: true}

  caller.known:
    - parameter: '@(Current|Get|Auth|Active)?User\w*\('
    - text: '\bgetRequest(<\w+>)?\(\)\.user\b'

  route.prefix:
    - {call: '@Controller', capture: {PATH: 1}}

  request.body:
    - parameter: '@Body\(\)\s*\w+(\s*:\s*(any|object|Record|Partial|Prisma\.)[\w<>., ]*)?$'

  guard.lenient:
    - {function: handleRequest, where_not: {VALUE: throw}}

  throttle.applied:
    - {call: '@Throttle', if: {throttler.installed: application}}

  throttler.installed:
    - {uses: '\w*Throttl\w*Guard', keywords: [Throttl]}
