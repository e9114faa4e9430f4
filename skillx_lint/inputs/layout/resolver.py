"""Resolves imports and started paths to files, for the reachability analysis and for the code walkers."""

from __future__ import annotations

import posixpath
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice, pairwise
from typing import TypeVar

from skillx_lint.catalog import formats, languages, loading
from skillx_lint.core import limits
from skillx_lint.core.limits import LimitError
from skillx_lint.core.locations import Leaf, Mode, Source
from skillx_lint.core.package import Component, Entry
from skillx_lint.core.text import decode, encode
from skillx_lint.inputs.layout.tree import Node, Tree, TreeEntry
from skillx_lint.inputs.paths import inside, is_at_or_below, is_below, lineage, parent_of

Item = TypeVar("Item")

JAVASCRIPT = ("javascript", "typescript", "tsx")
_JS_ENDINGS = (".js", ".ts", ".mjs", ".mts", ".cjs", ".cts", ".tsx", ".jsx", ".node", ".json")
_PYTHON_ENDINGS = (".py", ".pyc", ".so", ".pyd")
_OUTPUT_FOLDER = r"(?:^|(?<=/))(?:dist|build|out|lib)(?:/(?:esm|cjs|src))?/"
# Globs may visit this many names. Later ones are widened to `*`, whose results are shared, so the work stays linear.
_GLOB_WORK = 200_000


def settings_in(entry: Entry, name: str = "") -> list[Leaf]:
    from skillx_lint.inputs import structured

    source = Source(entry.path, encode(decode(entry.data)), Mode.AUTOMATIC, Component(entry.path))
    try:
        return structured.leaves_of(source, name or entry.path)
    except LimitError:
        # The scan of the file reports it.
        return []


def script_name(leaf: Leaf) -> str:
    """If a value of a manifest is a script, a task or an entry point, its name."""
    pairs = pairwise(leaf.keys)
    return next((str(name) for table, name in pairs if table in ("scripts", "gui-scripts", "tasks")), "")


def split_specifier(specifier: str) -> tuple[str, str]:
    """The npm package that an import names, and the path within it."""
    parts = specifier.split("/")
    length = 2 if specifier.startswith("@") else 1
    return "/".join(parts[:length]), "/".join(parts[length:]) or "."


class Resolver:
    """Each answer lists every file that could be meant, the likeliest first. Paths are the tree's."""

    def __init__(self, tree: Tree, root: str, files: Iterable[str]) -> None:
        """`root` is the package's folder. `files` are searched for a name whose folder is not known."""
        self.tree, self.root = tree, root
        self._files = files
        self._settings: dict[str, list[Leaf]] = {}
        self._globs: dict[tuple[str, tuple[str, ...]], list[tuple[str, TreeEntry]]] = {}
        self._glob_work = 0
        self._steps = 0
        self._python_scripts: dict[str, list[tuple[str, str]]] = {}
        self._aliases: dict[str, list[tuple[str, str, str]]] = {}

    def _charged(self, items: list[Item]) -> list[Item]:
        """Charge the list's length to the step limit, since a hostile package can multiply both lists and lookups."""
        self._steps += len(items)
        if items and self._steps > limits.RESOLVER_STEPS:
            raise LimitError("following its imports and launchers takes too many steps")
        return items

    def folders_above(self, path: str) -> list[str]:
        """The file's folder and those above it, as far as the root."""
        folders = [each for each in lineage(parent_of(path)) if is_at_or_below(each, self.root)]
        return folders or [parent_of(path)]

    def file(self, folder: str, path: str) -> str | None:
        found = self.tree.find(folder, path)
        return found.path if found and found.node is Node.FILE else None

    def settings(self, folder: str, name: str) -> list[Leaf]:
        """The values of a manifest such as package.json, if the folder has it."""
        if not (path := self.file(folder, name)):
            return []
        if path not in self._settings:
            self._settings[path] = settings_in(self.tree.read(path), name)
        return self._charged(self._settings[path])

    def python_scripts(self, folder: str) -> list[tuple[str, str]]:
        """The entry points and tasks of the folder's pyproject.toml, each with its name."""
        if folder not in self._python_scripts:
            leaves = self.settings(folder, "pyproject.toml")
            self._python_scripts[folder] = [(name, leaf.text) for leaf in leaves if (name := script_name(leaf))]
        return self._charged(self._python_scripts[folder])

    def glob(self, folder: str, path: str) -> list[tuple[str, TreeEntry]]:
        """The files that match, each with its path before links are followed. Equal calls return the same list."""
        pattern = tuple(part for part in loading.fold(path).split("/") if part not in ("", "."))
        if (folder, pattern) not in self._globs and self._glob_work > _GLOB_WORK:
            first = next((at for at, part in enumerate(pattern) if "*" in part), len(pattern))
            pattern = (*pattern[:first], "**", "*")
        if (folder, pattern) not in self._globs:
            before = self.tree.names_matched
            matches = self.tree.glob(folder, pattern)
            self._globs[folder, pattern] = [(posixpath.normpath(f"{folder}/{name}"), it) for name, it in matches]
            self._glob_work += self.tree.names_matched - before
        return self._globs[folder, pattern]

    def ending_in(self, path: str) -> list[str]:
        """The files, anywhere in the package, whose path ends in this one."""
        ending = loading.fold("/" + re.sub(r"^(?:\.\.?/)+", "", path))
        files = self._charged(self._by_name.get("/".join(ending[1:].split("/")[-2:]), []))
        return [file for file in files if loading.fold(f"/{file}").endswith(ending)]

    def imports(self, path: str, text: str, language: str, folders: Sequence[str] = ()) -> Iterator[str]:
        """The files that a script may import. `folders` may be on its search path."""
        from skillx_lint.inputs.layout import references

        if language == "python" or "python" in text or (language == "shell" and " -m " in text):
            modules = dict.fromkeys(references.python_imports(text))
            # Importing a module runs each package above it too.
            for module in list(modules):
                modules |= dict.fromkeys(module[: dot.end() - 1] for dot in islice(re.finditer(r"\w\.", module), 16))
            anywhere = "sys.path" in text
            for module in modules:
                yield from self.python(path, module, folders, anywhere=anywhere)
        if language != "python":
            for specifier in references.javascript_imports(text):
                yield from self.javascript(path, specifier, folders)
                # Inline code, as after `node -e`, imports from the working folder.
                for folder in (*self.folders_above(path), *folders) if language == "shell" else ():
                    yield from self.module_files(folder, specifier) if specifier.startswith(".") else ()
        if language in ("ruby", "perl", "php", "other"):
            for name in references.other_imports(text):
                endings = (".pm", ".pl") if language == "perl" else (posixpath.splitext(path)[1] or ".rb",)
                name = name.replace(".", "/") if path.endswith(".lua") else name
                yield from (file for ending in endings for file in self.ending_in(name + ending))

    def python(self, importer: str, module: str, folders: Sequence[str] = (), *, anywhere: bool = False) -> list[str]:
        """With `anywhere`, the importer changes its search path, so a file in any folder may come first."""
        name = module.lstrip(".")
        stem, dots = name.replace(".", "/"), len(module) - len(name)
        if dots:
            return self._python_files(parent_of(importer), "../" * (dots - 1) + (stem or "."))
        found = [file for base in (*self.folders_above(importer), *folders) for file in self._python_files(base, stem)]
        if (found and not anywhere) or stem.partition("/")[0] in sys.stdlib_module_names:
            return found
        # An installation or another file may have put its folder on the search path. A package's folder seldom is.
        for spelling in (f"{stem}.py", f"{stem}/__init__.py", f"{stem}/__main__.py"):
            for file in self.ending_in(spelling):
                base = file[: -len(spelling)].rstrip("/") or "."
                if anywhere or not (self.file(base, "__init__.py") or formats.is_test_path(file[len(self.root) :])):
                    found.append(file)
        return found

    def _python_files(self, folder: str, stem: str) -> list[str]:
        if "*" in stem:
            patterns = (f"{stem}.py", f"{stem}/__init__.py") if stem.strip("*/") else ()
            return [
                it.path for each in patterns for _, it in self._charged(self.glob(folder, each)) if it.node is Node.FILE
            ]
        above, _, name = stem.rpartition("/")
        if above[:1] not in ("", ".") and loading.fold(above.partition("/")[0]) not in self.tree.names(folder):
            return []
        if not (parent := self.tree.find(folder, above)) or parent.node is not Node.FOLDER:
            return []
        listed = self.tree.names(parent.path)
        names = [name + ending for ending in _PYTHON_ENDINGS if loading.fold(name) + ending in listed]
        if loading.fold(name) in listed or name == ".":
            names = [f"{name}/__init__.py", *names, f"{name}/__main__.py"]
        # A compiled module has the interpreter's version in its name.
        names += self._compiled.get((parent.path, name), ())
        if names and "__pycache__" in listed:
            # Python prefers cached bytecode to the source beside it.
            names += (
                f"__pycache__/{each}" for each in self._compiled.get((inside(parent.path, "__pycache__"), name), ())
            )
        return [file for each in names if (file := self.file(parent.path, each))]

    def javascript(self, importer: str, specifier: str, folders: Sequence[str] = ()) -> list[str]:
        if specifier.startswith("."):
            return self.module_files(parent_of(importer), specifier.partition("?")[0])
        if specifier.startswith(("node:", "/", "*")):
            return []
        found = [file for folder in folders for file in self.module_files(folder, specifier)]
        for folder in self.folders_above(importer):
            for pattern, base, target in self._aliases_in(folder):
                start, star, end = pattern.partition("*")
                if specifier == pattern or (star and specifier.startswith(start) and specifier.endswith(end)):
                    found += self.module_files(base, target.replace("*", specifier[len(start) :].removesuffix(end)))
        package, rest = split_specifier(specifier)
        for folder in self._workspaces.get(package, ()):
            found += self.module_files(folder, rest) or self.module_files(folder, f"src/{rest}")
        if not found and specifier.startswith(("@/", "~/", "#")):
            # The alias is defined in a file that the package does not hold.
            stem = specifier.lstrip("@~#/")
            found = [file for each in _spellings(stem) for file in self.ending_in(each)]
        return found

    def module_files(self, folder: str, path: str) -> list[str]:
        """What Node, Bun or Deno may load for a path: the file, one with an ending, a folder's entry, or a source."""
        if "*" in path:
            patterns = (path, f"{path}.*", f"{path}/index.*", re.sub(r"\.([cm]?)js$", r".\1ts", path))
            files = (
                it.path for each in patterns for _, it in self._charged(self.glob(folder, each)) if it.node is Node.FILE
            )
            return [file for file in files if languages.by_name(file) in JAVASCRIPT or file.endswith(".node")]
        paths = [path]
        if (found := self.tree.find(folder, path)) and found.node is Node.FOLDER:
            leaves = self.settings(found.path, "package.json")
            paths += [f"{path}/{leaf.text}" for leaf in leaves if _is_entry_point(leaf)]
        return [
            file for each in paths for file in self._existing_spellings(folder, each) or self.sources_of(folder, each)
        ]

    def sources_of(self, folder: str, product: str) -> list[str]:
        """The likely source of a file that a build makes, as `src/a.ts` is of `dist/a.js`."""
        if not (output := re.search(_OUTPUT_FOLDER, product)):
            return []
        before, after = product[: output.start()], product[output.end() :]
        return self._existing_spellings(folder, f"{before}src/{after}") or self._existing_spellings(
            folder, before + after
        )

    def _existing_spellings(self, folder: str, path: str) -> list[str]:
        above, _, name = path.rpartition("/")
        if not (parent := self.tree.find(folder, above)) or parent.node is not Node.FOLDER:
            return []
        names = self.tree.names(parent.path)
        candidates = (
            each for each in _spellings(name) if loading.fold(each.partition("/")[0]) in names or each[0] == "."
        )
        return [file for each in candidates if (file := self.file(parent.path, each))]

    def _aliases_in(self, folder: str) -> list[tuple[str, str, str]]:
        """The import aliases that a folder's manifests define: each pattern, with its target's folder and path."""
        if folder not in self._aliases:
            aliases = self._aliases[folder] = []
            for name in self.tree.children(folder):
                if re.fullmatch(r"[tj]sconfig[\w.-]*\.json|(?:package|deno|import_map)\.jsonc?", name):
                    leaves = self.settings(folder, name)
                    base = next((leaf.text for leaf in leaves if leaf.keys == ("compilerOptions", "baseUrl")), "")
                    aliases += [("*", folder, f"{base}/*")] if base else []
                    for keys, target, _ in leaves:
                        if keys[:2] == ("compilerOptions", "paths") and len(keys) > 2:
                            aliases.append((str(keys[2]), folder, f"{base}/{target}"))
                        elif (
                            len(keys) == 2 and str(keys[0]).endswith("ependencies") and re.match("file:|link:", target)
                        ):
                            aliases += [(f"{keys[1]}{end}", folder, target[5:] + end) for end in ("", "/*")]
                        elif keys[:1] == ("imports",) and len(keys) > 1:
                            star = "*" * target.endswith("/")
                            aliases.append((f"{keys[1]}{star}", folder, target + star))
        return self._charged(self._aliases[folder])

    def packages(self) -> list[tuple[str, str]]:
        """Each package.json's name and folder."""
        return self._charged([(name, folder) for name, folders in self._workspaces.items() for folder in folders])

    @cached_property
    def _workspaces(self) -> dict[str, list[str]]:
        """The folders that hold a package.json, by the name in it."""
        folders = defaultdict(list)
        for manifest in self.ending_in("package.json"):
            name = re.search(rb'"name"\s*:\s*"([\w@/.-]+)"', self.tree.read(manifest).data)
            folders[name[1].decode() if name else ""].append(parent_of(manifest))
        return folders

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        """Each file by its name, and by that with its folder's, since many are called `__init__.py` or `index.js`."""
        index = defaultdict(list)
        for file in self._files:
            if is_below(file, self.root) and loading.DEPENDENCY_FOLDERS.isdisjoint(parts := file.split("/")):
                index[loading.fold(parts[-1])].append(file)
                if len(parts) > 1:
                    index[loading.fold("/".join(parts[-2:]))].append(file)
        return index

    @cached_property
    def _compiled(self) -> dict[tuple[str, str], list[str]]:
        index = defaultdict(list)
        for files in (
            files for name, files in self._by_name.items() if name.endswith((".so", ".pyd", ".pyc")) and "/" not in name
        ):
            for file in files:
                name = posixpath.basename(file)
                index[parent_of(file), name.partition(".")[0]].append(name)
        return index


def _spellings(path: str) -> list[str]:
    """TypeScript imports `a.ts` as `a.js`."""
    stem = re.sub(r"\.[cm]?jsx?$", "", path)
    typed = [stem + ending for ending in (".ts", ".tsx", ".mts", ".cts")] if stem != path else []
    indexes = [inside(path or ".", f"index{ending}") for ending in _JS_ENDINGS]
    return [path or ".", *typed, *(path + ending for ending in _JS_ENDINGS), *indexes]


def _is_entry_point(leaf: Leaf) -> bool:
    is_listed = leaf.keys[:1] in (("main",), ("module",), ("exports",)) and "types" not in leaf.keys
    return is_listed and "*" not in leaf.text
