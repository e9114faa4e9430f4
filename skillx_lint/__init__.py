"""A security linter for AI agent skills.

The names in `__all__` are the public API. Each is loaded on first use, so that importing the package costs nothing.
"""

# Type checkers know this name, and importing it from `typing` takes longer than everything else here.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from skillx_lint.api import scan as scan
    from skillx_lint.core.components import ComponentRecord as ComponentRecord
    from skillx_lint.core.errors import SkillxError as SkillxError
    from skillx_lint.core.findings import Finding as Finding
    from skillx_lint.core.findings import Level as Level
    from skillx_lint.core.findings import Related as Related
    from skillx_lint.core.report import Capabilities as Capabilities
    from skillx_lint.core.report import Report as Report
    from skillx_lint.core.report import SkillReport as SkillReport
    from skillx_lint.engine.gate import Requirement as Requirement
    from skillx_lint.engine.gate import fails as fails
    from skillx_lint.engine.gate import requirement as requirement
else:
    _EXPORTS = {
        "api": ("scan",),
        "core.components": ("ComponentRecord",),
        "core.errors": ("SkillxError",),
        "core.findings": ("Finding", "Level", "Related"),
        "engine.gate": ("Requirement", "fails", "requirement"),
        "core.report": ("Capabilities", "Report", "SkillReport"),
    }
    __all__ = [name for names in _EXPORTS.values() for name in names]

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for module, names in _EXPORTS.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
