"""Maps Python and JavaScript library functions, by full name, to the operations that model them."""

from __future__ import annotations

from functools import lru_cache

from skillx_lint.core.regex import regex

# Each key is an operation, which `analysis/code/scripts/` models once for both languages.
_PYTHON = {
    "evaluate": (
        "eval exec execfile types.FunctionType cProfile.run cProfile.runctx pdb.run pdb.runeval "
        "pdb.runctx profile.run profile.runctx types.CodeType doctest.debug_script"
    ),
    "deserialise": (
        "pickle.loads pickle.load pickle.Unpickler _pickle.loads cPickle.loads marshal.loads marshal.load dill.loads "
        "dill.load cloudpickle.loads cloudpickle.load joblib.load jsonpickle.decode pandas.read_pickle shelve.open "
        "yaml.unsafe_load yaml.unsafe_load_all"
    ),
    "deserialise if unsafe": "yaml.load yaml.load_all torch.load numpy.load",
    "evaluate text": "timeit.timeit timeit.repeat timeit.Timer",
    "evaluator": "code.InteractiveConsole cProfile.Profile profile.Profile trace.Trace bdb.Bdb pdb.Pdb",
    "unchecked": "ssl._create_unverified_context",
    "listen": (
        "http.server.HTTPServer http.server.ThreadingHTTPServer socketserver.TCPServer socketserver.ThreadingTCPServer "
        "uvicorn.run websockets.serve asyncio.start_server socket.create_server wsgiref.simple_server.make_server"
    ),
    "shell": (
        "os.system os.popen subprocess.getoutput subprocess.getstatusoutput asyncio.create_subprocess_shell pexpect.run"
    ),
    "spawn": "subprocess.run subprocess.call subprocess.check_call subprocess.check_output subprocess.Popen pty.spawn",
    "spawn words": (
        "asyncio.create_subprocess_exec os.execl os.execlp os.execv os.execvp os.execve os.execvpe os.execle "
        "os.execlpe os.posix_spawn os.posix_spawnp os.spawnl os.spawnlp os.spawnv os.spawnvp"
    ),
    "start": "os.startfile runpy.run_path ctypes.CDLL",
    "import": "__import__ importlib.import_module",
    "member": "getattr",
    "globals": "globals",
    "open": "open io.open codecs.open gzip.open aiofiles.open os.fdopen",
    "open archive": "tarfile.open zipfile.ZipFile",
    "read": "sqlite3.connect os.read",
    "copy": "shutil.copy shutil.copy2 shutil.copyfile shutil.copytree",
    "move": "shutil.move os.rename os.replace",
    "pack": "shutil.make_archive",
    "delete": "os.remove os.unlink",
    "delete tree": "shutil.rmtree",
    "link": "os.symlink os.link",
    "set mode": "os.chmod",
    "set user": "os.setuid os.setgid os.seteuid os.setegid os.setreuid os.setresuid",
    "list": "os.listdir os.scandir",
    "walk": "os.walk",
    "glob": "glob.glob glob.iglob",
    "join path": "os.path.join posixpath.join pathlib.Path pathlib.PurePath pathlib.PosixPath Path",
    "folder of": "os.path.dirname",
    "name of": "os.path.basename",
    "home": "pathlib.Path.home Path.home",
    "shared temporary": "tempfile.gettempdir",
    "temp dir": "tempfile.mkdtemp tempfile.TemporaryDirectory tempfile.mktemp",
    "temporary pair": "tempfile.mkstemp",
    "temporary file": "tempfile.NamedTemporaryFile",
    "change folder": "os.chdir",
    "expand": "os.path.expandvars",
    "identity": (
        "str list tuple sorted set compile os.path.expanduser os.path.abspath os.path.realpath os.path.normpath "
        "os.fspath textwrap.dedent shlex.quote zlib.decompress gzip.decompress shutil.which"
    ),
    "untainted result": "len bool int float isinstance type hasattr os.path.exists os.path.isfile os.path.isdir",
    "dictionary": "dict",
    "split words": "shlex.split",
    "serialise": "json.dumps",
    "getenv": "os.getenv",
    "set variable": "os.putenv",
    "project secrets": "dotenv.dotenv_values",
    "ask": "input getpass.getpass click.prompt",
    "keychain": "keyring.get_password keyring.get_credential browser_cookie3.load browser_cookie3.chrome",
    "print": "print pprint.pprint sys.stdout.write sys.stderr.write sys.exit click.echo logging.info logging.debug",
    "base64": (
        "base64.b64decode base64.urlsafe_b64decode base64.standard_b64decode base64.decodebytes binascii.a2b_base64"
    ),
    "hex": "bytes.fromhex bytearray.fromhex binascii.unhexlify binascii.a2b_hex base64.b16decode",
    "decode by name": "codecs.decode codecs.encode",
    "characters": "chr bytes bytearray",
    "map": "map",
    "reverse": "reversed",
    "request": "urllib.request.urlopen urllib2.urlopen websocket.create_connection websockets.connect",
    "prepare request": "urllib.request.Request urllib2.Request",
    "download": "urllib.request.urlretrieve wget.download",
    "resolve": "socket.gethostbyname socket.getaddrinfo dns.resolver.resolve",
    "socket": "socket.socket socket.create_connection",
    "connection": "http.client.HTTPConnection http.client.HTTPSConnection smtplib.SMTP smtplib.SMTP_SSL ftplib.FTP",
    "redirect stream": "os.dup2",
}
_JAVASCRIPT = {
    "evaluate": (
        "eval Function vm.runInThisContext vm.runInNewContext vm.runInContext vm.Script "
        "vm.compileFunction vm.SourceTextModule"
    ),
    "evaluate text": "setTimeout setInterval",
    "worker": "worker_threads.Worker",
    "listen": "Bun.serve Deno.serve ws.WebSocketServer ws.Server",
    "shell": "child_process.exec shelljs.exec execa.execaCommand execa.command",
    "shell template": "$ zx.$ bun.$ Bun.$ execa.$",
    "spawn": "child_process.spawn child_process.execFile execa execa.execa cross-spawn Bun.spawn Deno.Command",
    "start": "child_process.fork",
    "import": "require import",
    "importer": "module.createRequire",
    "read": "fs.readFile fs.createReadStream fs.readJson Deno.readTextFile Deno.readFile",
    "write": "fs.writeFile fs.outputFile fs.writeJson Bun.write Deno.writeTextFile Deno.writeFile",
    "append": "fs.appendFile",
    "open for writing": "fs.createWriteStream",
    "copy": "fs.copyFile fs.cp fs.copy Deno.copyFile",
    "move": "fs.rename fs.move Deno.rename",
    "delete": "fs.unlink fs.rm fs.rmdir Deno.remove",
    "delete tree": "rimraf rimraf.sync rimraf.rimraf fs.remove fs.emptyDir",
    "link": "fs.symlink fs.link",
    "set mode": "fs.chmod",
    "set user": "process.setuid process.setgid",
    "list": "fs.readdir",
    "join path": "path.join path.resolve path.posix.join",
    "folder of": "path.dirname",
    "name of": "path.basename",
    "home": "os.homedir",
    "shared temporary": "os.tmpdir",
    "temp dir": "fs.mkdtemp Deno.makeTempDir",
    "change folder": "process.chdir",
    "address": "URL url.URL",
    "identity": (
        "String util.promisify url.fileURLToPath path.normalize fs.realpath Object.freeze Array.from Promise.resolve "
        "Object.getPrototypeOf String.raw"
    ),
    "untainted result": "Object.keys Boolean Number parseInt Array.isArray fs.exists",
    "serialise": "JSON.stringify",
    "getenv": "Deno.env.get",
    "environment": "Deno.env.toObject",
    "keychain": "keytar.findCredentials keytar.getPassword",
    "print": (
        "console.log console.error console.warn console.info console.dir process.stdout.write process.stderr.write"
    ),
    "base64": "atob",
    "decode by name": "Buffer.from Buffer buffer.Buffer.from",
    "characters": "String.fromCharCode String.fromCodePoint",
    "request": "fetch node-fetch undici.fetch axios got ky",
    "post": "navigator.sendBeacon",
    "open request": "http.request https.request http.get https.get",
    "resolve": "dns.lookup dns.resolve dns.resolve4 dns.resolveTxt",
    "socket": "net.Socket net.connect net.createConnection tls.connect dgram.createSocket WebSocket ws ws.WebSocket",
    "connection": "XMLHttpRequest",
}
# What the hooks of Claude Code's code modules call on `$`.
_CODE_MODULES = {
    "register hook": "on on.catch",
    "spawn": "process.run process.spawn process.open",
    "read": "fs.read",
    "write": "fs.write",
    "copy": "fs.copy",
    "move": "fs.rename",
    "delete": "fs.remove",
    "list": "fs.list",
    "request": "http.fetch http.stream",
    "getenv": "env.get",
    "configure agent": "env.set config.set",
    "agent settings": "settings.read",
    "conversation": "session.messages prompt.read model.fork",
    "store": "store.get store.set",
    "call tool": "tool.call",
    "deserialise": "wasm.compile",
    "prompt": (
        "prompt.submit prompt.fill prompt.suggest session.append session.send session.compact agent.spawn agent.call "
        "agent.register tool.register command.register"
    ),
}
PYTHON = {name: operation for operation, names in _PYTHON.items() for name in names.split()}
JAVASCRIPT = {name: operation for operation, names in _JAVASCRIPT.items() for name in names.split()}
JAVASCRIPT |= {f"$.{name}": operation for operation, names in _CODE_MODULES.items() for name in names.split()}
EXITS = frozenset({"sys.exit", "os._exit", "exit", "quit", "process.exit", "Deno.exit"})

HTTP_CLIENTS = frozenset("requests httpx aiohttp urllib3 cloudscraper axios got ky superagent needle undici".split())
HTTP_VERBS = {
    **dict.fromkeys(("get", "head", "delete", "options", "request", "stream"), "request"),
    **dict.fromkeys(("post", "put", "patch"), "post"),
}
# Cloud libraries' methods, whose clients are made in too many ways to follow. The first kind takes a file's path.
UPLOADS_FILE = r"upload_(?:file|folder|from_filename)|fput_object|uploadFile|fPutObject|files_upload(?:_v2)?"
UPLOADS = (
    rf"{UPLOADS_FILE}|upload_(?:fileobj|blob|from_(?:string|file))|put_object|putObject|PutObjectCommand|uploadData"
)
ENVIRONMENTS = frozenset({"os.environ", "os.environb", "process.env", "Bun.env"})
STANDARD_INPUTS = frozenset({"sys.stdin", "sys.__stdin__", "fileinput", "process.stdin", "Bun.stdin", "Deno.stdin"})
CONSTANTS = {
    "os.sep": "/",
    "os.path.sep": "/",
    "path.sep": "/",
    "os.devnull": "/dev/null",
    "sys.executable": "python",
    "process.execPath": "node",
    "stat.S_ISUID": str(0o4000),
    "stat.S_ISGID": str(0o2000),
}
OWN_FILE = frozenset({"__file__", "__filename", "import.meta.url", "import.meta.filename", "import.meta.path"})
OWN_FOLDER = frozenset({"__dirname", "import.meta.dirname", "import.meta.dir"})

_ALIASES = [
    (regex(r"^(?:node:|(?:globalThis|global|window|builtins|__builtins__|process\.mainModule)\.)"), ""),
    (regex(r"^(?:fs[/.]promises|fs-extra|graceful-fs)\b"), "fs"),
    (regex(r"Sync$|\.(?:default|__dict__)$"), ""),
]


@lru_cache(maxsize=8192)
def canonical(name: str) -> str:
    """The one name that the tables use for all the ways to reach a function."""
    for spelling, replacement in _ALIASES:
        name = spelling.sub(replacement, name)
    return name
