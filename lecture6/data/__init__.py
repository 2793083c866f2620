"""The built-in corpora, toy point clouds, and readers for your own files."""
