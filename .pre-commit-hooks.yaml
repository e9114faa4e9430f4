- id: skillx-lint
  name: skillx-lint
  description: Checks the AI agent skills that a commit touches.
  entry: skillx-lint
  language: python
  # Every kind of file: by default symbolic links and submodules are not passed.
  types: []
  # Otherwise the files of one skill go to several processes, and each scans all of it.
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
