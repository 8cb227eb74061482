languages: [javascript]
setup: [main.ts, app.module.ts, auth/auth.module.ts]
facts:
  route:
    - {call: '@(Get|Post|Put|Patch|Delete|All)', capture: {PATH: 1}}

  middleware:
    - {call: 'app\.use', capture: {PATH: 1}, paths: [main.ts], everywhere: true}
    - {call: 'consumer\.apply', everywhere: true, keywords: [consumer]}

  handler:
    - function: canActivate

  hook:
    - function: 'canActivate|use|intercept|transform'

  request.input:
    - parameter: '@(Query|Body|Param|Headers|UploadedFiles?)\('

  upload.read:
    - call: '(Any)?File(s|Fields)?Interceptor'

  input.restricted:
    - call: '@(Matches|IsUUID|IsIn|IsAlphanumeric)'

  body.limited:
    - call: 'MaxFileSizeValidator|addMaxSizeValidator'
    - {call: 'MulterModule\.register\w*', where: {ARGS: fileSize}, everywhere: true, keywords: [MulterModule]}

  guard.global:
    - {set: 'useClass|useExisting', where: {VALUE: Guard}}
    - call: useGlobalGuards

  auth.checked:
    - {call: '@UseGuards', where_not: {ARGS: '^\(\w*(Throttl|Csrf)\w*\)$'}}
    - {fact: guard.global, where_not: {VALUE: '^\(?(new )?\w*(Throttl|Csrf)'}, everywhere: true, keywords: [APP_GUARD, useGlobalGuards]}

  route.public:
    - call: '@(Public|IsPublic|SkipAuth|AllowAnonymous)'

  csrf.checked:
    - {fact: guard.global, where: {VALUE: csrf}, everywhere: true, keywords: [APP_GUARD, useGlobalGuards]}

  throttle.applied:
    - {fact: guard.global, where: {VALUE: 'throttl|limit'}, everywhere: true, keywords: [APP_GUARD, useGlobalGuards]}

  caller.known:
    - call: '@(Current|Get|Auth)?User\w*'
