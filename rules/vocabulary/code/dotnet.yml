# .NET's own library, and the packages that go with it.
languages: [csharp]
facts:
  value.carried:
    - call: 'UnescapeDataString|FromBase64String|^(MemoryStream|StringReader|StreamReader)|AppendFormat|Encoding\.\w+\.GetString'

  password.checked:
    - call: 'CheckPasswordAsync|VerifyHashedPassword|BCrypt\.(Enhanced)?Verify'

  code.checked:
    - call: 'Verify(TwoFactor|ChangePhoneNumber)TokenAsync'

  throttle.applied:
    - {call: IsLockedOutAsync, tested: true}

  session.started:
    - call: SignInAsync

  cookie.read:
    - uses: 'Request\.Cookies'

  cookie.opened-to-scripts:
    - {set: 'Cookie\.HttpOnly', where: {VALUE: '^false$'}, where_not: {MATCH: 'antiforgery|xsrf'}}

  cookie.cross-site:
    - {set: 'Cookie\.SameSite', where: {VALUE: 'SameSiteMode\.None'}, keywords: [SameSiteMode.None]}

  random.token:
    - call: 'RandomNumberGenerator\.\w+|Guid\.NewGuid'

  jwt.verified:
    - call: 'ValidateToken(Async)?'

  jwt.unverified:
    - {call: 'Read(Jwt|JsonWeb)Token|\w*handler(\(\))?\.ReadToken', capture: {VALUE: 1}}

  mail.sent:
    - call: '\w*(mail|smtp|sender)\w*\.Send\w*'

  host.read:
    - uses: 'Request\.Host'

  command.run:
    - {set: Arguments, where: {VALUE: '^\$?@?"(-c|/c|-Command)\b'}}

  file.accessed:
    - {call: '^(Typed)?Results\.(Physical)?File|^Stream(Reader|Writer)', capture: {VALUE: 1}, if: {dotnet.path: value}}
    - {call: 'File\.(Move|Copy)|SendFileAsync|ExtractToFile'}

  dotnet.path:
    - call: 'Path\.(Combine|Join)'

  archive.opened:
    - call: '^ZipArchive|ZipFile\.Open\w*'

  archive.entry:
    - uses: '\w*entry\.FullName'

  url.fetched:
    - {call: '^HttpRequestMessage', capture: {VALUE: 2}}
    - {call: 'Download(String|Data|File)\w*|WebRequest\.Create', capture: {VALUE: 1}}

  html.built:
    - {call: '^((Typed)?Results\.)?(Content|Text)|Response\.WriteAsync', capture: {VALUE: 1}, if: {html.written: value}}

  object.revived:
    - {call: '\w*formatter(\(\))?\.Deserialize|Type\.GetType', capture: {VALUE: 1}}
    - {call: 'JsonConvert\.DeserializeObject', capture: {VALUE: 1}, if: {dotnet.types-named: function}}

  dotnet.types-named:
    - {set: TypeNameHandling, where: {VALUE: '\.(All|Auto|Objects)$'}}

  xml.expanded:
    - {set: XmlResolver, where: {VALUE: XmlUrlResolver}}

  temp.created:
    - call: 'Path\.GetTemp(FileName|Path)|CreateTempSubdirectory'

  temp.removed:
    - call: '(File|Directory)\.Delete'

  temp.scoped:
    - uses: 'FileOptions\.DeleteOnClose'

  file.stored:
    - call: '\w*(blob|container)\w*(\(\))?\.Upload\w*|file\.CopyToAsync'

  file.erased:
    - call: 'File\.Delete|Delete(Blob|Object)?(IfExists)?Async'

  csv.written:
    - call: '^CsvWriter'

  formula.neutralised:
    - {set: InjectionOptions, where_not: {VALUE: None}}
