"""Puts the built-in rules into the wheel already validated, so that its first review is as quick as any other."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PrecompiledRules(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # its rules are edited, and the user's cache follows them
            return
        sys.path.insert(0, str(Path(self.root, "app")))
        from loose_ends.config.packs import precompiled

        self._folder = TemporaryDirectory()
        for name, data in precompiled().items():
            file = Path(self._folder.name, name)
            file.parent.mkdir(exist_ok=True)
            file.write_bytes(data)
            build_data["force_include"][str(file)] = f"loose_ends/shipped/rules/{name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if version != "editable":
            self._folder.cleanup()
