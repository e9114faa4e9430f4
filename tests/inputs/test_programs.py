import os

import pytest

from skillx_lint.inputs.programs import find_program

NAME = "tool.exe" if os.name == "nt" else "tool"


@pytest.mark.parametrize("entry", ["", ".", "checkout"])
def test_a_program_in_the_current_folder_is_never_found(tmp_path, monkeypatch, entry):
    for folder in (tmp_path, tmp_path / "checkout", tmp_path / "bin"):
        folder.mkdir(exist_ok=True)
        (folder / NAME).touch(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", entry)
    assert find_program("tool") is None
    monkeypatch.setenv("PATH", os.pathsep.join([entry, str(tmp_path / "bin")]))
    assert find_program("tool").lower() == str(tmp_path / "bin" / NAME).lower()
    assert find_program("./tool").lower() == str(tmp_path / NAME).lower()
