"""Where skills come from: folders, git, archives and remote repositories."""
