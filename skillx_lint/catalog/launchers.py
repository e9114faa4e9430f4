"""Programs that start a project's own code without being given its path."""

from __future__ import annotations

from skillx_lint.core.regex import regex


def _by_program(table: dict[str, str]) -> dict[str, list[str]]:
    return {program: values.split() for programs, values in table.items() for program in programs.split()}


# They run the scripts of a package.json or the tasks of a deno.json, or a program that it lists under `bin`.
SCRIPT_RUNNERS = frozenset(
    "npm npx pnpm yarn bun bunx deno npm-run-all run-s run-p turbo nx lerna concurrently".split()
)
# With one of these words, the script may be that of any package in the workspace.
IN_WORKSPACES = regex(r"(?:--filter|--workspaces?|--recursive|-F|-r|-ws?|workspaces?|turbo|nx|lerna)(?:=.*)?")
INSTALL_SCRIPTS = ("install", "prepare", "prepublish", "dependencies")
# They run the entry points and tasks of a pyproject.toml.
PYTHON_RUNNERS = frozenset("uv uvx poetry pdm hatch pipx rye poe task pixi".split())

# The files in which a program finds what to run. One in a known language is read as code, and any other is HD-003.
TASK_FILES = _by_program(
    {
        "make gmake": "Makefile GNUmakefile",
        "just": "justfile .justfile",
        "rake": "Rakefile",
        "bundle": "Gemfile",
        "nox": "noxfile.py",
        "invoke inv": "tasks.py",
        "fab": "fabfile.py",
        "pytest": "conftest.py tests/conftest.py",
        "pip pip3": "setup.py",
        "gulp": "gulpfile.js gulpfile.mjs gulpfile.ts",
        "grunt": "Gruntfile.js",
        "mage": "magefile.go",
        "cargo": "build.rs",
        "direnv": ".envrc",
        "task": "Taskfile.yml Taskfile.yaml",
        "mise": "mise.toml .mise.toml .config/mise.toml .mise/config.toml mise-tasks .mise/tasks",
        "tox": "tox.ini",
        "pipenv": "Pipfile",
        "composer": "composer.json",
        "gradle gradlew": "build.gradle build.gradle.kts",
        "mvn mvnw": "pom.xml",
        "mix": "mix.exs",
        "cmake": "CMakeLists.txt",
        "bazel": "MODULE.bazel WORKSPACE",
        "nix nix-shell": "flake.nix shell.nix",
        "pre-commit prek": ".pre-commit-config.yaml",
        "lefthook": "lefthook.yml",
        "foreman honcho": "Procfile",
        "docker docker-compose podman": "compose.yaml compose.yml docker-compose.yml docker-compose.yaml Dockerfile",
    }
)

# Commands that only look at, or mention, the files that they are given. Other options could name code to load.
CHECKS_FILES = regex(
    r"(?:(?:npx|uvx|bunx|(?:uv|poetry) run|pnpm(?: exec)?|python3? -m) )?"
    r"(?:git (?:add|diff|log|status)|ruff|black|mypy|pyright|flake8|eslint|prettier|biome|shellcheck|shfmt|wc|ls)"
    r"(?: ++(?:--(?:fix|write|check|stat|quiet|oneline)|-l|--|[^\s-]\S*+))++$|(?:echo|grep) "
)
# Settings that can name code for a program to load. Most other tools run a `NAME.config.js` or a `.NAMErc.js`.
SETTINGS_FILES = _by_program({"npm npx pnpm": ".npmrc", "yarn": ".yarnrc.yml .yarnrc", "bun bunx": "bunfig.toml"})
# Words after which a folder's programs or modules are found by name.
SEARCH_PATH = regex(r"(?i)(?:^| )(?:\S*(?:path|lib)=|(?:-cp|-{1,2}class-?path|-I|core\.hookspath) )(\S+)")

# Commands that build or install a package, by the package's manifest: the command, and the endings of its sources.
BUILDS = {
    "package.json": (
        regex(
            r"(?:^|[ /])(?:tsc(?!.*--noEmit)|tsup|tsdown|esbuild|swc|babel|rollup|webpack|ncc|unbuild|node-gyp"
            r"|(?:vite|bun|next|nest|parcel) build|deno compile)(?: |$)"
        ),
        "js jsx mjs cjs ts tsx mts cts c cpp",
    ),
    "pyproject.toml": (regex(r"\b(?:(?:pip3?|pipx|poetry|pdm|tool) install|uv sync|uvx .*--from|pipx run)\b"), "py"),
    "Cargo.toml": (regex(r"\bcargo (?:\S+ )*?(?:run|build|install)\b"), "rs"),
    "go.mod": (regex(r"\bgo (?:-C \S+ )?(?:run|build|install|generate)\b"), "go"),
    "*.csproj": (regex(r"\bdotnet (?:run|build)\b"), "cs"),
    "Package.swift": (regex(r"\bswift (?:run|build)\b"), "swift"),
}
